"""A spell's modifiers and conditions last as long as it does. Casting it again starts its time anew.

Effects with numbers are applied, and the rest is a named effect for the GM to narrate.
"""

from typing import Any

from msgspec import to_builtins

from tablelaw.engine.abilities import Outcomes
from tablelaw.engine.rolls import BEFORE_ROLL, Roll
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import NUMBERS, TAGS
from tablelaw.rules.abilities.lasting import EFFECTS
from tablelaw.rules.abilities.scene import RELATIONS
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.d20.attack.blow import DECLARE, Blow
from tablelaw.rules.d20.magic.each_target import LINGERS, outcomes_of
from tablelaw.rules.d20.magic.spellbook import Spell
from tablelaw.toml_text import CONTENT

rule = Rule(
    "spell-effects",
    __doc__,
    only_with=["spells", "conditions"],
    rulings=[
        "Damage that repeats is dealt at once, and then at the start of each of the target's turns.",
        "A spell that allows a new save each round has it at the end of the target's turn.",
    ],
)
rule.fills(EFFECTS, CONTENT / "d20/spell-effects.toml")
rule.fills(
    FLAGS,
    {
        "no-spells": "cannot cast spells",
        "no-disarm": "cannot be disarmed",
        "ignores-concealment": "its attacks have no miss chance",
        "ends-on-attack": "from a spell: it ends once its bearer has attacked",
        "gaze-locked": "from a spell: all but the caster are concealed from it",
    },
)
rule.defines(NUMBERS, "usual_speed")(lambda who: who.stats.base["speed"])
rule.defines(RELATIONS, "kin")(lambda table, who, other: who.sheet.type == other.sheet.type)
rule.fills(TAGS, {"kin": "it is of the same type"})


def spells_on(who: Creature) -> list[Effect]:
    """One effect for each spell."""
    return [
        each for each in who.effects if each.origin and each.origin.kind == "spell" and each.name == each.origin.name
    ]


def repeating(spell: Spell) -> dict[str, Any]:
    return {"on": ["turn-start"], "do": [{"damage": spell.damage, "type": spell.type, "nonlethal": spell.nonlethal}]}


def struggling(spell: Spell) -> dict[str, Any]:
    return {"on": ["turn-end"], "do": [{"save": spell.save or "will", "success": [{"end": True}]}]}


def following_up(spell: Spell, sequel: Spell) -> dict[str, Any]:
    """The bearer of a harmless spell aims its follow-up at another. A harmful one's is the caster's, at the bearer."""
    do = outcomes_of(sequel, _passing(sequel, sequel.do))
    targets = {"who": "others" if spell.harmless else "mark"}
    return {"on": ["use"], "cost": {"action": sequel.action}, "targets": targets, "do": do}


def _passing(spell: Spell, do: Outcomes) -> Outcomes:
    """What a spell does when it leaves no effect of its own name."""
    lasting = {"for": spell.span} if spell.span else {}
    return (*[{"gm": spell.note}] * bool(spell.note), *({"apply": name} | lasting for name in spell.conditions), *do)


@rule.owns(LINGERS)
def lingers(name: str, spell: Spell, do: Outcomes) -> Outcomes:
    ended = ({"remove": spell.removes},) * bool(spell.removes)
    more: list[dict[str, Any]] = [{"temp_hp": spell.temp_hp}] * bool(spell.temp_hp)
    if spell.repeats and spell.damage:
        again = {"times": spell.repeats, "triggers": [repeating(spell)]}
        more = [*more, {"apply": f"{name} again", "quiet": True, "stacks": "add", **again}]
    if spell.follow_up:
        held = {
            "apply": f"{name} follow-up",
            "quiet": True,
            "stacks": "add",
            "ends": ["link"],
            "times": spell.follow_ups,
        }
        held |= {"to": "target" if spell.harmless else "self", "triggers": [following_up(spell, spell.follow_up)]}
        more = [*more, held]
    if not (spell.lasts or spell.modifiers or spell.flags or spell.immune or spell.triggers or spell.save_ends):
        return ended + _passing(spell, (*more, *do))
    keys = {
        "for": spell.span,
        "ends": [
            *spell.ends,
            *["attacks"] * ("ends-on-attack" in spell.flags),
            *["next-turn-end"] * bool(spell.once and spell.duration),
        ],
        "modifiers": spell.modifiers,
        "flags": spell.flags,
        "immune": spell.immune,
        "once": spell.once,
        "note": spell.note,
        "conditions": spell.conditions,
        "counts": spell.counts,
        "triggers": [*to_builtins(spell.triggers), *[struggling(spell)] * spell.save_ends],
        "with": (*more, *do),
    }
    return (
        *ended,
        {"apply": name, "mark": "self", "stacks": "anew"} | {key: each for key, each in keys.items() if each},
    )


@rule.on(BEFORE_ROLL, order=Phase.FIRST, when=flagged("ignores-concealment"))
def see_truly(table: Table, roll: Roll) -> None:
    if isinstance(roll, Blow):
        roll.miss_chance = 0


@rule.on(DECLARE, when=flagged("gaze-locked"))
def look_only_at_the_caster(table: Table, blow: Blow) -> None:
    if any("gaze-locked" in effect.conditions and effect.against != blow.target.id for effect in blow.who.effects):
        blow.miss_chance = max(blow.miss_chance, 20)
