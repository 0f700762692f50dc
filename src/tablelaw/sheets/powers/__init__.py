"""From what a sheet holds as text to powers in the vocabulary of abilities. Only a reading imports this."""
