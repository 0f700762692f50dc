"""Where dice come from: seeded streams, and faces that were rolled elsewhere."""
