"""Hit points, and what protects and restores them."""
