"""A forum post: its dice, the turn that they amount to, and playing that."""
