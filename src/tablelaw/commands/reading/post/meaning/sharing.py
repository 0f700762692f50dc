"""Several blows that a post shares out among foes."""

from tablelaw.commands.reading.post.meaning.foes import foes_in, meant
from tablelaw.commands.reading.post.meaning.rolls import ATTACK, Die
from tablelaw.commands.reading.post.reader import Reader
from tablelaw.commands.reading.post.readings import Unclear
from tablelaw.commands.reading.post.text.mentions import Mention
from tablelaw.commands.reading.post.text.wording import NUMBERS, Clause, has, ordinal

_SPREADS = r"one (?:\w+ ){0,2}(?:each|apiece)|(?:at|on|for) each|split\w* (?:\w+ )?(?:fire|attacks|shots|blows|between)"
REST = r"rest|remaining|remainder|others?|iteratives?|last|final"


def shared_out(reader: Reader, blows: list[Die], prose: list[Clause]) -> dict[int, Mention]:
    """`First on Red, second on Blue`, `two at Red and one at Blue`, or `the rapier for Red, the dagger for Blue`."""
    found = [each for each in foes_in(reader, prose) if each.role != "passed" and len(each.ids) == 1]
    if len(blows) < 2 or len({each.ids for each in found}) < 2:
        return _one_each(reader, blows, prose, found)
    firsts = list({each.ids: each for each in found}.values())
    if len(firsts) == len(blows) and _in_turn(reader, blows, firsts):
        return dict(enumerate(firsts))
    kit, shared, after = reader.kits[blows[0].who], dict[int, Mention](), 0
    for index, each in enumerate(found):
        start = found[index - 1].end if index and found[index - 1].clause == each.clause else 0
        words, tail = each.clause.words[start : each.start], each.clause.words[each.end :]
        words = words[words.index("and") :] if start and "and" in words else words
        words += tail[: tail.index("and") if "and" in tail else len(tail)] if tail[:1] in (("with",), ("gets",)) else ()
        left = [number for number in range(len(blows)) if number not in shared]
        counts = [NUMBERS.get(word) or (int(word) if word.isdigit() else 0) for word in words]
        numbers = [ordinal(word) - 1 for word in words if ordinal(word)]
        numbers += [
            count - 1
            for at, count in enumerate(counts)
            if count and has(words[:at][-1:], "attacks?|and") and words[at].isdigit()
        ]
        weapons = kit.weapons_in(words)
        armed = [number for number in left if set(weapons) & set(kit.weapons_in(blows[number].words))]
        if by_bonus := [n for n in left if blows[n].bonus > len(blows) and blows[n].bonus in counts]:
            numbers = by_bonus
        elif has(words, "first (?:two|three|2|3)"):
            numbers = list(range(max(counts)))
        elif not numbers and any(counts) and (each.role == "aimed" or has(words, ATTACK)):
            numbers = left[: next(filter(None, counts))]
        elif not numbers and has(words, REST):
            numbers = left[-1:] if has(words, "last|final") else [number for number in left if number >= max(after, 1)]
        for number in numbers or (armed if len(armed) < len(blows) else []):
            shared[number], after = each, number + 1
    if shared and 0 not in shared:
        others = [each for each in found if all(each.ids != taken.ids for taken in shared.values())]
        shared |= {0: others[0]} if len(meant(others)) == 1 else {}
    return shared


def _in_turn(reader: Reader, blows: list[Die], foes: list[Mention]) -> bool:
    """`One each for Red and Blue`, a cleave, or `hits Red, then Blue`."""
    said = [*reader.sentence(foes[0].clause), *(part for blow in blows for part in blow.posted.parts)]
    then = all(each.clause.has("^(?:and )?then") and each.clause in said for each in foes[1:])
    then = then or all(each.role == "aimed" and each.struck and each.clause in said for each in foes)
    return (then and foes[0].role == "aimed") or any(each.has(r"each|apiece|respectively|cleav\w*") for each in said)


def _one_each(reader: Reader, blows: list[Die], prose: list[Clause], named: list[Mention]) -> dict[int, Mention]:
    """`One for each of the cultists, Red first.` With no order given, the labels have to give it."""
    both = [each.clause for each in foes_in(reader, prose) if each.plural and each.role == "aimed"]
    spread = [each for each in prose if each.has(_SPREADS) or (each in both and each.has("both"))]
    if not (blows[1:] and spread) or any(foes_in(reader, blow.posted.parts) for blow in blows):
        return {}
    group = next((each for each in foes_in(reader, spread) if each.ids[1:]), None)
    if group and len(group.ids) == len(blows) == 2 and named and named[0].clause.has(r"first|start\w*|begin\w*"):
        order = sorted(group.ids, key=lambda key: key != named[0].ids[0])
        return {number: group._replace(ids=(key,)) for number, key in enumerate(order)}
    raise Unclear(reader.line(spread[0]), "It shares out the blows, and does not say which goes to whom.")
