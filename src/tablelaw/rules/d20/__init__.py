"""What Pathfinder and Starfinder share."""
