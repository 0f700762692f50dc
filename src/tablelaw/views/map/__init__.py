"""The battle map as a viewer may see it."""
