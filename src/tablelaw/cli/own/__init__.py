"""Commands that only a terminal can have."""
