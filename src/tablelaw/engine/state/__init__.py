"""What play changes, and the numbers that rules derive from it."""
