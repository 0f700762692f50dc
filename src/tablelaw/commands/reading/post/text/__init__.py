"""The pasted page as posts, authors, clauses and names."""
