"""A creature may make one attack of opportunity a round: one melee attack at its full bonus, resolved at once.

It makes none while flat-footed or unarmed. Combat Reflexes adds one for each point of Dexterity bonus, and
allows them while flat-footed.
"""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Struct

from tablelaw.engine.commands import Command, Several, Task, Who, Word
from tablelaw.engine.orders import ALWAYS, Decision, Option
from tablelaw.engine.rulesets.parts import Step
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.table import Table, Void
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.naming import in_sight, named
from tablelaw.rules.core.creatures.roster import reveal
from tablelaw.rules.d20.attack.blow import blow_at, strike
from tablelaw.rules.d20.attack.weapons import best_melee
from tablelaw.rules.map.ground import ground

rule = Rule(
    "opportunity",
    __doc__,
    needs=["attacks"],
    rulings=["They come back at the start of the creature's own turn.", "It uses the weapon with the best bonus."],
)
rule.declares(flags=["braced"])

TAKE = Option("aoo", rule.decision(Decision("aoo", "attacks of opportunity", others=ALWAYS)), "make the attack")
Provokers = Annotated[tuple[str, ...], Word("This creature threatens, and is provoked.", names="creature")]


class Chance(Struct):
    who: Creature
    lost: bool = False


CHANCE = Step[Chance]("an attack of opportunity comes up")


@rule.derives("aoo")
def each_round(stats: Stats, total: Sum) -> None:
    if best_melee(stats) is None or not stats.flags.isdisjoint(("no-actions", "no-aoo")):
        return
    if stats.sheet.has("combat reflexes"):
        total.add(1 + max(0, stats["mod.dex"]), "Combat Reflexes")
    elif "flat-footed" not in stats.flags:
        total.add(1, "each round")


def spends_opportunity(table: Table, who: Creature, option: Option, prompt: str) -> bool:
    """Whether a creature has an attack of opportunity, and chooses to use it on this option."""
    if who.used.get("aoo", 0) >= who.stats["aoo"] or table.order(who, option.decision).rule == "never":
        return False
    CHANCE.run(table, who, chance := Chance(who))
    if chance.lost:
        table.use(who, "aoo")
        return False
    if table.choose(who, (option,), prompt) is None:
        return False
    table.use(who, "aoo")
    return True


def threats(table: Table, typed: Iterable[str]) -> list[Creature]:
    return named(table, typed, lambda who: in_sight(table.world, who))


def nearby(table: Table, who: Creature, deed: str = "") -> list[str]:
    """The ids of those whom the map says that a deed provokes."""
    return [each.id for each in ground(table, who).threatening(who, deed)]


def provoke_target(table: Table, who: Creature, target: Creature) -> None:
    """For what provokes only the one that it is aimed at, unless the map says that it cannot answer."""
    if ground(table, target).threatens(target, who):
        provoke(table, who, [target.id])


def provoke(table: Table, who: Creature, threatening: Iterable[str]) -> None:
    """Give each of these creatures, as a user named them, its chance. Tasks queued after this come after those."""
    foes = threats(table, threatening)
    if who in foes:
        raise Refusal(f"{who.name} does not threaten itself.")
    if foes and table.rules.has(rule.name):
        table.then(*[Opportunity(foe.id, who.id) for foe in foes])


@rule.task("opportunity")
class Opportunity(Task, frozen=True):
    dice_prefix = "aoo."

    who: str
    target: str

    def perform(self, table: Table) -> None:
        who, target = table.creature(self.who), table.creature(self.target)
        weapon = ground(table, who).weapon_against(who, target) or best_melee(who.stats)
        if weapon is None or target.has("dead") or who.has("no-attacks"):
            raise Void
        prompt = f"{target.name} provokes an attack of opportunity from {who.name}. Take it?" if table.listening else ""
        if spends_opportunity(table, who, TAKE, prompt):
            for hidden in [each for each in (who, target) if each.hidden]:
                reveal(table, hidden)
            blow = blow_at(who, target, weapon, weapon.bonuses[0])
            blow.opportunity = True
            strike(table, blow)
            if blow.dealt:
                target.used["aoo damage"] = target.used.get("aoo damage", 0) + blow.dealt


@rule.command("provoke", group="Fight", example="provoke raider ayla")
class Provoke(Command, frozen=True):
    """Give attacks of opportunity on a creature to those who threaten it, for whatever reason."""

    name: Who
    threatening: Several

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        table.tell(f"{who.name} provokes an attack of opportunity.", who, kind="detail")
        provoke(table, who, self.threatening)
