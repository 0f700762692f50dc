"""The four pools of points."""
