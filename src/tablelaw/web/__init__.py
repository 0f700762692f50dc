"""The web table: a GM screen, a page for each player and a JSON API, over the same campaign file as the terminal."""
