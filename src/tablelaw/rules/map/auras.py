"""When the powers that `near` sets off reach those around them. A value called `when` says which way each works."""

from collections.abc import Callable, Iterator
from functools import partial

from tablelaw.engine.abilities import Ability
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.costs import wants
from tablelaw.rules.abilities.outcomes import spared, unleash
from tablelaw.rules.abilities.triggers import USUAL_FEET, Cue, cues, heard, remind
from tablelaw.rules.map.areas import in_aura
from tablelaw.rules.map.field import Field

Within = Callable[[Ability, Creature, int], bool]  # whether one is within so many feet of a power's owner


def _when(ability: Ability) -> str:
    """`own turn`, `their turn`, `attack`, or nothing for one that also reaches whoever comes near."""
    return str(ability.values.get("when", "their turn" if "gaze" in ability.descriptors else ""))


def _cues(who: Creature, when: str) -> Iterator[Cue]:
    for cue in cues(who) if "near" in heard(who.stats) else ():
        ability = cue.ability
        if "near" in ability.on and ability.do and _when(ability) == when:
            yield cue


def _reach(table: Table, owner: Creature, cue: Cue, others: list[Creature], within: Within) -> None:
    """Each is reached once between two of its turns, and not while it still bears what the power did."""
    wanted, mark, reached = cue.ability.targets, f"near {owner.id}/{cue.name}", []
    for other in others:
        scene = cue.scene(table, owner, other)
        feet = scene.number(wanted.size or wanted.range or USUAL_FEET)
        if other is owner or mark in other.used or not within(cue.ability, other, feet):
            continue
        lasting = any(
            each.origin and (each.origin.who, each.origin.name) == (owner.id, cue.name) for each in other.effects
        )
        due = scene.holds(cue.ability.if_) and not any(wants(scene, cue.name, cue.ability.cost))
        meant = wanted.who != "allies" or other.side == owner.side
        if due and meant and not spared(scene, wanted.if_) and not (lasting and "turn" not in _when(cue.ability)):
            reached.append(other)
    for other in reached:
        other.used[mark] = 1
        table.tell(f"{other.name} is within reach of {owner.name}'s {cue.name}.", other, owner, kind="detail")
    if reached:
        scene = cue.scene(table, owner, owner)
        remind(scene, cue.name, cue.ability)
        unleash(scene, cue.ability, reached)


def reach(table: Table, owner: Creature, others: list[Creature], when: str, within: Within) -> None:
    for cue in _cues(owner, when) if not owner.has("down") else ():
        _reach(table, owner, cue, others, within)


def _on_the_field(field: Field, owner: Creature, ability: Ability, other: Creature, feet: int) -> bool:
    return in_aura(field, owner, other, feet)


def give_off(table: Table, field: Field, owner: Creature, when: str) -> None:
    """Let a creature's own powers reach all who are near."""
    if owner in field.seen:
        reach(table, owner, field.seen, when, partial(_on_the_field, field, owner))


def come_near(table: Table, field: Field, who: Creature, when: str) -> None:
    """Let others' powers reach one creature."""
    for owner in field.seen if who in field.seen else ():
        reach(table, owner, [who], when, partial(_on_the_field, field, owner))
