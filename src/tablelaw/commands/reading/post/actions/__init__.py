"""The commands that a post's rolls and deeds become."""
