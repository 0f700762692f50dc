"""Whole documents, and saving them."""
