"""Stat blocks as text. `markup` cleans it, `labels` finds its fields, `layout` parts the creatures."""
