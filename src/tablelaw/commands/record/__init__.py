"""Commands that show, correct, publish and keep what has happened."""
