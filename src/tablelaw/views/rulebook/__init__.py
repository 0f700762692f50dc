"""The rules, written out."""
