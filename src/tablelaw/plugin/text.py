"""For reading what users type and write, and for wording the story."""

from tablelaw.rules.core.own_entries import among, check_parts
from tablelaw.text import counted, listed, one_line, pick, plain_dashes, slug

__all__ = [
    "among", "check_parts", "counted", "listed", "one_line", "pick", "plain_dashes", "slug",
]  # fmt: skip
