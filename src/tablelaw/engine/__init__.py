"""Creatures, effects, the clock, steps and slots, and the Table that rules play on. It names no rule or game."""
