"""House rules for Pathfinder 1e, from one game master's play-by-post campaign."""
