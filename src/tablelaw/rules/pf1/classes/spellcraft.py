"""Class features that change a spell: spell combat and recall, a healer's blessing, and long summonings."""

from msgspec.structs import replace

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import Number
from tablelaw.rules.abilities.outcomes import VERBS, Outcome
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.d20.magic.casting import PAID, PLAN, Plan
from tablelaw.rules.d20.magic.repertoire.lists import listings

rule = Rule(
    "feature-spells",
    __doc__,
    only_with=["class-features", "casting"],
    rulings=[
        "Spell recall brings back a slot, and with it the first prepared spell of that level that is spent.",
        "The damage that intense spells adds is named for the GM, since it goes to one target of the wizard's choice.",
    ],
)
rule.fills(
    FLAGS,
    {
        "free-spell": "its next standard-action spell takes no action",
        "quick-metamagic": "metamagic does not slow its next spell",
        "intense": "its evocations deal half its wizard level more",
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


@rule.on(PAID, when=lambda stats: "intense" in stats.flags)
def remind_of_intensity(table: Table, plan: Plan) -> None:
    who = plan.who
    if plan.source == "spell" and plan.spell.school == "evocation" and plan.spell.damage:
        more = max(1, who.sheet.classes.get("wizard", 0) // 2)
        table.tell(
            f"For the GM to apply: intense spells adds {more} damage, once.",
            who,
            secret=who.player is None,
            kind="books",
        )


@rule.defines(VERBS, "recall")
class Recall(Outcome, frozen=True):
    """A spent slot of this level comes back."""

    recall: Number

    def befall(self, scene: Scene, who: Creature) -> None:
        level = scene.number(self.recall)
        prepared = [each.pool for each in listings(who.stats.base) if each.pool and each.spell.level == level]
        regained = [any(who.regain(pool, 1) for pool in pools) for pools in (prepared, [f"slot.{level}"])]
        if not any(regained):
            scene.table.forbid(f"{who.name} has spent no spell of level {level}", rule.name)
        scene.table.tell(f"{who.name} has a spell of level {level} back.", who, secret=who.player is None)
