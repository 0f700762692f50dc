"""Class features that change a spell: spell combat and recall, a healer's blessing, and long summonings."""

import re

from msgspec.structs import replace

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import Do, Number
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.d20.magic.casting import PAID, PLAN, Plan
from tablelaw.rules.d20.magic.repertoire.lists import listings
from tablelaw.rules.d20.magic.spellbook import Spell
from tablelaw.rules.pf1.magic.altered import Stated, rewritten

rule = Rule(
    "feature-spells",
    __doc__,
    only_with=["class-features", "casting"],
    rulings=[
        "Spell recall brings back a slot, and with it the first prepared spell of that level that is spent.",
        "Intense spells adds to the first missile or ray. Where a spell deals damage again and again, the GM adds it.",
    ],
)
_DICE = re.compile(r"(\{[^{}]+\}|\d+)d\d+")
rule.fills(
    FLAGS,
    {
        "free-spell": "its next standard-action spell takes no action",
        "quick-metamagic": "metamagic does not slow its next spell",
        "intense": "its evocations deal half its wizard level more",
        "draconic": "its spells of its dragon's energy deal 1 more for each die",
        "unprotected": "it has lent its domain's resistance bonus",
    },
)


@rule.on(PLAN, order=Phase.LAST, when=lambda stats: not stats.flags.isdisjoint(("free-spell", "quick-metamagic")))
def hasten(table: Table, plan: Plan) -> None:
    if plan.source != "spell" or plan.time:
        return
    if plan.who.has("quick-metamagic") and plan.feats and plan.action == "full":
        plan.action = plan.spell.action
    if plan.who.has("free-spell") and plan.action == "standard":
        plan.action = "none"


@rule.on(PAID, when=lambda stats: not stats.flags.isdisjoint(("free-spell", "quick-metamagic")))
def use_up_haste(table: Table, plan: Plan) -> None:
    spent = {*["free-spell"] * (plan.action == "none"), *["quick-metamagic"] * bool(plan.feats)}
    plan.who.drop(lambda effect: not spent.isdisjoint(effect.conditions))


@rule.on(PLAN, order=Phase.EARLY, when=lambda stats: stats.sheet.classes)
def strengthen(table: Table, plan: Plan) -> None:
    spell, classes, had = plan.spell, plan.who.sheet.classes, powers(plan.who.stats)
    if spell.summons and plan.source == "power" and "summoner" in classes and plan.name.startswith("summon monster"):
        plan.spell, plan.time, plan.action = replace(spell, duration="{cl}m"), "", "standard"
    elif spell.summons and plan.source == "spell" and "summoner's charm" in had and spell.duration == "{cl}r":
        plan.spell = replace(spell, duration=f"{{cl + {max(1, classes.get('wizard', 0) // 2)}}}r")
    elif "healer's blessing" in had and plan.source == "spell" and spell.healing and "cure " in plan.name:
        living = not any(each.has("unliving") for each in plan.targets)
        plan.spell = replace(spell, healing=f"({spell.healing})*3/2") if living and not plan.aim.meta else spell


@rule.on(PLAN, order=Phase.LAST, when=lambda stats: "draconic" in stats.flags)
def add_one_to_each_die(table: Table, plan: Plan) -> None:
    spell, arcana = plan.spell, powers(plan.who.stats).get("draconic arcana")
    if plan.source != "spell" or not arcana or arcana.values.get("type") not in spell.descriptors:
        return

    def stronger(dice: str) -> str:
        return _DICE.sub(r"\g<0>+\1", dice)

    def outcome(stated: Stated) -> Stated:
        return stated | {"damage": stronger(str(stated["damage"]))} if "damage" in stated else stated

    do, at_once = rewritten((spell.do, spell.at_once), outcome)
    plan.spell = replace(spell, damage=stronger(spell.damage), do=do, at_once=at_once)


def _intensity(plan: Plan) -> int:
    spell = plan.spell
    harms = spell.damage or "'damage'" in str((spell.do, spell.at_once))
    evokes = plan.source == "spell" and spell.school == "evocation" and harms
    return max(1, plan.who.sheet.classes.get("wizard", 0) // 2) if evokes else 0


def _harms_once(spell: Spell) -> bool:
    return bool(spell.damage and not spell.again)


@rule.on(PLAN, order=Phase.LAST, when=lambda stats: "intense" in stats.flags)
def intensify(table: Table, plan: Plan) -> None:
    spell = plan.spell
    if not ((more := _intensity(plan)) and _harms_once(spell)):
        return
    if {"empower", "maximize"}.isdisjoint(plan.feats) and (spell.attack or not spell.bolts):
        plan.spell = replace(spell, damage=f"{spell.damage}+{f'{{{more}*first}}' if spell.bolts else more}")
    else:  # apart from the dice, so that neither a feat nor the number of missiles multiplies it
        once = {"one_bolt": [{"damage": more, "type": spell.type}], "if": ["first"] * bool(spell.bolts)}
        plan.spell = replace(spell, at_once=(once, *spell.at_once))


@rule.defines(VERBS, "one_bolt")
class OneBolt(Outcome, frozen=True):
    """Outcomes that count once, however many missiles strike the target."""

    one_bolt: Do

    def befall(self, scene: Scene, who: Creature) -> None:
        play(replace(scene, bolts=1), who, self.one_bolt)


@rule.on(PAID, when=lambda stats: "intense" in stats.flags)
def remind_of_intensity(table: Table, plan: Plan) -> None:
    who = plan.who
    if (more := _intensity(plan)) and not _harms_once(plan.spell):
        table.tell(
            f"For the GM to apply: intense spells adds {more} damage, once.",
            who,
            secret=who.player is None,
            kind="books",
        )


@rule.defines(VERBS, "recall")
class Recall(Outcome, frozen=True):
    """A spent slot of this level comes back, with the prepared spell that `--at` names."""

    recall: Number

    def befall(self, scene: Scene, who: Creature) -> None:
        level = scene.number(self.recall)
        listed = [each for each in listings(who.stats.base) if each.pool and each.spell.level == level]
        named = [each for each in listed if each.spell.name == scene.origin.values.get("at")]
        if named and all(who[each.pool] >= who.stats[each.pool] for each in named):
            scene.table.forbid(f"{who.name} has not cast {named[0].spell.name}", rule.name)
        prepared = [each.pool for each in named or listed]
        regained = [any(who.regain(pool, 1) for pool in pools) for pools in (prepared, [f"slot.{level}"])]
        if not any(regained):
            scene.table.forbid(f"{who.name} has spent no spell of level {level}", rule.name)
        scene.table.tell(f"{who.name} has a spell of level {level} back.", who, secret=who.player is None)
