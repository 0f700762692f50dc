"""Reading typed words, JSON and forum posts into commands."""
