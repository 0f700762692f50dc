"""Forum posts, read into commands by rules that a preview can explain.

`text` parts the page into posts and clauses, `meaning` says what they refer to, and `fitting` holds their dice against
the rules. `turn` has `actions` make the commands, and `playing` plays them.
"""
