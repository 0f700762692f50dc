"""Changing a sheet that is in play: by `set`, by the editor, or by a newer copy."""
