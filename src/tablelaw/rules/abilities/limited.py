"""A limited ability is spent when it is used, and comes back on the occasion that its sheet names.

Daily uses come back with a night's rest.
"""

from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

from tablelaw.engine import figures
from tablelaw.engine.commands import Anyone, Command, Who, Word
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.rulesets.parts import Step
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.costs import ROUNDS_OF, pool_of, pools_of_powers
from tablelaw.rules.core.creatures.naming import in_sight, named
from tablelaw.rules.core.steps import JOIN_FIGHT, REST, Resting
from tablelaw.rules.core.time.actions import Kind, take_action
from tablelaw.rules.core.time.occasions import OCCASION, Occasion
from tablelaw.rules.map.ground import AimedAt, Area, ground
from tablelaw.text import listed, pick, slug

rule = Rule(
    "uses",
    __doc__,
    rulings=[
        "A night's rest also brings back whatever a shorter break or a new scene would.",
        "An ability that Tablelaw has no rule for is counted and announced. The GM narrates it, and names its action.",
    ],
)

ACTIONS: dict[str, Kind] = {"free": "free", "swift": "swift", "move": "move", "standard": "standard", "full": "full"}
rule.names("action")(lambda who: ACTIONS)


class Limit(NamedTuple):
    name: str
    times: int
    occasion: str  # what brings it back


class Usable(NamedTuple):
    pool: str = ""  # of its uses, if they are counted
    run: Callable[[Table, Creature, "Use"], None] | None = None  # pays for it too; without one it is only announced


class Usables(NamedTuple):
    who: Creature
    found: dict[str, Usable]


USABLE = Step[Usables]("list abilities")  # a rule adds what `use` can name


@derived
def limits(stats: Stats) -> dict[str, Limit]:
    """Its limited abilities, by pool. What the sheet counts stands over what a power would derive."""
    found = {pool_of(name): Limit(name, size, per) for name, size, per in pools_of_powers(stats.base)}
    found |= {pool_of(name): Limit(name, count, "rest") for name, count in stats.sheet.daily.items()}
    for name, occasion in stats.sheet.uses.items():
        daily = found.get(pool_of(name))
        found[pool_of(name)] = Limit(name, daily.times if daily else 1, occasion)
    return found


def _counted(who: Creature) -> dict[str, Usable]:
    known = limits(who.stats).items()
    return {limit.name: Usable(pool) for pool, limit in known if not _is_of_rounds(who, limit)}


rule.names("ability")(_counted)


def _is_of_rounds(who: Creature, limit: Limit) -> bool:
    return limit.name.endswith(ROUNDS_OF) and limit.name not in (*who.sheet.daily, *who.sheet.uses)


@rule.derives("use")
def number_of_uses(stats: Stats, total: Sum) -> None:
    if limit := limits(stats).get(f"use.{total.detail}"):
        total.add(limit.times, "carried" if limit.occasion == "never" else f"each {limit.occasion}")


def occasion_of(who: Creature, pool: str) -> str:
    limit = limits(who.stats).get(pool)
    return limit.occasion if limit else "rest"


def usables_of(table: Table, who: Creature) -> dict[str, Usable]:
    found = _counted(who)
    USABLE.run(table, who, Usables(who, found))
    return found


def find_usable(table: Table, who: Creature, typed: str) -> tuple[str, Usable]:
    found = usables_of(table, who)
    if not found:
        raise Refusal(
            f"{who.name} has no ability '{typed}': the sheet lists no `powers`, `daily`, `uses` or `toggles`."
        )
    name = pick(typed, found, f"ability of {who.name}'s called", any_word=True)
    return name, found[name]


def spend_use(table: Table, who: Creature, pool: str, name: str) -> None:
    """Pay one use, or refuse."""
    if who[pool] > 0:
        table.spend(who, pool, 1)
    else:
        left = f"0 of {who.stats[pool]} uses of {name} left"
        table.forbid(f"{who.name} has {left} until the next {occasion_of(who, pool)}", rule.name)


def refresh(table: Table, who: Creature, occasion: str) -> list[str]:
    """Bring back what this occasion does, and name it. The caller tells of it."""
    occasions = ("rest", "recuperate", "scene", "fight") if occasion == "rest" else (occasion,)
    pools = [pool for pool in who.tally if pool.startswith("use.") and occasion_of(who, pool) in occasions]
    spent = [pool for pool in pools if who.tally.pop(pool) < 0]
    known = limits(who.stats)
    return [known[pool].name if pool in known else pool.removeprefix("use.").replace("-", " ") for pool in spent]


def regain_use(table: Table, who: Creature, typed_name: str) -> str:
    """Give back one use of a spent daily power, and return its name; or refuse. The caller tells of it."""
    name, power = find_usable(table, who, typed_name)
    if not power.pool or occasion_of(who, power.pool) != "rest":
        raise Refusal(f"{who.name}'s {name} is not a power with so many uses a day.")
    if not who.regain(power.pool, 1):
        raise Refusal(f"{who.name}'s {name} is not spent: {who[power.pool]} of {who.stats[power.pool]} uses are left.")
    return name


@rule.on(REST)
def sleep(table: Table, rest: Resting) -> None:
    if rest.nights:
        refresh(table, rest.who, "rest")


@rule.on(JOIN_FIGHT, when=lambda stats: any(limit.occasion == "fight" for limit in limits(stats).values()))
def fight_afresh(table: Table, who: Creature) -> None:
    refresh(table, who, "fight")


@rule.on(OCCASION)
def start_afresh(table: Table, occasion: Occasion) -> None:
    refresh(table, occasion.who, occasion.name)


@rule.command("use", group="Fight", example="use orin rage", for_players=True)
class Use(Command, frozen=True):
    """Use a limited ability, or switch on one such as rage."""

    name: Who
    ability: Annotated[str, Word(names="ability")]
    targets: Anyone = ()
    action: Annotated[str, Word("The action that it takes, if not its usual one.", names="action", overrules=True)] = ""
    at: Annotated[str, Word("The choice to make, where it has one.", names="ability choice")] = ""
    off: Annotated[bool, Word("Switch it off.")] = False
    square: AimedAt = ""

    def kind(self, usual: Kind) -> Kind:
        return ACTIONS[pick(self.action, ACTIONS, "action")] if self.action else usual

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        name, power = find_usable(table, who, self.ability)
        if power.run:
            power.run(table, who, self)
            return
        if self.off:
            raise Refusal(f"{who.name}'s {name} is not something to switch off.")
        ground(table, who).caught(who, Area(name, "", 0, square=self.square))
        targets = named(table, self.targets, lambda each: in_sight(table.world, each))
        if self.kind("free") != "free" or who.has("no-actions"):  # a free use may be a reaction, out of turn
            take_action(table, who, self.kind("free"))
        spend_use(table, who, power.pool, name)
        if table.listening:
            on = f" on {listed(each.name for each in targets)}" if targets else ""
            news = f"{who.name} uses {name}{on}"
            table.tell(f"{news}{veil(who, f' ({who[power.pool]} left)')}.", who, *targets, brief=f"{news}.")


@rule.shows(Section.POWERS)
def show(who: Creature) -> Iterator[Figure]:
    for pool, limit in limits(who.stats).items():
        if _is_of_rounds(who, limit):
            name = limit.name.removesuffix(ROUNDS_OF)
            yield figures.pool(who, pool, f"rounds of {name}", key=f"rounds.{slug(name)}")
        else:
            yield figures.pool(who, pool, limit.name, key=f"uses.{slug(limit.name)}")
