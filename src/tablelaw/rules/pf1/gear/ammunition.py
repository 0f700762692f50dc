"""Where a sheet's gear counts its arrows, bolts or bullets, each shot uses one up, and with none left there is no shot.

Where it does not, there are always enough.
"""

import re
from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.creature import Creature
from tablelaw.engine.figures import Figure
from tablelaw.engine.phases import Phase, Section
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats, Sum, derived
from tablelaw.engine.table import Table, Void
from tablelaw.rules.d20.attack.attacks import WIELD, Assault
from tablelaw.rules.d20.attack.blow import DECLARE, Blow
from tablelaw.rules.d20.attack.weapons import Weapon

rule = Rule(
    "ammunition",
    __doc__,
    only_with=["attacks"],
    rulings=["All arrows are counted together, whatever they are made of. The GM gives back those that are recovered."],
)
_KIND = r"(arrow|bolt|bullet)s"
_COUNTED = (
    re.compile(rf"(?<![+\d])(?P<count>\d{{1,4}}) (?:[+\w]+ ){{0,4}}?{_KIND}\b", re.IGNORECASE),
    re.compile(rf"\b{_KIND} ?(?:\(x?|x ?)(?P<count>\d{{1,4}})\b", re.IGNORECASE),
)
_SHOOTS = {"crossbow": "bolts", "bow": "arrows", "sling": "bullets"}


def _found(line: str) -> tuple[str, re.Match[str]] | None:
    match = next(filter(None, (pattern.search(line) for pattern in _COUNTED)), None)
    return match and (next(group.lower() for group in match.groups() if group.isalpha()) + "s", match)


@derived
def _counts(stats: Stats) -> dict[str, int]:
    counts: dict[str, int] = {}
    for kind, match in filter(None, map(_found, stats.sheet.gear)):
        counts[kind] = counts.get(kind, 0) + int(match["count"])
    return counts


def counts(stats: Stats) -> dict[str, int]:
    return _counts(stats.base)


@rule.derives("ammunition")
def carried(stats: Stats, total: Sum) -> None:
    total.add(counts(stats).get(total.detail, 0), "in its gear")


def _shot(who: Creature, weapon: Weapon) -> str:
    """The kind that a weapon uses, if that is counted."""
    kind = next((kind for word, kind in _SHOOTS.items() if word in weapon.name.lower()), "")
    return kind if weapon.ranged and not weapon.origin and kind in counts(who.stats) else ""


@rule.on(WIELD, when=counts)
def needs_one(table: Table, assault: Assault) -> None:
    who = assault.who
    if (kind := _shot(who, assault.weapon)) and who[f"ammunition.{kind}"] < 1:
        table.forbid(f"{who.name} has no {kind} left", rule.name)


@rule.on(DECLARE, order=Phase.FIRST, when=counts)
def loose_one(table: Table, blow: Blow) -> None:
    if (kind := _shot(blow.who, blow.weapon)) and not blow.who.lose(f"ammunition.{kind}", 1) and not table.forced:
        raise Void(f"{blow.who.name} has no {kind} left.")


def as_left(who: Creature, line: str) -> str:
    """A line of gear that is leaving its owner, less the shots that it has paid for."""
    if not (found := _found(line)):
        return line
    kind, match = found
    left = int(match["count"]) - who.regain(f"ammunition.{kind}", int(match["count"]))
    return f"{line[: match.start('count')]}{left}{line[match.end('count') :]}"


def loose_in(who: Creature, line: str) -> list[str]:
    """What is left of the ammunition that a weapon's line names, as in `longbow with 20 arrows`."""
    found = _found(line)
    return [as_left(who, found[1][0])] if found else []


@rule.shows(Section.ATTACKS)
def show(who: Creature) -> Iterator[Figure]:
    for kind in counts(who.stats):
        yield figures.pool(who, f"ammunition.{kind}", kind, key=f"ammunition.{kind}")
