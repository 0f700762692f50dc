"""Weapons, blows, and all that bears on one."""
