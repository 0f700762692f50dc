"""The shapes that format 1 stored, each turned into the one that serves today. They load only for such a file."""
