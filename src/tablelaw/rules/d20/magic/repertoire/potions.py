"""Drinking a potion is a standard action that provokes. Feeding one to someone else is a full-round action."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.parts import Step
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.limited import Use
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.d20.attack.opportunity import Provokers
from tablelaw.rules.d20.magic.casting import Aim, Plan, carry_out, settle_plan
from tablelaw.rules.d20.magic.repertoire.carried import add_carried, find_item, plan_item, show_carried
from tablelaw.rules.d20.magic.spellbook import Spell, look_up

rule = Rule(
    "potions",
    __doc__,
    only_with=["casting"],
    rulings=[
        "A potion has the least caster level for its spell, unless the sheet states another, as `barkskin (CL 6)`.",
        "One that Tablelaw does not know is spent and announced, for the GM to narrate.",
    ],
)
rule.names("potion")(lambda who: who.sheet.potions)

DRINK = Step[Plan]("drink a potion")  # the drinker's hooks


@rule.derives("potion")
def doses(stats: Stats, total: Sum) -> None:
    add_carried(stats.sheet.potions, total)


@rule.command("drink", group="Fight", example='drink orin "cure light wounds"', for_players=True)
class Drink(Command, frozen=True):
    """Drink a potion, or feed one to someone else."""

    name: Who
    potion: Annotated[str, Word(names="potion")]
    feed: Annotated[str, Word("Feed it to this creature.", names="creature")] = ""
    wounds: Annotated[bool, Word("Direct a cure at wounds, where the rules have them.")] = False
    at: Annotated[str, Word("The ability to restore.")] = ""
    provokes: Provokers = ()

    def perform(self, table: Table) -> None:
        drunk = powers(table.find(self.name).stats).get(self.potion.lower())
        if drunk and "drunk" in drunk.values and not self.feed:  # such as antitoxin, which holds no spell
            Use(self.name, self.potion).perform(table)
        else:
            carry_out(table, self.plan(table))

    def plan(self, table: Table) -> Plan:
        who = table.find(self.name)
        drinker = table.find(self.feed) if self.feed else who
        item = find_item(who, "potion", who.sheet.potions, self.potion)
        spell = look_up(who.stats, item) or Spell(harmless=True, note="its effect")
        aim = Aim((drinker.id,), self.provokes, self.at, self.wounds)
        plan = plan_item(who, "potion", item, replace(spell, attack=""), aim)
        plan.unit, plan.deed = "potion", "drinks a potion of {spell}"
        if drinker is not who:
            plan.action, plan.deed = "full", "feeds a potion of {spell}"
        DRINK.run(table, drinker, plan)
        return settle_plan(table, plan)


@rule.shows(Section.ITEMS)
def show(who: Creature) -> Iterator[Figure]:
    return show_carried(who, "potion", who.sheet.potions)
