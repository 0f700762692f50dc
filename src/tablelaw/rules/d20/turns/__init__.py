"""Initiative, surprise, delaying and moving."""
