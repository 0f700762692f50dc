"""The exact odds of one action."""
