"""Vigor is a second pool as large as HP. Each minute, 1 point moves from it to HP until HP are full.

It is healed as HP are. It revives a stable creature this way, but never restores WP. Nonlethal damage comes off vigor,
and so does damage that armor absorbs.
"""

from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import HEAL, SOAK, Harm, Healing
from tablelaw.rules.core.steps import ENLIST, REST, TIME, Passing, Resting
from tablelaw.rules.d20.health.hit_points import absorb, restore
from tablelaw.rules.d20.scores import heals_by_rest

rule = Rule(
    "vigor",
    __doc__,
    needs=["wounds"],
    replaces=["nonlethal"],
    rulings=[
        "Nothing flows while the creature is dying.",
        "Only worn armor drains vigor, and at 0 vigor it still protects.",
        "Nonlethal damage beyond vigor comes off HP. If it reaches 0 HP the creature is unconscious and stable, and "
        "loses no WP.",
    ],
)


@rule.derives("vigor")
def as_much_as_hit_points(stats: Stats, total: Sum) -> None:
    total.add(max(0, stats["hp"] - stats["hp_from_con"]), "as HP")


@rule.on(ENLIST)
def take_over_nonlethal_damage(table: Table, who: Creature) -> None:
    who.lose("vigor", who.tally.pop("nonlethal", 0))


@rule.on(SOAK)
def drain(table: Table, harm: Harm) -> None:
    who = harm.who
    if (absorbed := harm.took("armor")) and (drained := who.lose("vigor", absorbed)) and table.listening:
        harm.notes += (f"{drained} vigor drained",)
    if harm.nonlethal:
        absorb(table, harm, "vigor", "vigor")
        if harm.amount > 0:
            absorb(table, harm, "hp", "HP")
            harm.amount = 0
            if who["hp"] == 0 and not who.has("dying") and not who.has("stable"):
                who.add(Effect("stable"))


@rule.on(HEAL, order=Phase.LATE)
def heal(table: Table, healing: Healing) -> None:
    restore(table, healing, "vigor", "vigor")


@rule.on(TIME, when=lambda stats: "dying" not in stats.flags)
def flow(table: Table, passing: Passing) -> None:
    who = passing.who
    who.lose("vigor", who.regain("hp", min(passing.minutes, who["vigor"])))


@rule.on(REST, when=heals_by_rest)
def sleep(table: Table, rest: Resting) -> None:
    rest.who.regain("vigor", rest.nights * rest.who.stats["level"])


@rule.shows(Section.HEALTH)
def show(who: Creature) -> Iterator[Figure]:
    yield figures.pool(who, "vigor", "vigor" if who.stats["vigor"] else "", bar=True, value=max(0, who["vigor"]))
