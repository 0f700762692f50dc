import os

SOAK = bool(os.environ.get("TABLELAW_SOAK"))  # the long runs of `make soak`
