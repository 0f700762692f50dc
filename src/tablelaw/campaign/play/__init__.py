"""Running a command at the live table, with its pauses and answers."""
