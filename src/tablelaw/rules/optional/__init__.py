"""Rules that no ruleset has, and that a table may switch on."""
