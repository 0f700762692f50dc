"""The outcomes that any game has."""
