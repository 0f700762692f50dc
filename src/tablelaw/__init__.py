"""Tablelaw: a referee for tabletop games with house rules."""
