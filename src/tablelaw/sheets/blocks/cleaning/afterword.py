"""Hero Lab ends a block with the character's backstory and a trademark notice, which are no part of its last power."""

import re

_NOTICE = re.compile(
    r"(?:Hero Lab and the Hero Lab logo|Pathfinder\W{0,9}(?:reg;)? ?and associated marks)[^\n<]{0,300}"
)
_RULE = r"(?:-{10,80}|<hr ?/?>)"
_BACKSTORY = re.compile(
    rf"(special abilities(?:\W|</?\w{{1,2}}>|<br ?/>){{0,20}}?{_RULE}.{{1,30000}}?){_RULE}", re.I | re.S
)


def without_afterword(text: str) -> str:
    """The backstory stays, under a heading of its own. Lines keep their numbers."""
    blocks = _NOTICE.split(text)
    return "".join([*(_BACKSTORY.sub(r"\1Description ", block, count=1) for block in blocks[:-1]), blocks[-1]])
