"""A spell that has been cast takes effect: on those whom it can reach, on a place, or in its caster's hands."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tablelaw.engine.abilities import Ability, Outcomes
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.outcomes import play, spared, tell_the_gm, unleash
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.triggers import GiveAway, heard
from tablelaw.rules.d20.magic.charges import holding
from tablelaw.rules.d20.magic.each_target import Casting, as_cast, is_friendly


def take_effect(table: Table, casting: Casting, keys: Sequence[str]) -> None:
    who, spell, creatures = table.creature(casting.who), casting.spell, table.world.creatures
    scene, ability = Scene(table, who, who, casting.origin), holding(casting, as_cast(table.rules, casting))
    targets = [creatures[key] for key in keys if key in creatures]
    if spell.played == "text" or (spell.played == "partly" and not spell.note):
        tell_the_gm(scene, f"{'the effect' if spell.played == 'text' else 'the rest'} of {casting.name}")
    if spell.again:
        ability = _keep_in_hand(scene, casting, ability, bool(targets))
    elif not keys and spell.lasts:  # it lies on a place or a thing, and its caster keeps its time
        play(scene, who, ({"apply": casting.name, "for": spell.span, "note": spell.note},))
    if targets and spell.hit_dice:
        targets = _fewest_first(scene, ability, targets, spell.hit_dice)
    if targets:
        unleash(scene, ability, targets)
        if "attacks" in heard(who.stats) and not all(is_friendly(spell, who, each) for each in targets):
            table.then(GiveAway(who.id))


def _fewest_first(scene: Scene, ability: Ability, targets: list[Creature], hit_dice: str) -> list[Creature]:
    """Those who are proof against it, or dead, use up none of its hit dice."""
    table, who, dice = scene.table, scene.who, scene.dice(hit_dice)
    left = int(table.roll(dice, "damage", who)) if dice.count else dice.maximum
    if table.listening and dice.count:
        table.tell(f"Hit dice for {scene.origin.name}: {table.shown()}", who, secret=who.player is None)
    reached = []
    for target in sorted(dict.fromkeys(targets), key=lambda each: each.stats["level"]):
        proof = target.has("dead") or spared(replace(scene, target=target), ability.targets.if_)
        cost = 0 if proof else target.stats["level"]
        if cost <= left:
            left -= cost
            reached.append(target)
        else:
            table.tell(f"{target.name} is not affected by {scene.origin.name}.", target, who, kind="fate")
    return reached


def can_repeat(who: Creature, name: str) -> bool:
    return any("use" in trigger.on for each in who.effects if each.name == name for trigger in each.triggers)


def _keep_in_hand(scene: Scene, casting: Casting, ability: Ability, used: bool) -> Ability:
    """Leave the caster an effect that can be used, and give what each use does."""
    spell, name = casting.spell, casting.name
    if spell.again == "itself":
        ability = replace(ability, do=_pursuing(name, ability.do))
    action, aimed = "move" if spell.again == "itself" else spell.again, replace(ability.targets, range="")
    again = {"on": ["use"], "cost": {"action": action}, "targets": to_builtins(aimed), "do": ability.do}
    span = " ".join([spell.span] * (1 + ("extend" in casting.feats)))
    kept: dict[str, Any] = {"apply": name, "for": span, "note": spell.note, "triggers": [again]}
    if spell.uses:
        kept["times"] = scene.number(spell.uses) - used
    play(scene, scene.who, (kept,))
    scene.effect = scene.who.effect(name)
    return ability


def _pursuing(name: str, do: Outcomes) -> Outcomes:
    """It strikes its target once a round until it is sent at another. `count.settled` is 1 in the later rounds."""
    if len(do) == 1 and "resist" in do[0]:  # which is tried only once
        return (do[0] | {"then": _pursuing(name, do[0]["then"])},)
    strike = {"nth": 1, "then": do}
    quarry = {
        "apply": f"the quarry of {name}",
        "to": "self",
        "quiet": True,
        "ends": ["parent", "mark:dead"],
        "counts": {"settled": 1},
        "triggers": [{"on": ["turn-start"], "targets": {"who": "mark"}, "do": [strike]}],
    }
    return quarry, strike
