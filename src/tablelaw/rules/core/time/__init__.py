"""Rounds, turns, the actions in a turn, and the clock."""
