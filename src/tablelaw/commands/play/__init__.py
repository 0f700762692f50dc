"""Commands for the table that no rule provides."""
