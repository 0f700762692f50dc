"""What a campaign keeps for its web table: links and settings."""
