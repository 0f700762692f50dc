"""The outcomes, triggers and tags that both d20 games add to the vocabulary of abilities."""
