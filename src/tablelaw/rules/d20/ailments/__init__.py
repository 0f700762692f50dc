"""Poisons, diseases, curses and negative levels, as both d20 games have them."""
