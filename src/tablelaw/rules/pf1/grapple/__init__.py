"""Holding a creature: the hold itself, the struggle over it, and being swallowed."""
