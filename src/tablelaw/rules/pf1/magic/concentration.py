"""A caster who is hindered needs a concentration check, d20 + caster level + key modifier, or loses the spell.

The DC is the spell's level and: 10 + the damage, when hit while casting; 10 + half of any damage that goes on each
round; 10 + the grappler's CMB; or 15 when entangled. Casting defensively provokes nobody, and its DC is 15 + twice the
spell's level.
"""

from collections.abc import Iterator

from tablelaw.engine.narration import veil
from tablelaw.engine.rolls import Roll, attempt
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import HARMED, Harm
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.d20.magic.casting import KEEPS_SPELL, Effort
from tablelaw.rules.d20.magic.repertoire.casters import is_caster
from tablelaw.rules.d20.scores import D20

rule = Rule(
    "concentration",
    __doc__,
    only_with=["casting"],
    rulings=[
        "Each hindrance has a check of its own. Against a spell that holds the caster, the DC starts from the spell's.",
        "Where no grappler is known, as after `effect NAME grappled`, the GM is reminded of the check.",
    ],
)
rule.fills(FLAGS, {"disrupted": "from a spell or a power: casting needs a concentration check against its DC"})
_ONGOING = "ongoing damage"


@rule.on(HARMED, when=lambda stats: stats.effects and is_caster(stats))
def note_ongoing_damage(table: Table, harm: Harm) -> None:
    who, origin = harm.who, harm.origin
    if origin and table.world.fight:
        causes = [each.origin.name for each in who.effects if each.origin and each.triggers]
        if origin.name in (*causes, *who.stats.conditions):
            who.used[_ONGOING] = who.used.get(_ONGOING, 0) + harm.dealt


def _grip(table: Table, who: Creature) -> int | None:
    """What a grapple's DC starts from."""
    creatures = table.world.creatures
    for effect in [each for each in who.effects if {"grappled", "pinned"} & {each.name, *each.conditions}]:
        origin = effect.origin
        if origin and origin.kind == "spell":
            return int(origin.values["dc"])
        other = creatures.get(effect.against) or creatures.get(origin.who if origin else "")
        if other and other is not who:
            return 10 + other.stats["cmb.grapple"]
    table.tell(f"For the GM to apply: {who.name}'s concentration check in a grapple.", who, secret=True)
    return None


def _hindrances(table: Table, effort: Effort) -> Iterator[tuple[str, int]]:
    """Each cause, and its DC less the spell's level."""
    who = effort.who
    if effort.defensive:
        yield "defensive", 15 + effort.level
    if effort.damage:
        yield "injured", 10 + effort.damage
    if not effort.beginning:
        return
    if ongoing := who.used.get(_ONGOING):
        yield _ONGOING, 10 + ongoing // 2
    if who.has("grappled") and (dc := _grip(table, who)) is not None:
        yield "grappled", dc
    if who.has("entangled"):
        yield "entangled", 15
    for effect in who.effects:
        if "disrupted" in effect.conditions and effect.origin:
            yield "disrupted", int(effect.origin.values.get("dc", 10))


@rule.owns(KEEPS_SPELL)
def concentrates(table: Table, effort: Effort) -> bool:
    who = effort.who
    for cause, base in _hindrances(table, effort):
        dc = base + effort.level
        roll = Roll(who, "caster", "check", D20, effort.bonus, dc, open_goal=cause not in ("grappled", "disrupted"))
        for part in who.stats.parts(f"concentration.{cause.replace(' ', '-')}"):
            roll.add(part.value, part.source)
        if table.listening:
            terms = f"{cause}, DC {dc}" if roll.open_goal else cause  # the other DCs are a foe's
            roll.title = f"{who.name}'s concentration check{veil(who, f' ({terms})')}"
        if not attempt(table, roll):
            return False
    return True
