"""Starfinder's full attacks, criticals and maneuvers."""
