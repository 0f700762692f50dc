"""What a character chooses, and how it earns XP."""
