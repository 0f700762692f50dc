"""Who may see what, and how it is written: JSON, the terminal and forum posts."""
