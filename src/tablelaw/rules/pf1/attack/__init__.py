"""Pathfinder's criticals, maneuvers and ways to hit harder."""
