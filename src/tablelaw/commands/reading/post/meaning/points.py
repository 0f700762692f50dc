"""The points that a post spends, and the roll that each goes on."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tablelaw.campaign.storage.state import State
from tablelaw.commands.reading.post.meaning.rolls import ATTACK, DAMAGE, SAVES, Die
from tablelaw.commands.reading.post.reader import Act, Reader, Spend
from tablelaw.commands.reading.post.readings import Reading, Unclear
from tablelaw.commands.reading.post.text.wording import Clause, Words, find, has, ordinal
from tablelaw.errors import Refusal
from tablelaw.text import listed

MAX_MENTIONS = 20  # of points

_SPENDS = (
    r"spen[dt]\w*|us(?:e|es|ed|ing)|burn\w*|add\w*|pay\w*|blow\w*|pop\w*|cash\w*|invok\w*|drop\w*|throw\w*|goes|time"
    r"|toss\w*|chuck\w*|dump\w*|sink\w*|put\w*|appl\w*|expend\w*|tak(?:e|es|ing)(?= (?:a|the) \w+ reroll)"
    r"|tack\w*|kick\w* in|(?:[0-9]+|it|that) with|[48] from"
)
_ONTO = r"spent|used|to (?:reroll|make|bump|boost|bring|push|get|turn)|for \d|(?:on|at|into|to) (?:that|the|it|this)"
_SPENDS_ONE = r"\b(?:spend|use|using|burn|cash)\w* (?:one|1|another)\b(?=$| (?:here|now|on|to|for|of th[eo]\w+$))"
_OWNED = r"left|remaining|have|has|had|out of"
_GAINED = r"earn\w*|gain\w*|award\w*|g[eo]ts?|thanks|deserv\w*|refresh\w*|regain\w*|back|down to|still|keep\w*|hoard\w*"
_ADDS = {"hero": 4}
_ANNOUNCED = 8  # what a hero point adds when it is spent before the roll
_REROLLS = ("luck", "resolve", "reroll", "destiny")
_KNOWN = ("hero", "action", "luck", "destiny", "resolve")


class Stated(NamedTuple):
    point: str
    line: Reading
    place: int
    words: Words  # of its sentence or its label
    iffy: bool = False
    on: Die | None = None
    label: str = ""  # "damage" or "confirm", if it is not on that roll itself


def points_of(state: State) -> list[str]:
    """What can be spent on a roll that has been seen."""
    return [name for name, decision in state.rules.decisions.items() if decision.on_die and name != "damage"]


def _point_in(words: Words, points: list[str]) -> Iterator[tuple[str, int]]:
    for at, word in enumerate(words):
        point = {"rp": "resolve", "ap": "action"}.get(word, word) if word not in points else word
        unit = has(words[at + 1 : at + 2], "points?|pts?|die|reroll|re") or word in ("rp", "ap")
        bare = point != "action" and (has(words[max(0, at - 3) : at], _SPENDS) or words == (word,))
        if point in _KNOWN and (unit or (bare and point in points)):
            yield point, at


def stated(reader: Reader, heads: list[Die]) -> list[Stated]:
    """Each is on a roll, unless the post has none that it could be on."""
    points = points_of(reader.state)
    found = [each for clause in reader.post.prose for each in _in_prose(reader, clause, points)]
    if len(found) > MAX_MENTIONS:
        raise Refusal(f"The post names points over {MAX_MENTIONS} times. Enter its dice with --dice.")
    rolled: list[Stated] = []
    for head in heads:
        for die in (head, *head.more):
            rolled += _in_label(reader, die, head, points, found)
    spends = rolled.copy()
    for each in found:
        twin = next((other for other in rolled if other.point == each.point), None)
        if twin:
            each.line.read_as = f"spends the {each.point} point of line {twin.line.at}"
        else:
            each = _placed(each, heads)
            spends += [each] * all((each.point, each.on, each.label) != (o.point, o.on, o.label) for o in spends)
    return sorted(spends, key=lambda each: each.place)


def _in_prose(reader: Reader, clause: Clause, points: list[str]) -> Iterator[Stated]:
    told = _with_its_point(reader, clause, points)
    for point, at in _point_in(told, points):
        sentence = reader.sentence(clause)
        words = tuple(word for each in sentence for word in each.words)
        text = "".join(each.text for each in sentence)
        verb = has(told[:at], _SPENDS) or has(told[at:], rf"{_ONTO}|^\w+ point (?:that|it)$")
        verb = verb or (
            not has(told[:at], _GAINED) and not has(told, _OWNED) and _gives_new_total(reader, point, words)
        )
        count = re.search(rf"(?i)[0-9] ?/ ?[0-9]|points?: ?[0-9]|\b(?:{_OWNED})\b", clause.text)
        bare = not at and len(words) <= 3 and not re.search("[0-9]", text.replace("+4", "").replace("+8", ""))
        urged = len(sentence[0].words) == 1 and clause != sentence[0] and has(clause.words[:1], "spend|use|burn")
        if count and not has(told[:at], _SPENDS) and not _gives_new_total(reader, point, words):
            continue
        subject = reader.poster if _is_a_request(reader, clause) else reader.subjects[clause]
        others = subject not in reader.party or (urged and "!" in text) or clause.has("already|should")
        if not (verb or bare):
            single = has(told[at + 1 : at + 2], "point|pt|die|reroll") and not clause.has(_GAINED)
            rolled = point == "action" and any(has(each.words, "^ap$|^action") for each in reader.post.rolls)
            if single and point in points and clause.mood == "plain" and not (others or rolled):
                cause = f"It may spend one {point} point, or only speak of it."
                raise Unclear(reader.line(clause), cause, [f"I spend a {point} point"])
            continue
        if others or clause.mood in ("speech", "denied", "other time"):
            reader.line(clause).read_as = f"no {point} point is spent"
            reader.line(clause).why = "it is not the poster's own doing" if others else _WHY_NOT[clause.mood]
            reader.line(clause).alternatives = [f"I spend a {point} point"]
            continue
        iffy = clause.mood != "plain" or any(each.mood == "if" for each in sentence)
        if point not in points and not has(words, "stabili[sz]e|stay"):
            raise Unclear(reader.line(clause), f"These rules have no {point} point to spend on a roll.")
        yield Stated(point, reader.line(clause), clause.place, words, iffy)


def _gives_new_total(reader: Reader, point: str, words: Words) -> bool:
    """`Hero point: 21`, under a 17."""
    totals = [each.roll.total for each in reader.post.rolls if each.roll.sides[:1] == (20,)]
    return point in _ADDS and any(str(total + _ADDS[point]) in words[-2:] for total in totals if total > 5)


def _with_its_point(reader: Reader, clause: Clause, points: list[str]) -> Words:
    """`I have 5 hero points, so I'll spend one` spends a hero point."""
    said = re.search(_SPENDS_ONE, " ".join(clause.words))
    line = [each for each in reader.post.prose if each.line == clause.line and each.place <= clause.place]
    kinds = list(dict.fromkeys(point for each in line for point, _ in _point_in(each.words, points)))
    if not (said and kinds):
        return clause.words
    if kinds[1:]:
        ways = [f"I spend a {point} point" for point in kinds]
        raise Unclear(reader.line(clause), f"It could spend {listed(kinds, 'or')}.", ways)
    before, after = said.string[: said.end()].split(), said.string[said.end() :].split()
    return (*before, kinds[0], "point", *after)


def _is_a_request(reader: Reader, clause: Clause) -> bool:
    """`Hero point on that please` is put to the GM, where the sentence names nobody."""
    sentence = reader.sentence(clause)
    return clause.has("please") and not (reader.mentions(sentence) or any(e.has(r"your?|some\w+") for e in sentence))


_WHY_NOT = {"speech": "it is said in character", "denied": "it is denied", "other time": "it is not done now"}


def _in_label(reader: Reader, die: Die, head: Die, points: list[str], prose: list[Stated]) -> Iterator[Stated]:
    said = [point for point, _ in _point_in(die.words, points)]
    said += [point for point in points if point in die.words and point in _KNOWN and point != "action"]
    earlier = head.more[: head.more.index(die)] if die is not head else []
    label = "damage" if die.purpose == "amount" and die is not head else ""
    if die.purpose in ("reroll", "action"):
        if die.has(DAMAGE) or (die.purpose == "reroll" and die.pools[0].sides != head.pools[0].sides):
            label = "damage"
        elif die.has(r"conf\w*") or (earlier and earlier[-1].purpose == "confirm" and not die.has(ATTACK)):
            label = "confirm"
    elif die.purpose == "confirm":
        label = "confirm"
    if die.purpose == "action" or (die.pools[0].sides == 20 and die.pools[1:] and "action" in points):
        said = ["action"]
    elif die.purpose == "reroll" or (die.pools[0].sides == 20 and len(die.pools[0].faces) > 1):
        able = [point for point in _REROLLS if point in points]
        said = [point for point in (*said, *(each.point for each in prose)) if point in able][:1]
        if not said:
            cause = f"It does not say what pays for the second die{': ' * bool(able)}{listed(able, 'or')}."
            raise die.unclear(cause, *(f"{point} reroll" for point in able))
    for point in dict.fromkeys(said):
        if point not in points:
            raise die.unclear(f"These rules have no {point} point to spend on a roll.")
        iffy = any(each.mood == "if" for each in die.posted.parts)
        yield Stated(point, die.posted.line, die.posted.place, die.words, iffy, head, label)


def _placed(spend: Stated, heads: list[Die]) -> Stated:
    """On the roll that it names, or whose new total it gives, or else the last before it."""
    words, rolls = spend.words, [each for each in heads if each.purpose != "amount" or has(spend.words, DAMAGE)]
    if not rolls or has(words, r"(?:extra|another|additional|second) (?:standard |move )?action|stabili[sz]e|stay"):
        return spend
    label = "damage" if has(words, DAMAGE) else "confirm" if has(words, r"conf\w*") else ""
    blows = [each for each in rolls if each.purpose == "attack"]
    fitting = [each for each in rolls if each.detail and find(words, each.detail.split("-")[-1:]) is not None]
    fitting = fitting or [
        each for each in rolls if each.purpose == "save" and has(words, "|".join(["save", *SAVES.values()]))
    ]
    fitting = fitting or (blows if has(words, ATTACK) or label else []) or rolls
    number = next(filter(None, map(ordinal, words)), 2 if has(words, "iterative") else 0)
    number = number or next((int(b) for a, b in pairwise(words) if a == "attack" and b.isdigit()), 0)
    totals = [each for each in fitting if str(each.posted.roll.total + _ADDS.get(spend.point, 1000)) in words]
    totals = totals or [each for each in fitting if has(words, f"(?:the|that) {each.posted.roll.total}")]
    labelled = [each for each in fitting if each.words and len(each.words[0]) > 3 and each.words[0] in words]
    before = [each for each in fitting if each.posted.place < spend.place]
    if 0 < number <= len(fitting):
        fitting = [fitting[number - 1]]
    elif len(totals) == 1 or len(labelled) == 1:
        fitting = totals if len(totals) == 1 else labelled
    elif label == "confirm":
        fitting = [each for each in fitting if any(more.purpose == "confirm" for more in each.more)] or fitting
    elif before:
        fitting = before[-1:]
    if len(fitting) > 1:
        ways = [f"{spend.point} point on the {nth} roll" for nth in ("1st", "2nd", "3rd", "4th")[: len(fitting)]]
        raise Unclear(spend.line, f"The {spend.point} point could be for any of {len(fitting)} rolls.", ways)
    on = fitting[0]
    if (
        not label
        and before
        and any(m.purpose == "confirm" and m is on.more[-1] and m.posted.place < spend.place for m in on.more)
        and not has(words, ATTACK)
    ):
        label = "confirm"
    return spend._replace(on=on, label=label)


def allowances(spends: list[Stated], die: Die, label: str = "") -> set[int]:
    """What a player may have added into a roll's bonus for its points."""
    hero = any(each.on is die and each.label == label and each.point == "hero" for each in spends)
    return {0, _ADDS["hero"], _ANNOUNCED} if hero else {0}


def enter_d20(
    reader: Reader, act: Act, die: Die, spends: list[Stated], label: str, blow: int, suffix: str, over: int
) -> None:
    """A d20 with its rerolls, action dice and points. `over` is how far its posted bonus is past the rules'."""
    first, *others = die.pools
    act.enter(die.posted, label + suffix, first.faces[:1])
    if first.faces[1:]:
        act.enter(die.posted, "reroll" + suffix, first.faces[1:])
    for pool in others:
        if "action" not in points_of(reader.state):
            raise die.unclear(f"The rules add no d{pool.sides} to this roll.")
        act.enter(die.posted, "action" + suffix, pool.faces)
    for more in [each for each in die.more if each.purpose in ("reroll", "action", "miss")]:
        act.enter(more.posted, more.purpose + suffix, more.faces)
        names = {"reroll": "a reroll", "action": "an action die", "miss": "the miss chance"}
        act.explain(more.posted.line, f"{names[more.purpose]} for line {die.posted.line.at}", "by its label and place")
    for each in [each for each in spends if each.on is die]:
        spend = Spend(each.point, each.label or label, blow)
        if each.iffy:
            act.wishes.append((spend, each.line))
            reader.remarks.append(f"Not taken as a spend, since it is not plainly one: '{each.line.text[:100]}'")
        elif each.point == "hero" and not each.label and _is_announced(each, die, over):
            if blow > 1:
                raise Unclear(each.line, "A point can be announced only for the first roll of an action.")
            act.before.append(reader.command("spend", act.who, "hero"))
        else:
            act.spends.append(spend)
        if each.line.kind != "roll":
            said = "would spend" if each.iffy else "spends"
            act.explain(each.line, f"{said} a {each.point} point on line {die.posted.line.at}")


def _is_announced(spend: Stated, die: Die, over: int) -> bool:
    return over == _ANNOUNCED or (not over and has(spend.words, rf"before\w*|in advance|for (?:the |a )?{_ANNOUNCED}"))
