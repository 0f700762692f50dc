"""One power for each ability, from all the places that a sheet speaks of it: a list, an attack, and the prose."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from tablelaw.sheets.lines.phrases import ENERGIES
from tablelaw.sheets.powers.bonuses import TO_AC
from tablelaw.sheets.powers.figures import Listed
from tablelaw.sheets.powers.listing import Rider, listed_abilities, riders
from tablelaw.sheets.powers.own.ability import on_hit, read_own
from tablelaw.sheets.powers.own.afflictions import read_affliction
from tablelaw.sheets.powers.own.outcomes import read_outcomes
from tablelaw.sheets.powers.own.prose import Prose
from tablelaw.sheets.powers.own.sections import Section, read_sections
from tablelaw.sheets.powers.standard import RULES, is_standard, read_standard, variant_of, with_figures_from
from tablelaw.sheets.powers.words import AMOUNT, Entry, singular
from tablelaw.sheets.sheet import Sheet

MAX_POWERS = 300
_LETHAL = re.compile(r"\bdies if (?:this|its|the) \w+ damage equals or exceeds its (?:actual )?\w+ score")
_AFFLICTIONS = ("poison", "disease", "curse")


@dataclass
class Mentions:
    listed: Listed
    section: Section | None = None
    weapons: list[str] = field(default_factory=list)
    outcomes: list[Entry] = field(default_factory=list)
    like: str = ""

    @cached_property
    def affliction(self) -> str:
        """The kind of affliction that its prose sets out, if any."""
        found = read_affliction(self.listed.name, self.section.text.lower()) if self.section else None
        return str(found.outcome["kind"]) if found else ""

    @cached_property
    def harms(self) -> set[str]:
        """Each harm with an amount that its prose speaks of, in a form that can be looked up."""
        text = self.section.text.lower() if self.section else ""
        return {repr(read_outcomes(text[at.start() :][:80]).found) for at in re.finditer(rf"\b{AMOUNT} ", text)}


def read_powers(sheet: Sheet) -> dict[str, Entry]:
    sections = read_sections(sheet)
    found = {name: Mentions(Listed(name, ""), section) for name, section in sections.items()}
    for listed in listed_abilities(sheet):
        if TO_AC.search(listed.text):  # it is played among the bonuses
            continue
        aura = listed.line == "aura"
        name = _known_as(listed.name, found, aura)
        if name == "fear" and aura and name not in found:
            name = "fear aura"
        if name in ENERGIES and aura and name not in found:
            name = f"{name} aura"
        mentions = found.setdefault(name, Mentions(Listed(name, "")))
        fuller = mentions.listed if mentions.listed.values else listed
        mentions.listed = fuller._replace(name=name, line=mentions.listed.line or listed.line)
    for rider in riders(sheet)[:MAX_POWERS]:
        _add_rider(rider, found)
    named = [(name, mentions) for name, mentions in found.items() if name]
    return {name: _power(sheet, mentions) for name, mentions in named[:MAX_POWERS]}


def _known_as(name: str, found: dict[str, Mentions], aura: bool = False) -> str:
    """The heading that the prose gives it: `Aura madness` is `Aura of Madness`, and `spores` may be `Spore`."""
    spellings = [name, singular(name), f"{name}s", *([f"{name} aura", f"aura of {name}"] if aura else [])]
    return next((spelling for spelling in spellings if spelling in found), name)


def _add_rider(rider: Rider, found: dict[str, Mentions]) -> None:
    listed = rider.listed
    name = _known_as(listed.name, found)
    if not (name in found and found[name].section):
        name = _explained_by(rider, found) or name
    if listed.name == "explode":
        name = rider.weapons[0].lower()
        found[name] = Mentions(listed, like="explode")
    elif name in found and _differs(rider, found[name]):
        name = f"{name} ({rider.weapons[0].lower()})"
        found[name] = Mentions(listed, like=listed.name if listed.name in RULES else "")
    mentions = found.setdefault(name, Mentions(listed))
    values = mentions.listed.values | listed.values
    mentions.listed = mentions.listed._replace(text=mentions.listed.text or listed.text, values=values)
    mentions.weapons += [weapon for weapon in rider.weapons if weapon not in mentions.weapons]
    mentions.outcomes = rider.outcomes


def _differs(rider: Rider, mentions: Mentions) -> bool:
    """Whether another attack carries this rider with other figures."""
    stated = mentions.listed.values
    clash = any(stated.get(key, value) != value for key, value in rider.listed.values.items() if key != "detail")
    return bool(mentions.weapons) and (clash or rider.outcomes != mentions.outcomes)


def _explained_by(rider: Rider, found: dict[str, Mentions]) -> str:
    """The prose that gives a rider's rule under another name, as `Marsh Fever` does for `plus disease`."""
    name, candidates = rider.listed.name, []
    for heading, mentions in found.items():
        if not mentions.section:
            continue
        if rider.outcomes:
            explains = repr(rider.outcomes) in mentions.harms and not mentions.affliction
        elif name.rpartition(" ")[2] in _AFFLICTIONS:
            explains = mentions.affliction == name.rpartition(" ")[2]
        else:
            explains = name not in RULES and f" {name} " in f" {heading} "
        if explains:
            candidates.append(heading)
    return candidates[0] if len(candidates) == 1 else ""


def _power(sheet: Sheet, mentions: Mentions) -> Entry:
    listed, section, weapons = mentions.listed, mentions.section, mentions.weapons
    prose = section.text if section else ""
    printed = listed.text if listed.values or not prose else ""
    about: Entry = {"text": f"{printed}: {prose}" if printed and prose else printed or prose}
    about |= {"kind": section.kind} if section and section.kind else {}
    if mentions.like == "explode":
        values = {key: value for key, value in listed.values.items() if key != "detail"}
        unread = {"played": "partly"} if listed.rest else {}
        return {"like": "explode", "weapons": weapons, "values": values} | unread | about
    listed = with_figures_from(prose, listed)
    if is_standard(listed, prose):
        return ({"like": mentions.like} if mentions.like else {}) | read_standard(sheet, listed, prose, weapons) | about
    suffered = listed.line == "weakness" or listed.name.startswith("vulnerab")  # its saves are the creature's own
    own = read_own(sheet, listed, prose, weapons) if prose and not suffered else {}
    if "do" in own:
        return {"like": ""} | own | about
    if mentions.outcomes:
        played = _beyond_the_attack_line(Prose(prose, sheet), mentions.outcomes)
        lethal = {"lethal": True} if _LETHAL.search(prose) else {}
        outcomes = [each | lethal if "ability_damage" in each else each for each in mentions.outcomes]
        return {"like": ""} | own | on_hit(weapons) | {"do": outcomes} | played | about
    if kind := variant_of(listed):
        return {"like": kind} | read_standard(sheet, listed._replace(name=kind), prose, weapons) | about
    if prose:
        # Prose that has a rule's name and not its figures is some other rule.
        standing = {"like": "", "played": "text"} if listed.name in RULES else {"played": "partly"}
        return standing | own | _values(listed) | about
    return _unexplained(sheet, mentions) | about


def _beyond_the_attack_line(prose: Prose, outcomes: list[Entry]) -> Entry:
    """Prose that only says again what a hit deals leaves nothing for the GM."""
    for harm in re.finditer(rf"(?:^|(?<=\. )){prose.owner}'s [a-z ]{{3,30}} (?=deals {AMOUNT} )", prose.text):
        found, end = read_outcomes(prose.text, harm.end())
        if found == outcomes:
            prose.mark(harm.start(), end)
            prose.take(r" to a living (?:creature|target|foe)(?=\.)", end)  # the unliving are immune to it anyway
    prose.take(rf"a creature {_LETHAL.pattern}")
    return prose.how_played(0)


def _values(listed: Listed) -> Entry:
    return {"values": listed.values} if listed.values else {}


def _unexplained(sheet: Sheet, mentions: Mentions) -> Entry:
    """No prose: the book may know the name. Brackets that name a save are all the rule that there is."""
    listed = mentions.listed
    if listed.name == "breath weapon":
        own = read_own(sheet, listed, listed.values.get("detail", ""), [])
        cost = {"action": "standard"} | own.get("cost", {})
        return {"like": ""} | own | {"cost": cost, "played": "partly" if "do" in own else "text"}
    if (
        listed.line == "aura"
        and {"dice", "type"} <= listed.values.keys()
        and not listed.values.keys() & {"dc", "extra"}
    ):
        return {"like": "fire aura"} | _values(listed) | ({"played": "partly"} if listed.rest else {})
    if {"save", "dc"} <= listed.values.keys() and listed.name not in RULES and listed.line != "weakness":
        own = read_own(sheet, listed, listed.values.get("detail", ""), mentions.weapons)
        if "do" in own:
            return {"like": ""} | own | {"played": "partly"}
    return (on_hit(mentions.weapons) if mentions.weapons else {}) | _values(listed)
