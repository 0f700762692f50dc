"""Pathfinder's own magic."""
