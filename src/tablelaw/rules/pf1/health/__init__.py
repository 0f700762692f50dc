"""Pathfinder's hit dice, dying and other kinds of harm."""
