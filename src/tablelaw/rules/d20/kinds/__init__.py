"""What follows from a creature's kind: its traits, and how swarms and the incorporeal are hurt."""
