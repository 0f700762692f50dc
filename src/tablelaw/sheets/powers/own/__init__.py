"""A creature's own abilities, read from their prose."""
