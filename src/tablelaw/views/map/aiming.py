"""What a creature has that can be aimed at a square."""

from collections.abc import Iterator
from typing import NamedTuple

from tablelaw.engine.state.creature import Creature
from tablelaw.rules.abilities.using import usable_cues
from tablelaw.rules.d20.attack.attacks import SPREAD
from tablelaw.rules.d20.attack.weapons import by_name
from tablelaw.rules.d20.magic.commands import castable
from tablelaw.rules.d20.magic.spellbook import look_up


class Aimed(NamedTuple):
    name: str
    command: str
    field: str  # the one that takes its name


def areas_of(who: Creature) -> Iterator[Aimed]:
    rules = who.stats.rules
    if "cast" not in rules.commands:  # in a game without spells, the map only shows where everyone stands
        return
    for name in castable(who):
        if (spell := look_up(who.stats, name)) and spell.shape not in ("", "aura"):
            yield Aimed(name, "cast", "spell")
    for name, cue in usable_cues(who).items():
        if cue.ability.targets.shape not in ("", "aura"):
            yield Aimed(name, "use", "ability")
    for name, weapon in by_name(who.stats).items():
        if rules[SPREAD](who, weapon):
            yield Aimed(name, "attack", "weapon")
