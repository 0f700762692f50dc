"""Temporary hit points go first and cannot be healed. A night's rest restores 1 HP a level, and a day in bed 2."""

from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, STATS, Effect
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import HEAL, SOAK, Harm, Healing
from tablelaw.rules.core.steps import REST, Resting
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.d20.scores import heals_by_rest

rule = Rule("hit-points", __doc__, needs=["abilities"])
rule.declares(stats=["temp_hp", "ability_due"], flags=["tended", "stays-up"])
rule.fills(STATS, {"hp": "hp", "hit-points": "hp"})


def restore(table: Table, healing: Healing, pool: str, label: str) -> None:
    """Put as much of some healing as it has room for into a pool."""
    if restored := healing.who.regain(pool, healing.amount):
        healing.amount -= restored
        if table.listening:
            healing.notes += (f"{restored} to {label}",)


def absorb(table: Table, harm: Harm, pool: str, label: str) -> None:
    """Take as much of some damage as it can bear from a pool."""
    if taken := harm.who.lose(pool, harm.amount):
        harm.amount -= taken
        if table.listening:
            harm.notes += (f"{taken} to {label}",)


def stabilize(table: Table, who: Creature, aided: bool = True) -> None:
    """One who is stable through aid, and not by its own roll, is in no more danger."""
    before = who.stats.conditions
    _make_stable(who, aided)
    settle(table, who, before)


def _make_stable(who: Creature, aided: bool) -> None:
    if who.has("dying"):
        who.add(Effect("stable"))
    if aided and who.has("stable") and not who.has("tended"):
        who.add(Effect("tended", quiet=True))


@rule.on(SOAK, order=Phase.EARLY)
def temporary_hit_points(table: Table, harm: Harm) -> None:
    if harm.who.tally.get("temp_hp"):
        absorb(table, harm, "temp_hp", "temporary HP")


@rule.on(HEAL)
def heal(table: Table, healing: Healing) -> None:
    restore(table, healing, "hp", "HP")
    _make_stable(healing.who, aided=True)


@rule.on(REST, when=heals_by_rest)
def sleep(table: Table, rest: Resting) -> None:
    rest.who.regain("hp", rest.nights * rest.who.stats["level"])


@rule.shows(Section.HEALTH)
def show(who: Creature) -> Iterator[Figure]:
    yield figures.pool(who, "hp", "HP", bar=True, least=who.stats["least_hp"])
    yield Figure("temp_hp", "temporary HP" if who["temp_hp"] else "", who["temp_hp"], pool="temp_hp", brief=True)


def die(who: Creature) -> None:
    """What ailed it no longer matters, but what it dropped or broke stays so."""
    book = who.stats.rules[CONDITIONS]
    who.drop(lambda effect: effect.name in book and effect.name not in ("dead", "summoned"))
    if not who.has("dead"):
        who.add(Effect("dead"))
