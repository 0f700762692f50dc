"""Whom a post's spells and powers are for."""

from tablelaw.commands.reading.post.meaning.foes import choices, foes_in, meant, taunted
from tablelaw.commands.reading.post.reader import Reader
from tablelaw.commands.reading.post.readings import Reading
from tablelaw.commands.reading.post.text.mentions import MOVES, Mention
from tablelaw.commands.reading.post.text.wording import NUMBERS, Clause, has

_ALLIES = r"every(?:one|body)|party|allies|all of us|us all|the group|team|friends|companions|comrades"
_FOES = r"(?:all|every|each)(?: of)?(?: the)? (?:enem\w+|foes?|bad\w*|them)|them all|the enemies|the lot|everything"
_FOES += r"|every(?:one|body) on (?:their|the other) side"
_SELF = r"(?:him|her|my|them|it)sel(?:f|ves)|self|me|(?:his|her|my) own"
_SOOTHES = (
    r"(?:hold|keep|lie|stay) still|got you|let me|stay with|this (?:will|should|may)|here you|on your feet|get up"
)
_INSIDE = r"caught|(?:in|inside|within) (?:the |its )?(?:blast|area|radius|line|cone|burst)"
_CAUGHT = rf"too(?! far| close)|also|as well|catch\w*|includ\w*|{_INSIDE}|needs? (?:a|to) (?:\w+ )?save"
_OWN_NEED = r"me first|myself|cover me|need this"
_LEFT_OUT = r"^(?:and (?:the )?\w+ )?(?:(?:is|are) )?(?:excluded|left out|spared|safe|clear|out of it)"
_HEALS = r"heal\w*|only"


def aim_magic(
    reader: Reader, said: list[Clause], after: int, line: Reading, label: str, kind: str, harms: bool
) -> list[str]:
    """`said` is the sentence and the label that name it, at word `after` of the first. `kind` is as `Magic.aims`."""
    if reader.targets and kind != "self":
        return reader.targets
    if kind == "self":
        return []
    prose = [each for each in reader.post.prose if each.mood == "plain" and reader.subjects[each] != ""]
    prose = [each for each in prose if reader.subjects[each] not in reader.party[1:]]
    if any(reader.kits[reader.poster].weapons_in(each.words) for each in reader.post.rolls):  # those words are a blow's
        prose = [each for each in prose if not reader.kits[reader.poster].weapons_in(each.words)]
    spared = _spared(reader, said)
    if kind in ("ally", "allies", "area of allies"):
        ids = _allies(reader, said, after, line, label, kind, spared)
        if kind == "ally" and harms and ids == [reader.poster]:
            _require_own_cure(reader, said, line, label)
        if kind == "area of allies":
            ids += [key for key in _also_caught(reader, prose, spared) if key not in ids]
        return ids
    near = [each for each in said if each.mood == "plain"]
    if kind == "foe" and not foes_in(reader, near) and (friends := _friends_meant(reader, near)):
        if harms or friends[1:]:
            raise choices(reader, line, label, [*friends, *reader.standing(foes=True)], "It could be meant for {}.")
        return friends
    for scope in (near, prose) if kind == "foe" else ([*near, *prose],):
        found = [each for each in foes_in(reader, scope) if each.role != "passed" and not spared.issuperset(each.ids)]
        if kind != "foe" and any(each.clause in near and each.role == "aimed" for each in found):
            found = _in_area(reader, found, near, line, label)
        if found:
            break
    if kind == "foe":
        ids = meant(found or taunted(reader)) or reader.standing(foes=True)
        if len(ids) != 1:
            raise choices(reader, line, label, ids, "It could be aimed at {}.")
        return ids
    return _area(reader, found, [*near, *prose], line, label, spared)


def _is_caught(reader: Reader, mention: Mention) -> bool:
    """As its clause says, or the next of its sentence, if that names nobody."""
    later = [each for each in reader.sentence(mention.clause) if each.place > mention.clause.place][:1]
    told = [mention.clause, *(each for each in later if each.mood == "plain" and not reader.mentions([each]))]
    return any(each.has(_CAUGHT) for each in told)


def _also_caught(reader: Reader, prose: list[Clause], spared: set[str]) -> list[str]:
    named = [each for each in foes_in(reader, prose) if each.role != "passed" and (each.plural or not each.ids[1:])]
    return [key for each in named if _is_caught(reader, each) for key in each.ids if key not in spared]


def _in_area(reader: Reader, found: list[Mention], near: list[Clause], line: Reading, label: str) -> list[Mention]:
    """A foe who is named before the spell is scenery. One who is named after it has to be accounted for."""
    inside = [each for each in found if each.clause in near or _is_caught(reader, each)]
    known = {key for each in inside for key in each.ids}
    for each in found:
        if each.clause.place > near[0].place and known.isdisjoint(each.ids) and not each.clause.has(MOVES):
            raise choices(reader, line, label, each.ids, "The post does not say plainly whether it catches {}.")
    return inside


def _require_own_cure(reader: Reader, said: list[Clause], line: Reading, label: str) -> None:
    """A healer who names nobody is not taken to mean herself, unless she says so or alone is hurt."""
    who, told = reader.who(reader.poster), [*said, *reader.post.prose]
    own = any(each.has(rf"{_SELF}|{_OWN_NEED}|potions?|serums?|drink\w*|quaff\w*") for each in told)
    own = own or any(each.ids == (who.id,) and each.role == "aimed" for each in reader.mentions(told))
    friends = reader.standing(foes=False)
    hurt = [key for key in friends if reader.who(key).tally.get("hp", 0) < 0]
    if (who.sheet.spells or who.sheet.wands) and not own and friends[1:] and hurt != [who.id]:
        raise choices(reader, line, label, friends, "It could be meant for {}.")


def _friends_meant(reader: Reader, said: list[Clause]) -> list[str]:
    """A spell that a foe could resist may be cast on a friend, as one that enlarges is."""
    named = [
        each.ids[0] for each in reader.mentions(said) if each.clause.words[: each.start][-1:] in (("on",), ("at",))
    ]
    return list(dict.fromkeys([*named, *[reader.poster] * any(each.has(f"on (?:{_SELF})") for each in said)]))


def _area(
    reader: Reader, found: list[Mention], prose: list[Clause], line: Reading, label: str, spared: set[str]
) -> list[str]:
    sure = [key for each in found if each.plural or len(each.ids) == 1 for key in each.ids]
    for each in found:
        if not set(each.ids) & set(sure):
            raise choices(reader, line, label, each.ids, "One whom it catches could be {}.")
    foes = reader.standing(foes=True)
    if any(each.has(_FOES) for each in prose) and not sure:
        sure = foes
    counted = {
        NUMBERS.get(w) for each in prose for at, w in enumerate(each.words) if each.words[at - 1] in ("all", "the")
    }
    sure = foes if len(foes) in counted - {1} or (len(foes) == 1 and not sure) else sure
    friends = [each for each in reader.mentions(prose) if each.role == "aimed" and not reader.is_foe(each.ids[0])]
    caught = [each.ids[0] for each in friends if each.clause.has(r"catch\w*|includ\w*|hit\w*")]
    caught += [
        each.ids[0]
        for each in reader.mentions(prose)
        if not (reader.is_foe(each.ids[0]) or each.role)
        and has(each.clause.words[each.end :], rf"^(?:and \w+ )?(?:is|are|gets?|will be) (?:\w+ )?(?:{_INSIDE})")
    ]
    ids = [key for key in dict.fromkeys([*sure, *caught]) if key not in spared]
    if not ids or any(count and count != len(ids) for count in counted - {1}):
        raise choices(reader, line, label, foes, "The post does not say plainly which of {} it catches.")
    return ids


def _spared(reader: Reader, said: list[Clause]) -> set[str]:
    leaving = (
        r"exclud(?:es?|ing)|^excluded|except|avoid\w*|spar(?:e|es|ing)|miss(?:es|ing)|omit\w*|leav\w* out|but"
        r"|selectiv\w*"
    )
    spared: set[str] = set()
    listing = -1
    for clause in [each for each in dict.fromkeys([*reader.post.prose, *said]) if each.mood in ("plain", "denied")]:
        for each in reader.mentions([clause]):
            left_out = has(clause.words[: each.start], leaving) and (each.role == "passed" or not clause.has("but"))
            left_out = left_out or has(clause.words[each.end :], _LEFT_OUT)
            if left_out or clause.mood == "denied" or (clause.sentence == listing and not each.start):
                spared.update(each.ids)
                listing = clause.sentence
        if clause.has(r"out of (?:range|reach|the \w+)|too far|outside"):
            spared.update(key for each in reader.mentions([clause]) for key in each.ids)
    return spared


def _spoken_to(reader: Reader) -> list[str]:
    """A friend who is named only in speech may be the one, as may the caster, unless the words settle it."""
    called = [each for each in reader.called_to() if not reader.is_foe(each.ids[0])]
    if any(each.clause.has(_OWN_NEED) for each in called):
        return [reader.poster]
    soothed = [each.ids[0] for each in called if each.clause.has(_SOOTHES)]
    return soothed or [*(each.ids[0] for each in called), *[reader.poster] * bool(called)]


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
    if kind == "ally" and not all(reader.is_foe(each.ids[0]) for each in later):
        later = [each for each in later if not reader.is_foe(each.ids[0])]
    later = [each for each in later if kind != "ally" or each.role != "passed" or not reader.is_foe(each.ids[0])]
    ids = [key for each in later if each.plural or len(each.ids) == 1 for key in each.ids]
    ids += [reader.poster] * any(each.has(_SELF) for each in near)
    everyone = [key for key in reader.standing(foes=False) if key not in spared]
    if kind != "ally" and any(each.has(_ALLIES) for each in near):
        return list(dict.fromkeys([*everyone, *ids]))
    if kind == "area of allies" and not any(each.role == "aimed" or each.clause.has(_HEALS) for each in later):
        return everyone
    if kind == "area of allies" and all(map(reader.is_foe, ids)):
        return [*everyone, *ids]
    if not ids:
        prose = reader.plain()
        if kind != "ally" and any(each.has(_ALLIES) for each in reader.post.prose if each.mood == "plain"):
            return everyone
        friends = [each for each in reader.mentions(prose) if not reader.is_foe(each.ids[0]) and each.role != "passed"]
        friends = [each for each in friends if each.ids[0] != reader.poster]
        friends = [each for each in friends if reader.subjects[each.clause] != each.ids[0]] or friends
        if any(each.has(r"(?:him|her|my)self|(?:his|her|my) own") for each in prose):
            friends = [each for each in friends if each.role != "beside"]
        aside = any(each.role == "beside" and each.clause.place > said[0].place for each in friends)
        ids = [each.ids[0] for each in friends] + [reader.poster] * (aside or any(each.has(_SELF) for each in prose))
        ids = ids or (_spoken_to(reader) if kind == "ally" else [])
        ids = ids or ([reader.poster] if not any(each.has("him|them|you") for each in near) else everyone)
    if len(ids := list(dict.fromkeys(ids))) > 1 and kind == "ally":
        raise choices(reader, line, label, ids, "It could be meant for {}.")
    return ids
