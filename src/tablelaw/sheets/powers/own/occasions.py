"""When an ability in prose happens, and what it costs."""

import re

from tablelaw.sheets.powers.own.prose import Prose
from tablelaw.sheets.powers.words import NUMBERS, SPAN, Entry, attacks_named, attacks_of, span

_ACTION = re.compile(
    r"(?:\b(?:as|is|takes|requires) |\()an? (free|swift|immediate|move|standard|full)(?:-round)? action"
)
_TIMES = re.compile(r"\b(?:up to )?(?:(once|twice)|(\d{1,2}|[a-z]{3,5}) times) (?:per|a|each) day\b|\b(\d)/day")
_RECHARGE = re.compile(
    rf"\b(?:once (?:every|per)|usable every|^every|(?<=weapon )every|(?:so|it) again for|must wait) "
    rf"(?P<span>{SPAN}|(?:minute|hour|week)\b)"
)
_SLAIN = r"(?:slain|killed|destroyed|reduced to 0(?: or fewer)? hit points(?: or fewer)?)"
_VICTIM = r"(?:an?|any|all|each|the)? ?(?:living )?(?:creatures?|targets?|opponents?|foes?|anyone|those)"


def read_trigger(prose: Prose, end: int) -> Entry:
    """What sets it off, where the words before `end` say so with no further condition."""
    owner, sheet = prose.owner, prose.sheet
    start = r"(?:^|(?<=\. ))(?:(?:when|whenever|if|each time) )"
    slain = rf"{start}(?:{owner} (?:is {_SLAIN}|dies)|{_SLAIN}),"
    if prose.take(slain, end=end):
        return {"on": "dies"}
    blows = (
        rf"(?:{start}|^|(?<=\. )){_VICTIM} (?:that is |that are |is )?"
        rf"(?:(?:hit|struck|damaged|stung|injured|wounded) (?:by|with)|(?:that |who )?takes? damage from) {owner}'s? "
        r"(?P<weapon>[a-z ]{3,40}?)(?: attacks?)?(?=,| must| takes?| is | are | becomes?)",
        rf"{start}{owner} (?:successfully )?(?:hits|strikes|damages|(?:confirms|scores) a critical hit)"
        rf"(?: (?:against )?{_VICTIM})? with (?:its|an?|his|her|their) (?P<weapon>[a-z ]{{3,40}}?)(?: attacks?)?,",
    )
    for pattern in blows:
        found = re.compile(pattern).search(prose.text, 0, end + 12)
        weapons = attacks_named(found["weapon"], attacks_of(sheet)) if found else []
        if found and not weapons and found["weapon"].startswith("melee"):
            weapons = list(dict.fromkeys(attack.name for attack in sheet.melee))
        if found and weapons and not re.search(r"\b(?:and|both|two|all|more|while|in|on|as)\b", found["weapon"]):
            prose.mark(*found.span())
            if len(weapons) <= found["weapon"].count(" or "):
                prose.doubt()  # one of the things named is not on its attack lines
            wounding = ["dealt > 0"] if re.search("damage|injured|wounded", found[0]) else []
            on = "critical" if "critical" in found[0] else "hit"
            return {"on": on, "if": ["weapon.rider", *wounding], "weapons": weapons}
    struck = (
        rf"(?:^|(?<=\. )){_VICTIM} (?:that |who )?(?:strik|hit|hitt)(?:es?|s|ing)? {owner} with (?:an? |its )?"
        r"(?:(?P<natural>natural (?:attack|weapon)s? or (?:an )?unarmed (?:strike|attack)s?|"
        r"unarmed (?:strike|attack)s? or (?:a )?natural (?:attack|weapon)s?)|melee attacks?|"
        r"melee weapon, (?:an )?unarmed (?:strike|attack), or (?:a )?natural (?:attack|weapon))(?= must| takes?)"
    )
    if found := prose.take(struck, end=end + 12):
        return {"on": "hit-by", "if": ["weapon.natural or weapon.unarmed" if found["natural"] else "weapon.melee"]}
    return {}


def read_cost(prose: Prose, end: int) -> Entry:
    """The action must be named before `end`. Later ones are for suppressing it, or for a victim's escape."""
    cost: Entry = {}
    action = _ACTION.search(prose.text, 0, end)
    if action and not re.search(r"\b(?:suppress|dismiss|remove|resume)", prose.sentence(action.start())):
        prose.mark(*action.span())
        cost["action"] = action[1]
    if (times := _TIMES.search(prose.text)) and _is_owners(prose, times.start(), end):
        word = times[1] or times[2] or times[3]
        if word in NUMBERS or word.isdigit():
            prose.mark(*times.span())
            cost |= {"uses": NUMBERS.get(word) or int(word), "per": "rest"}
    if (recharge := _RECHARGE.search(prose.text)) and _is_owners(prose, recharge.start(), end):
        prose.mark(*recharge.span())
        cost["recharge"] = span(recharge["span"])
    return cost


def _is_owners(prose: Prose, position: int, end: int) -> bool:
    """Whether a limit is on this ability, and not on a victim's saves or on some further use."""
    pattern = r"\b(?:use[sd]? (?:this|its|the|her|his|their)|usable|do so)\b"
    return position < end or bool(re.search(pattern, prose.sentence(position)))
