"""Every command as a typed value with a typed result. The terminal, the web and Python all run these.

A command of play belongs to its rule, and is wrapped in `playing.Play`. Any other is a `Request`, in the module that
has its first word for a name, in one of the folders that `catalog.FOLDERS` lists. Nothing else need know of it.
"""
