"""Armor, weapons and treasure, as things that are carried, broken and handed over."""
