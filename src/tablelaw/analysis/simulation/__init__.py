"""Many unattended fights, compared and tuned."""
