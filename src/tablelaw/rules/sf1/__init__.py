"""Stock Starfinder 1e."""
