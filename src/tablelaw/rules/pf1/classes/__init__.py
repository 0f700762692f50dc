"""What the classes bring."""
