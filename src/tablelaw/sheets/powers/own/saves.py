"""The saving throw in an ability's prose, and what plainly hangs on it."""

import re
from typing import NamedTuple

from tablelaw.sheets.powers.own.outcomes import Outcomes, read_outcomes
from tablelaw.sheets.powers.own.prose import Prose
from tablelaw.sheets.powers.words import AMOUNT, CONDITION, INFLICTS, ROLL, SAVE, Entry, save_name

_THROW = r" (?:saving throws?|saves?)"
_SAVE = re.compile(
    rf"\(?dc (?P<dc>\d{{1,2}})\)? (?P<save>{SAVE})(?:{_THROW})?"
    rf"|\b(?P<save2>{SAVE})(?:{_THROW})?,? \(?dc:? (?P<dc2>\d{{1,2}})\b(?:(?<=\(dc \d\d)\))?(?:{_THROW})?"
    rf"|\b(?P<save3>{SAVE})(?:{_THROW}(?: (?:with|at) the listed dc)?|(?= (?:negates|half|partial)))"
)
_SOMEONE = r"(?:it|they|he|she|(?:the|a|that) (?:creature|target|victim|opponent|foe))"
_MUST = re.compile(
    r"(?:(?:must|needs? to|has to|have to) (?:each |then |immediately |also )?(?:succeed|make|attempt|pass|roll|save)"
    rf"(?: (?:on|at))?|(?:can|may) (?:attempt|make)|(?P<unless>unless) {_SOMEONE} "
    r"(?:(?:succeeds?|makes?)(?: on| at)?|resists?(?: the [a-z]+)? with)"
    rf"|(?P<fails>(?:if {_SOMEONE}|that|who) fails?|failing|on a failed)"
    r"|(?:that|who) (?:succeeds?|makes?)(?: on| at)?"
    r"|with|on|allows?|requir(?:es|ing))? ?(?:\(|\b)(?:an? )?(?:successful )?$"
)
_OR = re.compile(
    r"\)?(?P<repeated> (?:each|every) round| at the (?:start|beginning) of (?:each|its|their) turn)?"
    rf",? (?:or(?: else)?(?: {_SOMEONE})?|to avoid|to resist|to keep from) (?:(?:instantly )?be [a-z]+, (?=taking))?"
)
# `or be overcome with despair, becoming shaken`: it is passed over, and so is left for the GM.
_FIRST_OF_TWO = re.compile(
    r"(?:be|become|is|are)(?: (?!(?:and|or|if|unless|until|while|for|as)\b)[a-z0-9'-]+){1,6}(?:,? and|,) "
)
_FAILURE = re.compile(
    r"(?:[.;] failure results in|(?:[.;,]|\)) (?:on a (?:failure|failed save|failed saving throw),|"
    r"failure (?:means|indicates)(?: that)?|otherwise,?|"
    rf"if {_SOMEONE} fails?(?: (?:the|this|its|their){_THROW})?,) {_SOMEONE}"
    r"|[.;] (?:those|creatures|a creature|any creature|a target|targets) (?:who|that) fails?"
    rf"(?: (?:the|this|its|their){_THROW}| to save)?) "
)
_SUCCESS = re.compile(
    rf"[.;] (?:(?:on a success(?:ful{_THROW})?,|success means(?: that)?|if the{_THROW} is successful,|"
    rf"if {_SOMEONE} succeeds?(?: (?:on|at) (?:the|this|its|their){_THROW})?,) {_SOMEONE}(?: struck)?"
    rf"|(?:those|creatures|a creature|any creature) (?:who|that) "
    rf"(?:(?:makes?|succeeds? (?:on|at)) (?:the|this|its|their){_THROW}|(?:successfully )?saves?|succeeds?)) "
)
_THEN = re.compile(rf"(?: against (?:it|this(?: effect| ability| attack)?))?,? (?:{_SOMEONE} )?")
_HALF = re.compile(
    r",? (?:(?:for|results in|(?:to|a creature|it) takes?|takes?)(?: only)? half(?: (?:the|this))?(?: damage)?|half|"
    r"(?:halves|to halve)(?: (?:(?:the|this)(?: [a-z]+)? )?damage)?|"
    r"(?:reduces|to reduce) (?:the|this) damage (?:by|to) half)\)?"
)
_HALF_FIRST = re.compile(r",? (?:or |\()half(?: that| damage| as much)?(?: to (?:any creatures?|those))? ?$")
_SPARES_THE_REST = re.compile(
    r"(?:,|,? and) (?:negates?|ignores?|avoids?|prevents?) (?:the |being (?:knocked )?)?"
    rf"(?:(?:[a-z-]+ )?(?:effect|condition)s?|{CONDITION}|stun(?:ning)?\b)"
)
_HALVES_IT = re.compile(rf"\. (?:a successful{_THROW}|success) (?:halves (?:the|this)|results in half) damage(?=\.|$)")
_SUCCESS_HALVES = re.compile(r"\bsucce[^.]{0,60} hal(?:f|ves)\b|\(half|\bor half")
_LESSER = re.compile(r" reduces (?:this|the) (?:damage|amount) to ")
_NEGATES = re.compile(r",? (?:negates|to negate)(?: (?:the|this) (?:effect|damage|negative levels?))?\)?(?= ?[.,;)]|$)")
_HARM = re.compile(
    rf"\b(?:tak(?:es?|ing)|suffers?|deal(?:s|ing)?|doing|inflict(?:s|ing)|caus(?:es|ing)|gains?|bestows?) (?={AMOUNT} )"
    rf"|(?<= for )(?={ROLL} points of )|(?:^|(?<=[,;] )|(?<=, damage ))(?={ROLL} )"
    rf"|^(?={AMOUNT} (?:permanent )?negative level)"
)
_HARM_OR_STATE = re.compile(
    rf"{_HARM.pattern}|\b(?:is|are|becomes?|gains? the) (?={CONDITION})|(?:^|(?<=(?:cone|line), ))(?={CONDITION})"
    rf"|\b(?={INFLICTS})"
)
_TO_ALL = re.compile(
    r" to (?:all|each|every|any) (?:living )?(?:creatures?|targets?)(?: struck| in (?:the|its|this|that) area)?"
)
_OBJECT = re.compile(r"\b(?:weapons?|items?|objects?|armor|equipment|ships?|boats?|vehicles?)\b")
_PERSON = re.compile(r"\b(?:creatures?|targets?|victims?|opponents?|foes?|anyone|those|characters?|wielder|beings?)\b")
_LATER = re.compile(
    r"\b(?:later|thereafter|for the next|every time|"
    r"(?<!once )(?<!twice )(?<!times )(?:each|every|per) (?:round(?![^.]* aura)|day|morning|minute|hour))\b"
)
_FOR_SOME = re.compile(r"^(?:against|if)\b")
_SAVES_AGAIN = re.compile(
    r"[-.;, ]+(?:at the end of )?(?:each|every) (?:round|of (?:its|their) turns)(?: thereafter)?,? "
    r"[a-z ]{0,30}(?:can|may) (?:attempt|make) (?:a new|another) [a-z0-9 ]{0,16}"
    r"(?:save|saving throw) to (?:recover|end)"
)
_ENDS_IT = re.compile(r" (?:to|in order to) (?:end|remove|recover|escape|extinguish|break|shake|free|put out)")


class Gate(NamedTuple):
    save: Entry
    before: list[Entry]  # what happens whatever the save
    start: int  # of the first words that are played
    at: int  # of the save itself


def read_gate(prose: Prose, listed: Entry) -> Gate | None:
    """The first save that a victim makes. `listed` has the figures that are printed with the ability's name."""
    for found in _SAVE.finditer(prose.text):
        dc = found["dc"] or found["dc2"] or listed.get("dc")
        opening = prose.sentence_at(found.start())[0]
        if dc and _is_victims(prose, prose.text[opening : found.start()][-300:]):
            save = {"save": save_name(found["save"] or found["save2"] or found["save3"]), "dc": int(dc)}
            return _gate(prose, found, save)
    if "dc" in listed and "save" in listed:
        prose.doubt()
        return Gate({"save": listed["save"], "dc": listed["dc"]}, [], 0, len(prose.text))
    return None


def _is_victims(prose: Prose, lead: str) -> bool:
    """Not the creature's own save, nor an object's."""
    owner, clause = prose.owner, re.split(r"[,;] ", lead)[-1]
    own_save = (
        rf"^{owner} (?:must|(?:can|may) (?:attempt|make) an? $|(?:that|who) |can [a-z ]+ by making)",
        r"(?:bonus|penalty) (?:on|to)(?: [a-z]+){0,2} $",
    )
    if any(re.search(pattern, clause) for pattern in own_save):
        return False
    if re.search(
        rf"\b(?:stuns|dazes|staggers|slows|moves) {owner}(?!')|^(?:when|whenever|if) {owner} [^,]+, it must", lead
    ):
        return False
    thing = _OBJECT.search(" ".join(clause.split()[:4]))
    return not thing or bool(_PERSON.search(clause[: thing.start()]))


def _gate(prose: Prose, found: re.Match[str], save: Entry) -> Gate:
    """With what a failure brings if the words are plain, and otherwise the save alone."""
    opening = prose.sentence_at(found.start())[0]
    must = _MUST.search(prose.text, max(opening, found.start() - 60), found.start())
    alone = Gate(save, [], must.start() if must else found.start(), found.start())
    manner = must.lastgroup if must else None
    prose.mark(alone.start, found.end())
    gate = None
    if not _ENDS_IT.match(prose.text, found.end()):
        gate = _harm_after(prose, alone, found.end(), manner) or _harm_before(prose, alone, found.end(), manner)
    if not gate:
        prose.doubt()
    return gate or alone


def _harm_after(prose: Prose, gate: Gate, end: int, manner: str | None) -> Gate | None:
    """`must succeed at a DC 15 Will save or be shaken for 1 round`"""
    text = prose.text
    opening = prose.sentence_at(gate.at)[0]
    link = _THEN.match(text, end) if manner == "fails" else _OR.match(text, end)
    harmless = not _HARM_OR_STATE.search(text, 0, gate.start) and not _SAVE.search(text, end)
    link = link or _FAILURE.match(text, end) or (_FAILURE.search(text, end) if harmless else None)
    fail = read_outcomes(text, link.end()) if link else None
    if link and fail and not fail.found:
        fail = _until_a_save(prose, gate, link.end())
    if link and fail and not fail.found and (first := _FIRST_OF_TWO.match(text, link.end())):
        fail = read_outcomes(text, first.end())
        prose.doubt()
    if not link or not fail or not fail.found or _LATER.search(text, opening, gate.start):
        return None
    prose.mark(link.start(), fail.end)
    save = gate.save | {"fail": fail.found}
    closing = prose.sentence_at(prose.sentence_at(fail.end - 1)[1])[1]
    if link.groupdict().get("repeated"):
        prose.doubt()
    if (halves := _HALVES_IT.match(text, fail.end)) and all("damage" in outcome for outcome in fail.found):
        prose.mark(*halves.span())
        save["half"] = True
    elif _SUCCESS_HALVES.search(text, fail.end, closing):
        return None  # a success is not wholly spared
    elif (saved := _SUCCESS.search(text, fail.end, closing)) and (success := read_outcomes(text, saved.end())).found:
        prose.mark(saved.start(), success.end)
        save["success"] = success.found
    harm_at, harm = _sole_harm(prose, _HARM, opening, gate.start)
    if harm.found and re.fullmatch(r",? and ", text[harm.end : gate.start]):
        prose.mark(harm_at, gate.start)
        return Gate(save, harm.found, harm_at, gate.at)
    return gate._replace(save=save)


def _until_a_save(prose: Prose, gate: Gate, start: int) -> Outcomes:
    """`be paralyzed. Each round, the victim can attempt a new save to recover`"""
    found, end = read_outcomes(prose.text, start, lasting="1r")
    if len(found) != 1 or not _SAVES_AGAIN.match(prose.text, end):
        return Outcomes([], start)
    again = {"on": "turn-end", "do": [gate.save | {"success": [{"end": True}]}]}
    return Outcomes([{"apply": found[0]["apply"], "triggers": [again]}], end)


def read_unsaved(prose: Prose) -> Gate | None:
    """Damage that the first sentence to speak of any deals outright: `takes 1d8+4 points of piercing damage`."""
    first = _HARM.search(prose.text)
    if not first or re.search(r"\b(?:dc|saves?|saving)\b", prose.text):
        return None
    harm_at, harm = _sole_harm(prose, _HARM, 0, prose.sentence_at(first.start())[1])
    if not harm.found:
        return None
    prose.mark(harm_at, harm.end)
    return Gate({}, harm.found, harm_at, harm_at)


def _harm_before(prose: Prose, gate: Gate, end: int, manner: str | None) -> Gate | None:
    """`deals 4d6 points of acid damage (Reflex DC 14 half)`"""
    text = prose.text
    half_first = _HALF_FIRST.search(text, max(gate.start - 50, 0), gate.start)
    half = _HALF.match(text, end) or half_first
    negates, lesser = _NEGATES.match(text, end), _LESSER.match(text, end)
    harm_at, harm = _sole_harm(
        prose, _HARM if half or lesser else _HARM_OR_STATE, 0, half_first.start() if half_first else gate.start
    )
    damage = [outcome for outcome in harm.found if "damage" in outcome]
    save = gate.save | {"fail": harm.found}
    if half and damage:
        save |= {"half": True}
        prose.mark(*half.span())
        if spared := _SPARES_THE_REST.match(text, max(half.end(), end)):
            prose.mark(*spared.span())
        if bool(spared) == (damage == harm.found):  # either the rest was not read, or what becomes of it is not said
            save["fail"] = damage
            prose.doubt()
    elif lesser and harm.found and (success := read_outcomes(text, lesser.end())).found:
        save["success"] = success.found
        prose.mark(end, success.end)
    elif (negates or manner in ("unless", "fails")) and harm.found and damage in ([], harm.found):
        prose.mark(end, negates.end() if negates else end)
    else:
        return None
    if re.search(INFLICTS, text[harm_at : harm.end]):
        prose.doubt()  # the words for whom it befalls were passed over
    to_all = _TO_ALL.match(text, harm.end)
    prose.mark(harm_at, to_all.end() if to_all else harm.end)
    return Gate(save, [], harm_at, gate.at)


def _sole_harm(prose: Prose, pattern: re.Pattern[str], start: int, end: int) -> tuple[int, Outcomes]:
    """The one harm stated before a save. With two, which of them the save is for would be a guess."""
    nothing = (end, Outcomes([], end))
    verbs = list(pattern.finditer(prose.text, start, min(end + 1, len(prose.text))))
    if not verbs:
        return nothing
    verb = verbs[0]
    harm = read_outcomes(prose.text[:end].rstrip(" ("), verb.start())
    opening, closing = prose.sentence_at(verb.start())
    lead = prose.text[opening : verb.start()]
    suffered = not verb[0].startswith(("deal", "inflict", "caus"))
    owner = rf"(?:{prose.owner}|the (?!{_PERSON.pattern}|attacker)[a-z-]+)"  # a block's title may not be its name
    if suffered and re.search(rf"(?:^|, |and ){owner} (?:also )?$", lead[-80:]):
        return nothing
    far = prose.sentence_at(end)[0] > closing
    if verbs[-1].start() > harm.end or far or _FOR_SOME.match(lead) or _LATER.search(prose.text, opening, closing):
        return nothing
    return verb.start(), harm
