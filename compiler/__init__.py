"""Turns the functions that simulated fights spend their time in into one C extension, when Tablelaw is installed."""
