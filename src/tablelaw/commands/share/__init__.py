"""Commands that let others in."""
