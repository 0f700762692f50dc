"""The incorporeal take nothing from mundane weapons, and half from magic ones, spells and supernatural powers.

Force, channeled energy, ghost touch weapons and their own kind harm them in full. A spell or a power that deals no
damage works on them half the time. Their own attacks need only touch, though armor of force counts against them.
"""

from tablelaw.engine.abilities import Origin
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.outcomes import AIMED, spared
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.harm import MITIGATE, Harm
from tablelaw.rules.core.immunities import IMMUNE
from tablelaw.rules.d20.attack.blow import DECLARE, Blow
from tablelaw.rules.d20.kinds.aimed import done_to_another
from tablelaw.rules.d20.scores import D100

rule = Rule(
    "incorporeal",
    __doc__,
    only_with=["traits", "resistance"],
    rulings=[
        "A power of no stated kind is taken for supernatural.",
        "Of the `damage` command's energies, acid, cold, electricity, fire and sonic are halved.",
    ],
)
_INCORPOREAL = {
    "text": "Has no body. Takes half from magic, and nothing from mundane weapons.",
    "flags": ["no-maneuvers", f"{IMMUNE}maneuvers", f"{IMMUNE}grappled", f"{IMMUNE}pinned"],
}
rule.fills(CONDITIONS, {"incorporeal": _INCORPOREAL})
_ELEMENTS = ("acid", "cold", "electricity", "fire", "sonic")


def _reaches_it(source: Creature | None, origin: Origin | None) -> bool:
    if origin and ("force" in origin.descriptors or origin.name.startswith("channel ")):
        return True
    return source is not None and source.has("incorporeal")


@rule.on(MITIGATE, order=Phase.EARLIER, when=flagged("incorporeal"))
def pass_through(table: Table, harm: Harm) -> None:
    origin, energy, notes = harm.origin, harm.energy or {}, []
    if "ghost touch" in harm.qualities or _reaches_it(harm.source, origin):
        return
    magic = "magic" in harm.qualities or (origin is not None and origin.kind != "ex")
    if harm.physical > 0:
        harm.physical, harm.direct = (harm.physical // 2, harm.direct) if magic else (0, 0)
        notes.append("halved, being incorporeal" if magic else "a mundane weapon passes through it")
    for kind in [kind for kind in energy if kind in _ELEMENTS or (origin and kind != "force")]:
        energy[kind] = 0 if origin and not magic else energy[kind] // 2
        notes.append(f"{kind} {'passes through it' if origin and not magic else 'halved, being incorporeal'}".strip())
    if table.listening:
        harm.notes += tuple(notes)


@rule.on(AIMED, order=Phase.LATE, when=flagged("incorporeal"))
def half_the_time(table: Table, scene: Scene) -> None:
    done, source, target = done_to_another(scene), scene.source, scene.target
    if scene.resisted or not done or done & {"damage", "heal"} or _reaches_it(source, scene.origin) or spared(scene):
        return
    if scene.origin.kind == "ex" or table.roll(D100, "miss", source) <= 50:
        scene.resisted = True
    if table.listening and scene.origin.kind != "ex":
        table.tell(f"The 50% chance that {scene.origin.name} passes through {target.name}: {table.shown()}", target)


@rule.on(DECLARE, order=Phase.EARLY, when=flagged("incorporeal"))
def reach_through_armor(table: Table, blow: Blow) -> None:
    """A magic weapon that it wields is solid enough to hit with, and so meets armor."""
    if not blow.weapon.attack.enhancement and not blow.weapon.spell and not blow.maneuver:
        blow.touch = True
