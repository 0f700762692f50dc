"""What creatures wear and shoot, in both d20 games."""
