"""Damage takes temporary HP, then Stamina, then HP. Healing restores HP only, unless it says otherwise.

A night's rest, once a day, restores all Stamina and Resolve.
"""

from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.world import DAY
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import GAME_POOLS
from tablelaw.rules.core.harm import HEAL, LAND, SOAK, Harm, Healing
from tablelaw.rules.core.steps import REST, Resting
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.d20.health.hit_points import absorb

rule = Rule(
    "stamina",
    __doc__,
    needs=["sf1-classes", "hit-points"],
    rulings=["A day's adventures take no time on the clock, so each `rest` is taken for a new night's."],
)
rule.declares(stats=["next night"])
BY_THE_CLOCK = rule.setting(
    "by_the_clock", False, "A rest that ends under 24 hours after the last restores no Stamina, Resolve or HP."
)
rule.defines(GAME_POOLS, "resolve")("resolve")
rule.fills(STATS, {"stamina": "stamina", "sp": "stamina", "resolve": "resolve", "rp": "resolve"})


@rule.on(SOAK, when=lambda stats: stats["stamina"])
def shrug_off(table: Table, harm: Harm) -> None:
    absorb(table, harm, "stamina", "Stamina")


def restore_stamina(table: Table, who: Creature, amount: int) -> None:
    regained = 0 if who.has("dead") else who.regain("stamina", amount)
    if table.listening:
        table.tell(f"{who.name} regains {veil(who, f'{regained} ')}Stamina.", who, kind="fate")


def lose_hit_points(table: Table, who: Creature, amount: int, cause: str) -> None:
    """A loss that nothing reduces, and that passes Stamina by."""
    if amount > 0 and not who.has("dead"):
        before = who.stats.conditions
        table.rules[LAND](table, Harm(who, dealt=amount, amount=amount))
        table.tell(f"{who.name} loses {amount} HP to {cause}.", who, kind="fate")
        settle(table, who, before)


@rule.on(HEAL, order=Phase.FIRST)
def heal_stamina(table: Table, healing: Healing) -> None:
    if healing.at_stamina:
        regained, healing.amount = healing.who.regain("stamina", healing.amount), 0
        healing.notes += (f"{regained} Stamina",) * bool(regained)


@rule.on(REST, order=Phase.EARLY)
def note_hit_points(table: Table, rest: Resting) -> None:
    rest.who.used["hp at bedtime"] = rest.who["hp"]


@rule.on(REST, order=Phase.LATER)
def sleep(table: Table, rest: Resting) -> None:
    who, hp = rest.who, rest.who.used.pop("hp at bedtime")
    if not rest.nights:
        return
    if table.rules[BY_THE_CLOCK] and table.world.clock < who["next night"]:
        who["hp"] = hp
        table.tell(f"{who.name} has already had a night's rest today.", who, secret=who.player is None)
        return
    who["next night"] = table.world.clock + DAY
    who.tally.pop("stamina", None)
    who.tally.pop("resolve", None)


@rule.shows(Section.STAMINA)
def show_stamina(who: Creature) -> Iterator[Figure]:
    label = "Stamina" if who.stats["stamina"] else ""
    yield figures.pool(who, "stamina", label, bar=True, value=max(0, who["stamina"]))


@rule.shows(Section.HEALTH)
def show_resolve(who: Creature) -> Iterator[Figure]:
    label = "Resolve" if who.stats["resolve"] else ""
    yield figures.pool(who, "resolve", label, brief=True, value=max(0, who["resolve"]))
