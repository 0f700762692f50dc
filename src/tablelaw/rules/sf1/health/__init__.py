"""Stamina, Resolve and dying."""
