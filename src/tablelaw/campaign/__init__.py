"""A campaign: its SQLite file and log, and the referee that runs commands, pauses for answers and undoes."""
