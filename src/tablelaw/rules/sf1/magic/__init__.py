"""Starfinder's spells, and what differs in casting them."""
