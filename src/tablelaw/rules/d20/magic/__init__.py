"""Spells, casters and potions, as both d20 games have them."""
