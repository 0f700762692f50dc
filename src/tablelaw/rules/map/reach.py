"""How far a creature reaches with each weapon, and how far each shoots."""

import re
from functools import cache
from typing import NamedTuple

from tablelaw.engine.state.stats import Stats, derived
from tablelaw.rules.abilities.language.tags import size_now
from tablelaw.rules.d20.attack.weapons import Weapon, best_melee, weapons
from tablelaw.rules.map.ground import ON_ALL_FOURS
from tablelaw.rules.map.squares import Space
from tablelaw.sheets.sheet import Sheet
from tablelaw.toml_text import shipped

_BY_SIZE = {"fine": 0, "diminutive": 0, "tiny": 0, "large": 10, "huge": 15, "gargantuan": 20, "colossal": 30}
_LONG = _BY_SIZE | {"large": 5, "huge": 10, "gargantuan": 15, "colossal": 20}  # for those that go on all fours
_PRINTED = re.compile(r"range(?: increment)?:? (\d{1,4})|(\d{1,4})[- ]f(?:ee|oo)?t\.? range|rock throwing \((\d{1,4})")


class Reach(NamedTuple):
    far: int
    near: int = 0  # a reach weapon cannot strike within this

    def covers(self, own: Space, other: Space) -> bool:
        return own.reaches(other, self.far) and not (self.near and own.feet_to(other) <= self.near)


def _has_words(name: str, words: str) -> bool:
    """In any order, since tables write `crossbow, heavy`."""
    return {word.removesuffix("s") for word in re.findall(r"[a-z]+", name.lower())}.issuperset(
        word.removesuffix("s") for word in re.findall(r"[a-z]+", words.lower())
    )


@cache
def _listed(game: str, table: str, name: str) -> int:
    """The figure of the entry that has most of a weapon's name."""
    entries: dict[str, int] = shipped("d20/reach")[game][table]
    return entries.get(max((words for words in entries if _has_words(name, words)), key=len, default=""), 0)


def _grown(stats: Stats) -> int:
    """What a change of size has added to its reach."""
    sheet, size = stats.sheet, size_now(stats)
    if size == sheet.size:
        return 0
    before = _LONG if sheet.type == "animal" else _BY_SIZE
    return (_LONG if ON_ALL_FOURS in stats.flags else before).get(size, 5) - before.get(sheet.size, 5)


def _own_reach(sheet: Sheet) -> int:
    usual = 0 if "swarm" in sheet.subtypes else _BY_SIZE.get(sheet.size, 5)
    return usual if sheet.reach is None else sheet.reach


def natural_reach(stats: Stats) -> int:
    return max(0, _own_reach(stats.sheet) + _grown(stats)) + stats["reach"]


def reach_of(stats: Stats, weapon: Weapon) -> Reach:
    sheet, attack, more = stats.sheet, weapon.attack, stats["reach"]
    natural, usual, grown = natural_reach(stats) - more, _BY_SIZE.get(size_now(stats), 5), _grown(stats)
    printed = next((feet for name, feet in sheet.reach_with.items() if _has_words(weapon.name, name)), 0)
    marked = "reach" in (*attack.properties, *attack.riders)
    times = 0 if attack.grip == "natural" else _listed(sheet.game, "times", weapon.name) or 2 * marked
    if not times:
        return Reach((printed + grown if printed else natural) + more)
    if not printed and natural > usual:  # a block may print only the longer one
        printed = natural - grown
    far = max(5, printed + grown * times if printed else natural * times)
    return Reach(far + more, far // 10 * 5 if times == 2 else 0)


@derived
def utmost_reach(stats: Stats) -> int:
    """No weapon of its reaches farther. It spares working out the weapons of everyone on the map."""
    longest = max(3 * max(5, natural_reach(stats)), *stats.sheet.reach_with.values(), 0)
    return longest + max(0, stats["reach"]) + max(0, 3 * _grown(stats))


@derived
def threats_of(stats: Stats) -> list[tuple[Weapon, Reach]]:
    """What it threatens with, the best first: the weapons of its best one's routine."""
    best = best_melee(stats)
    if best is None or not stats.flags.isdisjoint(("down", "no-actions", "no-attacks")):
        return []
    ready = [each for each in weapons(stats) if each.held and each.bonuses and not each.ranged]
    ready = [each for each in ready if each.attack.routine == best.attack.routine and not _lashes(stats, each)]
    return [(each, reach_of(stats, each)) for each in sorted(ready, key=lambda each: -each.bonuses[0])]


def _lashes(stats: Stats, weapon: Weapon) -> bool:
    return weapon.made and _listed(stats.sheet.game, "times", weapon.name) > 2


def increment_of(stats: Stats, weapon: Weapon) -> int:
    """In feet, or 0 if nothing says."""
    sheet, name = stats.sheet, weapon.name.lower()
    said = [name, *weapon.attack.riders, *(sheet.special if "rock" in name or "boulder" in name else ())]
    if found := _PRINTED.search(" ".join(said).lower()):
        return int(found[found.lastindex or 0])
    stated = next((feet for words, feet in sheet.reach_with.items() if _has_words(name, words)), 0)
    return stated if stated and weapon.attack.grip != "thrown" else _listed(sheet.game, "increments", name)


def is_thrown(power: str) -> bool:
    """A bomb or a flask has range increments, as other powers that need an attack roll do not."""
    return power.lower().endswith(("bomb", "(item)"))


def most_increments(weapon: Weapon) -> int:
    return 5 if weapon.attack.grip == "thrown" else 10
