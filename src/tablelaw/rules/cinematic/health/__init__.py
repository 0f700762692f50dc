"""Wounds and vigor, and what a great blow does."""
