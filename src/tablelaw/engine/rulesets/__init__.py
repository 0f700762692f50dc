"""What a rule is made of, and how a table's rules are put together."""
