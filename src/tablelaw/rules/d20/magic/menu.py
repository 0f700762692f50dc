"""The damage and healing that a creature could cast or drink now, for tactics to choose among."""

from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.commands import Command
from tablelaw.engine.creature import Creature
from tablelaw.engine.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.uses import limits
from tablelaw.rules.d20.magic.commands import Cast
from tablelaw.rules.d20.magic.lists import listings
from tablelaw.rules.d20.magic.potions import Drink
from tablelaw.rules.d20.magic.spellbook import count, look_up, scaled

AREA = 1_000


class Magic(NamedTuple):
    command: Cast | Drink  # with no targets yet
    heals: bool
    targets: int  # at most; AREA for an area
    mean: float  # on each target before any roll to hit or save, or on all together where they share bolts
    shared: bool
    pool: str  # that pays for it, if any does
    cost: int

    def aimed(self, *targets: Creature) -> Command:
        if isinstance(self.command, Drink):
            return replace(self.command, feed=targets[0].id) if targets else self.command
        return replace(self.command, targets=tuple([each.id for each in targets]))


@derived
def _sources(stats: Stats) -> list[tuple[str, str]]:
    sheet = stats.sheet
    printed = [each.title for each in listings(stats) if not each.spell.metamagic]
    own = dict.fromkeys([*sheet.spells, *printed, *(limit.name for limit in limits(stats).values())])
    found = [
        (rule, name)
        for rule, names in (("cast", own), ("wands", sheet.wands), ("potions", sheet.potions))
        for name in names
    ]
    spells = [
        (rule, name, look_up(stats, name)) for rule, name in found if stats.rules.has(rule) and stats.rules.has("cast")
    ]
    return [
        (rule, name) for rule, name, spell in spells if spell and (spell.damage or spell.healing) and not spell.trick
    ]


def menu(table: Table, who: Creature) -> list[Magic]:
    """Of what its sheet lists, all that it can pay for. Whether it has an action left is not asked."""
    found = []
    for rule, name in _sources(who.stats.base):
        command = Drink(who.id, name) if rule == "potions" else Cast(who.id, name, wand=rule == "wands")
        try:
            plan = command.plan(table)
        except Refusal:
            continue
        if plan.time or (plan.slot and who[f"slot.{plan.slot}"] < 1):
            continue
        if (plan.pool and who[plan.pool] < plan.cost) or (who.has("no-spells") and not plan.from_item):
            continue
        casting, spell = plan.casting(), plan.spell
        most = spell.bolts or {"self": "1", "area": str(AREA), "any": str(AREA)}.get(spell.targets, spell.targets)
        targets = max(1, count(most, casting.values))
        mean = parse(scaled(spell.damage or spell.healing, casting.values)).mean * (targets if spell.bolts else 1)
        found.append(Magic(command, bool(spell.healing), targets, mean, bool(spell.bolts), plan.pool, plan.cost))
    return found
