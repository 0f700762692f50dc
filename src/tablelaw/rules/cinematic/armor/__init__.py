"""Armor that absorbs damage and wears out."""
