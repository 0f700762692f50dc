"""Experience, levels and rewards."""
