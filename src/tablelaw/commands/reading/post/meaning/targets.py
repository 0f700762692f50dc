"""Whom a post's blows and spells are aimed at."""

from collections.abc import Sequence
from typing import NamedTuple

from tablelaw.commands.reading.post.meaning.rolls import ATTACK, Die
from tablelaw.commands.reading.post.reader import Reader
from tablelaw.commands.reading.post.readings import Reading, Unclear
from tablelaw.commands.reading.post.text.mentions import Mention
from tablelaw.commands.reading.post.text.wording import NUMBERS, Clause, has, ordinal
from tablelaw.text import listed

_DROPS = (
    r"drop\w*|down|dies?|died|dead|falls?|fell|fallen|kill\w*|slain|finish\w*|out|gone|toast|enough"
    r"|still (?:up|stand\w*|alive)|surviv\w*|is up|lives|standing"
)
_REST = r"rest|remaining|remainder|others?|iteratives?|last|final"
_ALLIES = r"every(?:one|body)|party|allies|all of us|us all|the group|team|friends|companions|comrades"
_FOES = r"(?:all|every|each)(?: of)?(?: the)? (?:enem\w+|foes?|bad\w*|them)|them all|the enemies|the lot"
_SELF = r"(?:him|her|my|them|it)sel(?:f|ves)|self|me|(?:his|her|my) own"


class Aim(NamedTuple):
    blows: list[str]  # each one's target
    then: list[str]  # who is next, if a target drops
    why: str
    lines: list[tuple[Reading, str]]


def foes_in(reader: Reader, clauses: Sequence[Clause]) -> list[Mention]:
    """Words that fit several mean those who still stand."""
    found = []
    for each in reader.mentions(clauses):
        if ids := [key for key in each.ids if reader.is_foe(key)]:
            found.append(each._replace(ids=tuple([key for key in ids if not reader.who(key).has("down")] or ids)))
    return found


def _choices(reader: Reader, line: Reading, label: str, ids: Sequence[str], cause: str) -> Unclear:
    names = [reader.who(key).name for key in ids]
    return Unclear(line, cause.format(listed(names, "or")), [f"{label} on {name}".strip() for name in names])


def _meant(mentions: list[Mention]) -> list[str]:
    """Those aimed at, or else all who are named. `The cultist` is Red, in a post that also has Red."""
    mentions = [each for each in mentions if each.role != "passed"]
    sure = [each.ids[0] for each in mentions if len(each.ids) == 1]
    chosen = [each for each in mentions if each.role == "aimed"] or mentions
    return list(dict.fromkeys(key for each in chosen for key in [k for k in each.ids if k in sure] or each.ids))


def aim_blows(reader: Reader, blows: list[Die], since: int, until: int) -> Aim:
    """By each roll's label, then by what is said of each blow, then by the prose that leads up to the roll."""
    who, first = blows[0].who, blows[0].posted
    if reader.targets:
        return Aim([reader.targets[0]] * len(blows), reader.targets[1:], "the GM named the target", [])
    prose = [each for each in reader.post.prose if each.mood == "plain"]
    own = [each for each in prose if reader.subjects[each] == who or _is_foe(reader, reader.subjects[each])]
    then, lines = _fallbacks(reader, blows)
    shared = _shared_out(reader, blows, own)
    aimed: list[str] = []
    why = ""
    for number, blow in enumerate(blows):
        start = blows[number - 1].posted.place if number else since
        before = [each for each in own if start < each.place < blow.posted.place]
        scopes = [[each for each in blow.posted.parts if each.mood == "plain"]]
        if number not in shared:
            scopes += [before] if number else [before, [e for e in own if since < e.place < until], own, reader.plain()]
        found: list[Mention] = []
        for index, scope in enumerate(scopes):
            found = [each for each in foes_in(reader, scope) if each.role != "passed"]
            if index and number:
                found = [each for each in found if each.role == "aimed" or each.clause.has("turns?|switch\\w*")]
            elif index == 1 and not any(each.role == "aimed" and len(each.ids) == 1 for each in found):
                continue
            if found:
                break
        found = found or ([shared[number]] if number in shared else [])
        ids = _meant(found) or aimed[-1:] or reader.standing(foes=True)
        if len(ids) > 1:
            cause = "It could be aimed at {}." if found else "The post does not say whether it is aimed at {}."
            raise _choices(reader, blow.posted.line, blow.posted.label, ids, cause)
        if not ids:
            raise Unclear(first.line, "There is no foe for it to be aimed at.")
        aimed.append(ids[0])
        name = reader.who(ids[0]).name
        told = [each for each in found if ids[0] in each.ids]
        why = why or (f"line {told[0].clause.line} names {name}" if told else f"{name} is the only foe")
        lines += [(reader.line(each.clause), f"the target is {name}") for each in told]
    _require_standing(reader, blows, aimed, then)
    return Aim(aimed, [key for key in then if key != aimed[0]], why, lines)


def _is_foe(reader: Reader, key: str) -> bool:
    return bool(key) and reader.is_foe(key)


def _require_standing(reader: Reader, blows: list[Die], aimed: list[str], then: list[str]) -> None:
    others = reader.standing(foes=True)
    for number, blow in enumerate(blows):
        if reader.who(aimed[number]).has("down") and others and not blow.posted.corrected:
            if not (standing := [key for key in then if key in others]):
                cause = f"{reader.who(aimed[number]).name} is down already. It could be aimed at {{}}."
                raise _choices(reader, blow.posted.line, blow.posted.label, [*others, aimed[number]], cause)
            aimed[number] = standing[0]


def _fallbacks(reader: Reader, blows: list[Die]) -> tuple[list[str], list[tuple[Reading, str]]]:
    """`If he drops, the rest go to Blue.` Any other condition on a blow's target is the GM's to settle."""
    iffy: dict[int, list[Clause]] = {}
    for clause in [*reader.post.prose, *(part for blow in blows for part in blow.posted.parts)]:
        if clause.mood == "if":
            iffy.setdefault(clause.sentence, []).append(clause)
    then, lines = list[str](), []
    for sentence in iffy.values():
        words, line = tuple(word for each in sentence for word in each.words), reader.line(sentence[0])
        found = [each for each in foes_in(reader, sentence) if not _is_the_condition(each)]
        if found and has(words, _DROPS):
            for each in found:
                ids = [key for key in each.ids if len(each.ids) == 1 or not each.clause.has("other")] or each.ids
                if len(ids) > 1 and not (each.clause.has("other") and len(ids) == 2):
                    raise _choices(reader, line, "if it drops, the rest", ids, "The next target could be {}.")
                then += ids
            lines.append((line, f"if a target drops, on to {listed(reader.who(e.ids[-1]).name for e in found)}"))
        elif any(each.role == "aimed" for each in found) and not has(
            words, "aoo|opportunity|provok\\w*|next (?:round|turn)"
        ):
            raise Unclear(line, "Whom the blows go to hangs on something that only the GM can judge.")
        elif (
            has(words, _DROPS) and has(words, r"next|nearest|closest|another|other|who\w*ever|switch\w*") and blows[1:]
        ):
            others = reader.standing(foes=True)
            if len(others) > 2:
                raise _choices(reader, line, "if it drops, the rest", others, "The next target could be {}.")
            then += others
    return list(dict.fromkeys(then)), lines


def _is_the_condition(mention: Mention) -> bool:
    words = mention.clause.words
    opens = next((at for at, word in enumerate(words) if word in ("if", "unless", "should")), len(words))
    ended = (
        has(words[opens : mention.start], _DROPS)
        and mention.role == "aimed"
        and not has(words[mention.start - 1 : mention.start], _DROPS)
    )
    return opens < mention.start and not ended and not has(words[opens : mention.start], rf"(?:{_DROPS}) \w+ .*")


def _shared_out(reader: Reader, blows: list[Die], prose: list[Clause]) -> dict[int, Mention]:
    """`First on Red, second on Blue`, `two at Red and one at Blue`, or `the rapier for Red, the dagger for Blue`."""
    found = [each for each in foes_in(reader, prose) if each.role != "passed" and len(each.ids) == 1]
    if len(blows) < 2 or len({each.ids for each in found}) < 2:
        return {}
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
        if has(words, "first (?:two|three|2|3)"):
            numbers = list(range(max(counts)))
        elif not numbers and any(counts) and (each.role == "aimed" or has(words, ATTACK)):
            numbers = left[: next(filter(None, counts))]
        elif not numbers and has(words, _REST):
            numbers = left[-1:] if has(words, "last|final") else [number for number in left if number >= max(after, 1)]
        for number in numbers or (armed if len(armed) < len(blows) else []):
            shared[number], after = each, number + 1
    if shared and 0 not in shared:
        others = [each for each in found if all(each.ids != taken.ids for taken in shared.values())]
        shared |= {0: others[0]} if len(_meant(others)) == 1 else {}
    return shared


def aim_magic(reader: Reader, said: list[Clause], after: int, line: Reading, label: str, kind: str) -> list[str]:
    """`said` is the sentence and the label that name it, at word `after` of the first. `kind` is as `Magic.aims`."""
    if reader.targets and kind != "self":
        return reader.targets
    if kind == "self":
        return []
    prose = [each for each in reader.post.prose if each.mood == "plain" and reader.subjects[each] != ""]
    spared = _spared(reader, said)
    if kind in ("ally", "allies", "area of allies"):
        return _allies(reader, said, after, line, label, kind, spared)
    near = [each for each in said if each.mood == "plain"]
    for scope in (near, prose) if kind == "foe" else ([*near, *prose],):
        found = [each for each in foes_in(reader, scope) if each.role != "passed" and not spared.issuperset(each.ids)]
        if kind != "foe" and any(each.clause in near and each.role == "aimed" for each in found):
            found = [
                each for each in found if each.clause in near or each.role == "aimed" or each.clause.has("too|also")
            ]
        if found:
            break
    if kind == "foe":
        ids = _meant(found) or reader.standing(foes=True)
        if len(ids) != 1:
            raise _choices(reader, line, label, ids, "It could be aimed at {}.")
        return ids
    return _area(reader, found, [*near, *prose], line, label, spared)


def _area(
    reader: Reader, found: list[Mention], prose: list[Clause], line: Reading, label: str, spared: set[str]
) -> list[str]:
    sure = [key for each in found if each.plural or len(each.ids) == 1 for key in each.ids]
    for each in found:
        if not set(each.ids) & set(sure):
            raise _choices(reader, line, label, each.ids, "One whom it catches could be {}.")
    foes = reader.standing(foes=True)
    if any(each.has(_FOES) for each in prose) and not sure:
        sure = foes
    counted = {
        NUMBERS.get(w) for each in prose for at, w in enumerate(each.words) if each.words[at - 1] in ("all", "the")
    }
    sure = sure or (foes if len(foes) == 1 or len(foes) in counted else [])
    friends = [each for each in reader.mentions(prose) if each.role == "aimed" and not reader.is_foe(each.ids[0])]
    caught = [each.ids[0] for each in friends if each.clause.has(r"catch\w*|includ\w*|hit\w*")]
    ids = [key for key in dict.fromkeys([*sure, *caught]) if key not in spared]
    if not ids or any(count and count != len(ids) for count in counted - {1}):
        raise _choices(reader, line, label, foes, "The post does not say plainly which of {} it catches.")
    return ids


def _spared(reader: Reader, said: list[Clause]) -> set[str]:
    leaving = r"exclud\w*|except|avoid\w*|spar(?:e|es|ing)|miss(?:es|ing)|omit\w*|leav\w* out|but|selectiv\w*"
    spared: set[str] = set()
    listing = -1
    for clause in [each for each in dict.fromkeys([*reader.post.prose, *said]) if each.mood in ("plain", "denied")]:
        for each in reader.mentions([clause]):
            left_out = has(clause.words[: each.start], leaving) and (each.role == "passed" or not clause.has("but"))
            if left_out or clause.mood == "denied" or (clause.sentence == listing and not each.start):
                spared.update(each.ids)
                listing = clause.sentence
        if clause.has(r"out of (?:range|reach|the \w+)|too far|outside"):
            spared.update(key for each in reader.mentions([clause]) for key in each.ids)
    return spared


def _allies(
    reader: Reader, said: list[Clause], after: int, line: Reading, label: str, kind: str, spared: set[str]
) -> list[str]:
    near = [each for each in said if each.mood == "plain"]
    later = [each for each in reader.mentions(near) if each.clause != said[0] or each.start >= after]
    later = [
        each
        for each in later
        if not spared.issuperset(each.ids)
        and (each.start or each.end == len(each.clause.words) or each.clause.words[each.end] == "and")
    ]
    ids = [key for each in later if each.plural or len(each.ids) == 1 for key in each.ids]
    ids += [reader.poster] * any(each.has(_SELF) for each in near)
    everyone = [key for key in reader.standing(foes=False) if key not in spared]
    if kind != "ally" and any(each.has(_ALLIES) for each in near):
        return list(dict.fromkeys([*everyone, *ids]))
    if kind == "area of allies" and not any(each.role == "aimed" or each.clause.has(HEALS) for each in later):
        return everyone
    if kind == "area of allies" and all(map(reader.is_foe, ids)):
        return [*everyone, *ids]
    if not ids:
        prose = reader.plain()
        if kind != "ally" and any(each.has(_ALLIES) for each in reader.post.prose if each.mood == "plain"):
            return everyone
        friends = [
            each.ids[0] for each in reader.mentions(prose) if not reader.is_foe(each.ids[0]) and each.role != "passed"
        ]
        ids = [key for key in friends if key != reader.poster] + [reader.poster] * any(
            each.has(_SELF) for each in prose
        )
        ids = ids or ([reader.poster] if not any(each.has("him|them|you") for each in near) else everyone)
    if len(ids := list(dict.fromkeys(ids))) > 1 and kind == "ally":
        raise _choices(reader, line, label, ids, "It could be meant for {}.")
    return ids


HEALS = r"heal\w*|only"
