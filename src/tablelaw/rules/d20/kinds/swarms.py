"""A swarm is not affected by what picks its targets, and takes half as much again from an area.

In Pathfinder a swarm of Tiny creatures takes half from slashing and piercing weapons, and one of smaller creatures
nothing from any weapon. In Starfinder no attack on one creature harms it. It breaks up at 0 HP.
"""

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats, flagged
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import tags_of
from tablelaw.rules.abilities.outcomes import AIMED
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.harm import MITIGATE, Harm
from tablelaw.rules.core.immunities import immunities
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.d20.kinds.aimed import done_to_another
from tablelaw.sheets.sheet import PHYSICAL

rule = Rule(
    "swarms",
    __doc__,
    only_with=["traits"],
    rulings=[
        "A swarm with an Intelligence of 3 or more has a hive mind, which mind-affecting effects can pick.",
        "A ray picks its target. A weapon's added energy damage harms a Pathfinder swarm in full.",
        "The `damage` command's damage is not an area's.",
    ],
)
_FLAGS = {
    "vulnerable to areas": "takes half as much again from a burst, a cone or an aura",
    "vulnerable to lines": "takes half as much again from a line",
    "halves single attacks": "takes half from an attack on one creature",
    **{f"halves {kind}": f"takes half from {kind} weapons" for kind in PHYSICAL},
}
rule.fills(FLAGS, _FLAGS)
rule.declares(flags=list(_FLAGS))
_WEAPON_SHAPES = {"blast": "cone", "explode": "burst", "line": "line", "automatic": "line"}


@rule.on(AIMED, order=Phase.EARLY, when=lambda stats: "targeted effects" in immunities(stats))
def too_many_to_pick(table: Table, scene: Scene) -> None:
    stats, origin = scene.target.stats, scene.origin
    hive_mind = "mind-affecting" in origin.descriptors and "thinking" in tags_of(stats) and stats["int"] > 2
    if not origin.shape and not hive_mind and done_to_another(scene):
        scene.resisted = True


def _shape(harm: Harm) -> str:
    of_weapon = next((shape for word, shape in _WEAPON_SHAPES.items() if word in harm.qualities), "")
    return (harm.origin and harm.origin.shape) or of_weapon


def _is_a_crowd(stats: Stats) -> bool:
    return flagged(*_FLAGS)(stats) or "single attacks" in immunities(stats)


@rule.on(MITIGATE, order=Phase.EARLIER, when=_is_a_crowd)
def spread_thin(table: Table, harm: Harm) -> None:
    who, shape, kinds = harm.who, _shape(harm), harm.qualities.intersection(PHYSICAL)
    single = harm.source is not None and not shape
    if shape and who.has("vulnerable to lines" if shape == "line" else "vulnerable to areas"):
        _scale(table, harm, 3, "half as much again from an area")
    elif single and "single attacks" in immunities(who.stats):
        _scale(table, harm, 0, "a single attack does nothing to it")
    elif single and who.has("halves single attacks"):
        _scale(table, harm, 1, "half from a single attack")
    elif harm.physical > 0 and kinds and all(who.has(f"halves {kind}") for kind in kinds):
        harm.physical //= 2
        if table.listening:
            harm.notes += (f"half from a {' or '.join(sorted(kinds))} weapon",)


def _scale(table: Table, harm: Harm, halves: int, note: str) -> None:
    harm.physical = harm.physical * halves // 2
    harm.energy = harm.energy and {kind: amount * halves // 2 for kind, amount in harm.energy.items()}
    harm.direct = harm.direct if halves else 0
    if table.listening:
        harm.notes += (note,)
