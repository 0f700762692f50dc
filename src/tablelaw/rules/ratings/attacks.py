"""An attack is a check to hit, opposed by the target's defense, and then a check for damage.

The total of the second comes off the target's health. Each of the two rolls can be stacked.
"""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from tablelaw.engine.commands import Command, Several, Task, Who, Word
from tablelaw.engine.figures import Figure
from tablelaw.engine.rolls import make
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.engine.table import Table, Void
from tablelaw.errors import Refusal
from tablelaw.rules.core.harm import Harm, inflict, living
from tablelaw.rules.ratings.character_points import COMMON, abilities, items, links, spoken
from tablelaw.rules.ratings.efforts import (
    DECLARE,
    Bonus,
    Declared,
    Plan,
    Reason,
    Stack,
    contest,
    defend,
    defense_plan,
    entitle,
    gather,
    read_plan,
    rolled_with,
)
from tablelaw.rules.ratings.sides import act
from tablelaw.text import slug

rule = Rule(
    "rating-attacks",
    __doc__,
    needs=["rating-checks", "health"],
    rulings=[
        "With an item, fighting is rolled to hit, and might with the item for damage. An item that the sheet links "
        "to an ability uses that for both. Unarmed, it is fighting and then might.",
        "An ability used as a weapon, such as lightning, is rolled both to hit and for damage.",
        "The usual weapon is the first item. With none it is the highest of fighting and the uncommon abilities.",
        "A defense rolls fighting, unless the sheet links `defense` to another ability or the GM names one.",
        "The unconscious are hit without a roll.",
    ],
)
rule.rolls(attack=None)
rule.fills(STATS, {kind: f"check.{kind}" for kind in ("attack", "defense", "damage")})

UNARMED = "unarmed"


@derived
def weapons(stats: Stats) -> list[str]:
    """The usual one comes first."""
    powers = [name for name in abilities(stats) if name == "fighting" or name not in (*COMMON, "healing")]
    best = max(powers, key=lambda name: stats.base[f"rating.{name}"], default="fighting")
    return list(dict.fromkeys([*items(stats), UNARMED if best == "fighting" else best, UNARMED]))


rule.names("weapon")(lambda who: weapons(who.stats))


def usual_plans(stats: Stats, weapon: str) -> tuple[Plan, Plan]:
    """To hit, and for damage."""
    if weapon in (UNARMED, "fighting"):
        return Plan("fighting"), Plan("might")
    if weapon not in items(stats):
        return Plan(weapon), Plan(weapon)
    linked = links(stats).get(weapon)
    return Plan(linked or "fighting"), Plan(linked or "might", weapon) if stats.rules.has("stack") else Plan(weapon)


@rule.command(
    "attack",
    group="Fight",
    example="attack brann ogre --stack precision --damage precision+sword",
    for_players=True,
)
class Attack(Command, frozen=True):
    """Roll to hit against the target's defense, and then for damage."""

    name: Who
    targets: Several
    weapon: Annotated[str, Word("An item, an ability or unarmed.", flag="with", names="weapon")] = ""
    using: Annotated[str, Word("Roll this rating or free pair to hit.", names="rating")] = ""
    stack: Stack = ""
    damage: Annotated[str, Word("Roll this rating or free pair for damage.", names="rating")] = ""
    damage_stack: Annotated[str, Word("Add this ability, or 'best', to damage for 1 Resolve.", names="rating")] = ""
    defense: Annotated[str, Word("What the target defends with.", gm_only=True)] = ""
    reason: Reason = ""
    bonus: Bonus = 0

    def perform(self, table: Table) -> None:
        if len(self.targets) != 1:
            raise Refusal("An attack has one target.")
        who, target = table.find(self.name), table.find(self.targets[0])
        if target.has("dead"):
            raise Refusal(f"{target.name} is already dead.")
        if target is who:
            table.forbid(f"{who.name} is the attacker", rule.name)
        weapon = self._weapon(table, who)
        to_hit, damage = usual_plans(who.stats, weapon)
        to_hit = self._plan(table, who, to_hit, self.using, self.stack)
        damage = self._plan(table, who, damage, self.damage, self.damage_stack)
        act(table, who, openly=True)
        DECLARE.run(table, who, Declared(who, (to_hit, damage)))
        defense = defense_plan(table, target, self.defense, links(target.stats).get("defense", "fighting"))
        table.then(Strike(who.id, target.id, weapon, replace(to_hit, bonus=self.bonus), defense, damage))

    def _weapon(self, table: Table, who: Creature) -> str:
        if not self.weapon:
            return weapons(who.stats)[0]
        return UNARMED if slug(self.weapon) == UNARMED else rolled_with(table, who, self.weapon)

    def _plan(self, table: Table, who: Creature, usual: Plan, typed: str, stack: str) -> Plan:
        if not (typed or stack):
            return usual
        return read_plan(table, who, typed or "+".join(filter(None, (usual.rating, usual.pair))), stack, self.reason)


@rule.task("rating strike")
class Strike(Task, frozen=True):
    who: str
    target: str
    weapon: str
    to_hit: Plan
    defense: Plan
    damage: Plan

    def perform(self, table: Table) -> None:
        who, target = table.creature(self.who), living(table, self.target)
        if who.has("no-actions") and not table.forced:
            raise Void(f"{who.name} can no longer strike.")
        if table.freeze("helpless", target.has("down")):
            table.tell(f"{who.name} strikes {target.name}, who cannot defend.", who, target)
        elif not self._hits(table, who, target):
            return
        effort = gather(table, who, self.damage, "damage", target)
        if table.listening:
            entitle(effort, "damage")
        total = make(table, effort).total
        inflict(table, Harm(target, total if total > 0 else 0, source=who))

    def _hits(self, table: Table, who: Creature, target: Creature) -> bool:
        if table.listening:
            table.tell(f"{who.name} attacks {target.name}{_with(self.weapon)}.", who, target)
        effort = gather(table, who, self.to_hit, "attack", target)
        if table.listening:
            entitle(effort, "attack")
        return contest(table, effort, defend(table, target, self.defense, who), ("miss", "hit"))


def _with(weapon: str) -> str:
    return "" if weapon in (UNARMED, "fighting") else f" with {spoken(weapon)}"


@rule.shows()
def show(who: Creature) -> Iterator[Figure]:
    stats, lines = who.stats, []
    for weapon in weapons(stats):
        to_hit, damage = (
            sum(stats[f"rating.{name}"] for name in (plan.rating, plan.pair) if name)
            for plan in usual_plans(stats, weapon)
        )
        lines.append(f"{spoken(weapon)} {to_hit:+} (damage {damage:+})")
    yield Figure("attacks", "attacks", lines)
