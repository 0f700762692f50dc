"""What creatures do when nobody is at the table."""
