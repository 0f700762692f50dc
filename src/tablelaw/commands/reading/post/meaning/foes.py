"""The foes that some of a post's words mean."""

import re
from collections.abc import Sequence

from tablelaw.commands.reading.post.reader import Reader
from tablelaw.commands.reading.post.readings import Reading, Unclear
from tablelaw.commands.reading.post.text.mentions import STRIKES, Mention
from tablelaw.commands.reading.post.text.wording import Clause, has
from tablelaw.text import listed

_PUT_OFF = r"next|later|after|wait|turn|then|first|moment|minute|watch|see|your \w+|others?|another|nearest|closest"


def foes_in(reader: Reader, clauses: Sequence[Clause]) -> list[Mention]:
    """Words that fit several mean those who still stand."""
    found = []
    for each in reader.mentions(clauses):
        if ids := [key for key in each.ids if reader.is_foe(key)]:
            each = each._replace(ids=tuple([key for key in ids if not reader.who(key).has("down")] or ids))
            found.append(_of_two(reader, each))
    return found


def _of_two(reader: Reader, mention: Mention) -> Mention:
    """`The other cultist`, of two, after one of them has been named."""
    if len(mention.ids) != 2 or mention.plural or not has(mention.clause.words[: mention.start], "the other$"):
        return mention
    at = (mention.clause.place, mention.start)
    earlier = [each.ids for each in reader.mentions(reader.post.prose) if (each.clause.place, each.start) < at]
    left = tuple(key for key in mention.ids if (key,) not in earlier)
    aims = has(mention.clause.words[: mention.start], rf"(?:{STRIKES}|at|on|for|to|picks|takes) the other$")
    return mention._replace(ids=left, role="aimed" if aims else mention.role) if len(left) == 1 else mention


def choices(reader: Reader, line: Reading, label: str, ids: Sequence[str], cause: str) -> Unclear:
    names = [reader.who(key).name for key in ids]
    return Unclear(line, cause.format(listed(names, "or")), [f"{label} on {name}".strip() for name in names])


def meant(mentions: list[Mention]) -> list[str]:
    """Those aimed at, or else all who are named. `The cultist` is Red, in a post that also has Red."""
    mentions = [each for each in mentions if each.role not in ("passed", "splashed")]
    sure = [each.ids[0] for each in mentions if len(each.ids) == 1]
    aimed = [each for each in mentions if each.role == "aimed"]
    chosen = [each for each in aimed if each.struck] or [each for each in mentions if each in aimed or each.struck]
    chosen = chosen if aimed else mentions
    return list(dict.fromkeys(key for each in chosen for key in [k for k in each.ids if k in sure] or each.ids))


def taunted(reader: Reader) -> list[Mention]:
    """`"Die, Orvane!"`, in a post that names nobody else and puts nothing off."""
    called, told = reader.called_to(), [each for each in reader.post.prose if each.mood != "speech"]
    others = [each for each in foes_in(reader, told) if each.role != "passed"]
    if len({each.ids for each in called}) != 1 or others or not reader.is_foe(called[0].ids[0]):
        return []
    name, said = called[0].clause.words[called[0].end - 1], called[0].clause
    to_them = re.search(rf"(?i), (?:\w+ ){{0,2}}{name}[.!?,]|^\W(?:\w+ ){{0,2}}{name}[,!]", said.text)
    put_off = any(each.has(_PUT_OFF) for each in reader.post.prose)
    return foes_in(reader, [said]) if to_them and not put_off else []
