"""The character editor: its fields, their layout for each game, and what a filled-in form would do."""
