"""Stock Pathfinder 1e."""
