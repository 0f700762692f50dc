"""What a post's labels and prose refer to: its weapons, rolls, spells, points and targets."""
