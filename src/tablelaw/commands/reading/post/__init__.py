"""Forum posts, read into commands by rules that a preview can explain.

`thread` parts the text into posts, `wording` and `mentions` read their prose, and `rolls` says what each roll is for.
`turn` has `attacks`, `magic`, `checks`, `deeds` and `points` make the actions, and `playing` plays them.
"""
