"""A line of gear that names a flask, a bag or a pearl brings the ability called `NAME (item)`, which `use` sets off.

What is thrown is used up. The first one named is the target, and the rest are splashed.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.abilities.costs import pool_of
from tablelaw.rules.abilities.language.fields import Amount, Do
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.powers import ABILITIES, GRANTS, Entry
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.verbs.amounts import DamageType
from tablelaw.rules.d20.kinds.traits import SPLASH

rule = Rule(
    "kit",
    __doc__,
    only_with=["attacks", "uses"],
    rulings=[
        "A flask that misses harms nobody, unless the GM says where it lands.",
        "A pearl of power whose line states no level is of level 1.",
    ],
)
_BURST = "burst flask"  # on the thrower, for the targets that follow
_LINE = re.compile(
    r"(?:(?P<before>\d{1,3}) )?(?:(?:flask|vial)s? of )?(?P<name>[a-z' ]+?)(?: (?:flask|vial)s?)?"
    r"(?:,? \(?(?P<grade>[1-9])(?:st|nd|rd|th)(?:[- ]level)?(?: spell)?\)?)?"
    r"(?: ?(?:\(x?|x)(?P<after>\d{1,3})(?: (?:flask|vial)s?)?\)?)?(?: #\d+)?"
)


class Supply(NamedTuple):
    name: str
    like: str
    carried: int
    grade: int


def _supply(rules: Ruleset, line: str) -> Supply | None:
    if not (found := _LINE.fullmatch(line.lower().replace("’", "'").strip())):
        return None
    for name in (found["name"], re.sub(r"s( of |$)", r"\1", found["name"], count=1)):
        if f"{name} (item)" in rules[ABILITIES]:
            title = f"{name} (level {found['grade']})" if found["grade"] else name
            return Supply(
                title, f"{name} (item)", int(found["before"] or found["after"] or 1), int(found["grade"] or 1)
            )
    return None


@rule.defines(GRANTS, "kit")
def of_its_gear(stats: Stats) -> Iterator[tuple[str, Entry]]:
    counts: dict[str, int] = {}
    for each in filter(None, (_supply(stats.rules, line) for line in stats.sheet.gear)):
        counts[each.name] = counts.get(each.name, 0) + each.carried
        entry: Entry = {"like": each.like, "values": {"carried": counts[each.name], "grade": each.grade}}
        if "at" in stats.rules[ABILITIES][each.like].values:  # a pearl, whose choices are the spells that are prepared
            prepared = [
                spell for within in stats.sheet.spell_lists if within.kind == "prepared" for spell in within.spells
            ]
            entry["choices"] = list(dict.fromkeys(spell.name for spell in prepared if spell.level == each.grade))
        yield each.name, entry


@rule.defines(VERBS, "flask")
class Flask(Outcome, frozen=True):
    """A ranged touch at the first target. If it hits, each of the others takes 1."""

    flask: Amount
    type: DamageType = "fire"
    hit: Do = ()  # what else a direct hit does
    harms: tuple[str, ...] = ()  # clauses about whom it can hurt

    def befall(self, scene: Scene, who: Creature) -> None:
        harmed, thrower = scene.holds(self.harms), scene.who
        if scene.facts.get("first", True):
            thrower.remove(_BURST)
            scene.origin = replace(scene.origin, descriptors=(*scene.origin.descriptors, SPLASH))
            burst = {"apply": _BURST, "to": "self", "quiet": True, "silent": True, "for": "1r"}
            direct = [{"damage": self.flask, "type": self.type}, *self.hit] if harmed else []
            play(scene, who, ({"attack": "ranged", "hit": [*direct, burst]},))
        elif harmed and thrower.bears(_BURST):
            play(scene, who, ({"damage": 1, "type": self.type},))


def less_the_used(who: Creature, line: str) -> str:
    """A line of gear that is leaving its owner, less what has been thrown."""
    rules = who.stats.rules
    supply = _supply(rules, line) if rules.has(rule.name) else None
    if not supply or not (used := who.regain(pool_of(supply.name), supply.carried)):
        return line
    lasts = rules[ABILITIES].stated(supply.like).get("cost", {}).get("per") == "rest"
    return line if lasts else f"{supply.name} ({supply.carried - used})"
