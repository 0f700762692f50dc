"""What goes on between requests: the campaign as it changes, and the work that follows it."""
