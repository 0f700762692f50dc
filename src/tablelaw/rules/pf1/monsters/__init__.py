"""What Pathfinder's universal monster rules need besides their entries in the book."""
