"""What a creature can cast, and what a casting is paid from."""
