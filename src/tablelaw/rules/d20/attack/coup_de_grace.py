"""A coup de grace is a full-round action that provokes, and an automatic critical on a helpless creature.

One that survives the damage dies unless it makes a Fortitude save, DC 10 plus the damage dealt.
"""

from collections.abc import Callable
from typing import Annotated

from tablelaw.engine.commands import Command, Task, Who, Word
from tablelaw.engine.rolls import attempt
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table, Void
from tablelaw.rules.core.harm import living
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.d20.attack.attacks import ready_to_attack, target_named
from tablelaw.rules.d20.attack.blow import Blow, automatic_critical
from tablelaw.rules.d20.attack.opportunity import Provokers, nearby, provoke
from tablelaw.rules.d20.attack.weapons import find_weapon
from tablelaw.rules.d20.checks import saving_throw
from tablelaw.rules.d20.health.hit_points import die
from tablelaw.rules.d20.scores import formless, unliving
from tablelaw.rules.map.ground import TOUCH, ground

rule = Rule("coup-de-grace", __doc__, needs=["attacks", "checks", "criticals", "dying"])

COUP_DC: Slot[Callable[[Blow], int]] = Slot("the DC to survive a coup de grace", lambda blow: 10 + blow.dealt)


@rule.command("coup", group="Fight", example="coup ayla raider", for_players=True)
class Coup(Command, frozen=True):
    """Deliver a coup de grace to a helpless creature."""

    name: Who
    target: Who
    weapon: Annotated[str, Word("The weapon; otherwise the first listed.", flag="with", names="weapon")] = ""
    provokes: Provokers = ()

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        target, weapon = target_named(table, self.target), find_weapon(who, self.weapon)
        if not target.has("helpless"):
            table.forbid(f"{target.name} is not helpless", rule.name)
        ready_to_attack(table, who, weapon, "full")
        ground(table, who).require_range(who, [target], TOUCH, "a coup de grace")
        provoke(table, who, (*self.provokes, *nearby(table, who)))
        table.then(Finish(who.id, target.id, weapon.name))


@rule.task("finish")
class Finish(Task, frozen=True):
    who: str
    target: str
    weapon: str

    def perform(self, table: Table) -> None:
        who, target = table.creature(self.who), living(table, self.target)
        if who.has("no-actions") and not table.forced:
            raise Void(f"{who.name} can no longer deliver the blow.")
        table.tell(f"{who.name} delivers a coup de grace to {target.name}.", who, target)
        blow = automatic_critical(table, who, target, find_weapon(who, self.weapon), not formless(target.stats))
        if blow.critical:
            table.then(SaveOrDie(target.id, table.rules[COUP_DC](blow)))


@rule.task("save or die")
class SaveOrDie(Task, frozen=True):
    who: str
    dc: int

    def perform(self, table: Table) -> None:
        who = table.creature(self.who)
        before = who.stats.conditions
        if who.has("dead") or who.has("deathless") or unliving(who.stats):
            return
        if not attempt(table, saving_throw(table, who, "fort", self.dc)):
            die(who)
            settle(table, who, before)
