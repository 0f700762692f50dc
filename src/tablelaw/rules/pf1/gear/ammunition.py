"""Where a sheet's gear counts its arrows, bolts or bullets, each shot uses one up, and with none left there is no shot.

Where it does not, there are always enough. Magic ones, and those of a special metal, are an option of the attack. Their
enhancement bonus does not add to the weapon's, and their properties do.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.table import Table, Void
from tablelaw.rules.abilities.language.tags import DESCRIBE, TAGS, Described
from tablelaw.rules.abilities.powers import GRANTS, Entry
from tablelaw.rules.d20.attack.attacks import ARRANGE, Assault
from tablelaw.rules.d20.attack.blow import DECLARE, Blow
from tablelaw.rules.d20.attack.weapons import Weapon, counts_as
from tablelaw.rules.pf1.magic.enchanted import enhance
from tablelaw.text import slug

rule = Rule(
    "ammunition",
    __doc__,
    only_with=["attacks"],
    rulings=[
        "Those that are listed with their weapon, as in `longbow with 20 cold iron arrows`, are its usual ones.",
        "The GM gives back those that are recovered.",
    ],
)
rule.fills(TAGS, {"weapon.shoots.": "the weapon shoots arrows, bolts or bullets"})
_KIND = r"(?P<kind>arrow|bolt|bullet)s"
_COUNTED = (
    re.compile(rf"(?<![+\d])(?P<count>\d{{1,4}}) (?:[-+\w]+ ){{0,4}}?{_KIND}\b", re.IGNORECASE),
    re.compile(rf"\b{_KIND} ?(?:\(x?|x ?)(?P<count>\d{{1,4}})\b", re.IGNORECASE),
)
_SHOOTS = {"crossbow": "bolts", "bow": "arrows", "sling": "bullets"}
_METALS = ("adamantine", "cold iron", "silver")
_SPECIAL = re.compile(rf"(?:\+(?P<plus>\d) |(?:alchemical )?(?:{'|'.join(_METALS)}) )[-a-z ]*?{_KIND}\b")
_WITH_A_WEAPON = re.compile(r"(?:bow|sling)s?\b(?! (?:bolt|bullet)s)")
_ALIGNED = {"holy": "good", "unholy": "evil", "axiomatic": "lawful", "anarchic": "chaotic"}
_LOADED = "loaded with "


class Lot(NamedTuple):
    name: str  # "arrows", or "+1 undead-bane arrows"
    kind: str
    plus: int = 0

    @property
    def pool(self) -> str:
        return f"ammunition.{slug(self.name)}"


def _found(line: str) -> tuple[Lot, re.Match[str]] | None:
    if not (match := next(filter(None, (pattern.search(line) for pattern in _COUNTED)), None)):
        return None
    kind = match["kind"].lower() + "s"
    if not (special := _SPECIAL.search(line.lower())) or _WITH_A_WEAPON.search(line.lower()):
        return Lot(kind, kind), match
    return Lot(special[0], kind, int(special["plus"] or 0)), match


@derived
def _counts(stats: Stats) -> dict[Lot, int]:
    counts: dict[Lot, int] = {}
    for lot, match in filter(None, map(_found, stats.sheet.gear)):
        counts[lot] = counts.get(lot, 0) + int(match["count"])
    return counts


def counts(stats: Stats) -> dict[Lot, int]:
    return _counts(stats.base)


def special_lots(stats: Stats) -> list[Lot]:
    return [lot for lot in counts(stats) if lot.name != lot.kind] if stats.rules.has(rule.name) else []


@rule.derives("ammunition")
def carried(stats: Stats, total: Sum) -> None:
    total.add(sum(count for lot, count in counts(stats).items() if slug(lot.name) == total.detail), "in its gear")


def _kind_for(weapon: Weapon) -> str:
    name = weapon.name.lower() if weapon.ranged and not weapon.origin else ""
    return next((kind for word, kind in _SHOOTS.items() if word in name), "")


def loaded(who: Creature, weapon: Weapon) -> Lot | None:
    """What a weapon shoots now, if that is counted."""
    lots = [lot for lot in counts(who.stats) if lot.kind == _kind_for(weapon)]
    chosen = [lot for lot in lots if who.bears(_LOADED + lot.name)] or [lot for lot in lots if lot.name == lot.kind]
    return chosen[0] if chosen else None


@rule.defines(GRANTS, "special ammunition")
def as_options(stats: Stats) -> Iterator[tuple[str, Entry]]:
    for lot in special_lots(stats):
        load = {"apply": _LOADED + lot.name, "quiet": True, "ends": "attack-end"}
        option = {"on": "using", "if": [f"weapon.shoots.{lot.kind}"], "targets": {"who": "self"}, "do": [load]}
        yield lot.name, option | {"text": f"They are shot in place of its usual {lot.kind}."}


@rule.on(DESCRIBE)
def describe(table: Table, described: Described) -> None:
    blow, facts = described
    if isinstance(blow, Blow) and (kind := _kind_for(blow.weapon)):
        facts[f"weapon.shoots.{kind}"] = True


@rule.on(ARRANGE, when=counts)
def needs_one(table: Table, assault: Assault) -> None:
    who = assault.who
    if (lot := loaded(who, assault.weapon)) and who[lot.pool] < 1:
        table.forbid(f"{who.name} has no {lot.name} left", rule.name)


@rule.on(DECLARE, order=Phase.FIRST, when=counts)
def loose_one(table: Table, blow: Blow) -> None:
    who = blow.who
    lot = loaded(who, blow.weapon)
    if lot and lot.name != lot.kind and who[lot.pool] < 1 and not table.forced:  # the rest are usual ones
        who.remove(_LOADED + lot.name)
        table.tell(f"{who.name} has no more {lot.name}.", who, secret=who.player is None)
        lot = loaded(who, blow.weapon)
    if lot and not who.lose(lot.pool, 1) and not table.forced:
        raise Void(f"{who.name} has no {lot.name} left.")
    if lot and lot.name != lot.kind:
        enhance(blow, lot.plus, lot.name)
        aligned = [side for word, side in _ALIGNED.items() if word in lot.name.split()]
        qualities = [*counts_as(lot.plus), *aligned, *(metal for metal in _METALS if metal in lot.name)]
        blow.weapon = replace(blow.weapon, qualities=blow.weapon.qualities.union(qualities))


def as_left(who: Creature, line: str) -> str:
    """A line of gear that is leaving its owner, less the shots that it has paid for."""
    if not (found := _found(line)):
        return line
    lot, match = found
    left = int(match["count"]) - who.regain(lot.pool, int(match["count"]))
    return f"{line[: match.start('count')]}{left}{line[match.end('count') :]}"


def loose_in(who: Creature, line: str) -> list[str]:
    """What is left of the ammunition that a weapon's line names, as in `longbow with 20 arrows`."""
    found = _found(line)
    if not found:
        return []
    lot, match = found
    left = int(match["count"]) - who.regain(lot.pool, int(match["count"]))
    return [match[0].replace(match["count"], str(left), 1) + ")" * ("(" in match[0])]


@rule.shows(Section.ATTACKS)
def show(who: Creature) -> Iterator[Figure]:
    for lot in counts(who.stats):
        yield figures.pool(who, lot.pool, lot.name, key=lot.pool)
