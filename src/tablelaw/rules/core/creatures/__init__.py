"""Who is at the table, what they are called, and the GM's changes to them."""
