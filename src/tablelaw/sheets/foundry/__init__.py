"""Actors exported from Foundry VTT. An export holds few totals, so they are worked out from its items."""
