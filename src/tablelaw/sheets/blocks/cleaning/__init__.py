"""From what was pasted to the plain text of a block."""
