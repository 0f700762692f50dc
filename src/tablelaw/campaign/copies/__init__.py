"""Copies of a campaign: exporting one, checking it, and restoring from it."""
