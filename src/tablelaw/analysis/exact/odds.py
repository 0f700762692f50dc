"""The odds of an attack, a save or a check, from a campaign as it stands."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from msgspec.structs import astuple

from tablelaw.analysis import estimates
from tablelaw.analysis.exact.outcomes import TooMuchWork
from tablelaw.analysis.exact.stages import MAX_PATHS, SAMPLES, Ending, WatchedTable, Watcher, exactly, sampled
from tablelaw.analysis.health import health_pools
from tablelaw.analysis.simulation.encounter import after, require_every_rule
from tablelaw.analysis.tactics.spending import SPENDING
from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Command
from tablelaw.engine.rolls import Roll
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.errors import Refusal
from tablelaw.rules.core.standing_orders import LeaveOrder
from tablelaw.rules.core.time.actions import because
from tablelaw.rules.d20.ailments.negative_levels import COUNT
from tablelaw.rules.d20.attack.blow import Blow
from tablelaw.rules.d20.health.ability_damage import DAMAGE, DRAIN
from tablelaw.sheets.sheet import ABILITIES
from tablelaw.text import listed, pick

MAX_SAMPLES = 1_000_000
ATTACK_FACTS = ("hit", "parried", "critical", "fumble", "clobber", "drop", "kill")


class AttackWatcher:
    """The facts are of any blow and any target. Losses are summed over the targets."""

    def __init__(self, who: Creature, targets: list[Creature]) -> None:
        self.who, self.targets = who, targets
        self.pools = {each.pool: each.label for target in targets for each in health_pools(target)}

    def _blows(self, rolls: list[Roll]) -> list[Roll]:
        own = [roll for roll in rolls if roll.label == "attack" and roll.who.id == self.who.id]
        return [roll for roll in own if not (isinstance(roll, Blow) and roll.opportunity)]

    def facts(self, table: WatchedTable) -> set[str]:
        found = {}
        for roll in self._blows(table.rolls):
            found = {"rolled": True, "hit": roll.success, "fumble": table.queued("fumble")}
            if isinstance(roll, Blow):
                found |= {"parried": roll.stopped == "parried", "critical": roll.critical}
        for before in self.targets:
            now = table.world.creatures.get(before.id, before)
            found |= {_LEAVES + mark: True for mark in _marks_left(before, now)}
            gained = now.stats.flags - before.stats.flags
            found |= {fact: True for flag, fact in _BY_CONDITION.items() if flag in gained}
        return {fact for fact, so in found.items() if so}

    def decided(self, rolls: list[Roll]) -> bool:
        """What follows a last miss, such as a fumble, falls on the attacker."""
        return any(roll.success is False for roll in self._blows(rolls))

    def numbers(self, world: World, rolls: list[Roll]) -> list[int]:
        return [
            sum([before[pool] - world.creatures.get(before.id, before)[pool] for before in self.targets])
            for pool in self.pools
        ]


def _marks_left(before: Creature, now: Creature) -> list[str]:
    """What powers have done to it, apart from its health."""
    marks = [each.name for each in now.effects if each.origin and not each.quiet and not before.bears(each.name)]
    return marks + [mark for pool, mark in _WASTING.items() if now.tally.get(pool, 0) > before.tally.get(pool, 0)]


_LEAVES = "leaves "
_WASTING = {f"ability_{harm}.{each}": f"{each.capitalize()} {harm}" for harm in (DAMAGE, DRAIN) for each in ABILITIES}
_WASTING[COUNT] = "negative levels"
_BY_CONDITION = {"clobbered": "clobber", "down": "drop", "dead": "kill"}


class RollWatcher:
    """The first roll that the creature makes."""

    def __init__(self, who: Creature) -> None:
        self.who = who

    def _roll(self, rolls: list[Roll]) -> Roll | None:
        return next((roll for roll in rolls if roll.who.id == self.who.id), None)

    def facts(self, table: WatchedTable) -> set[str]:
        roll = self._roll(table.rolls)
        return set() if roll is None or roll.success is None else {"success" if roll.success else "failure"}

    def decided(self, rolls: list[Roll]) -> bool:
        return self._roll(rolls) is not None

    def numbers(self, world: World, rolls: list[Roll]) -> list[int]:
        roll = self._roll(rolls)
        if roll is None:
            raise Refusal(f"{self.who.name} would make no roll.")
        return [roll.total]


class Odds:
    """The endings of an action. Figures are fractions in strings if they are exact, and otherwise numbers."""

    def __init__(self, state: State, command: Command, watcher: Watcher, spending: str, samples: int, paths: int):
        if not 0 <= samples <= MAX_SAMPLES:
            raise Refusal(f"The number of samples must be from 1 to {MAX_SAMPLES:,}.")
        self.spending, self.samples = pick(spending, SPENDING, "spending tactic"), samples
        self.endings: Mapping[Ending, Fraction | int] = {}
        try:
            self.endings = {} if samples else exactly(state, command, watcher, self.spending, paths)
        except (TooMuchWork, TypeError, AttributeError):  # the last two: a plug-in needs its dice to be real numbers
            self.samples = SAMPLES
        if self.samples:
            self.endings = sampled(state, command, watcher, self.spending, self.samples, seed=0)
        self.data: dict[str, Any] = {"exact": not self.samples, "samples": self.samples or None, "intervals": {}}
        self.data["spending"] = self.spending

    def _figure(self, weight: Fraction | int) -> str | float:
        return float(weight / self.samples) if self.samples else str(weight)

    def chance(self, key: str, holds: Callable[[frozenset[str]], bool]) -> None:
        weight = sum(weight for (facts, _), weight in self.endings.items() if holds(facts))
        self.data[key] = self._figure(weight)
        if self.samples:
            self.data["intervals"][key] = estimates.share(int(weight), self.samples).interval

    def spread(self, mean_key: str, place: int) -> dict[str, str | float]:
        """Note the mean of one of the numbers, and return its distribution."""
        weights: dict[int, Any] = defaultdict(int)
        for (_, numbers), weight in self.endings.items():
            weights[numbers[place]] += weight
        self.data[mean_key] = self._figure(sum(number * weight for number, weight in weights.items()))
        if self.samples:
            self.data["intervals"][mean_key] = estimates.mean(weights).interval
        return {str(number): self._figure(weight) for number, weight in sorted(weights.items())}


def action_odds(
    state: State, command: Command, spending: str = "hoard", samples: int = 0, paths: int = MAX_PATHS
) -> dict[str, Any]:
    """For the GM: the odds of an `attack`, `save` or `check` command. With `samples`, they are estimated at once."""
    require_every_rule(state)
    given: Any = command
    if command.key not in ("attack", "save", "check"):
        raise Refusal(f"There are odds for an attack, a save or a check, and not for `{command.key}`.")
    state = State(state.world.copy(), state.rules)
    who = state.world.find(given.name)
    who.used = {what: count for what, count in who.used.items() if what not in ("standard", "move")}
    if command.key != "attack":
        odds = Odds(state, command, RollWatcher(who), spending, samples, paths)
        odds.data["success"] = None
        if any(facts for facts, _ in odds.endings):
            odds.chance("success", lambda facts: "success" in facts)
        distribution = odds.spread("mean", 0)
        what, dc = astuple(command)[1], getattr(command, "dc", None)
        title = f"{who.name}'s {what} {command.key}" + ("" if dc is None else f" against DC {dc}")
        return {"title": title, **odds.data, "distribution": distribution}
    if who.has("no-actions"):
        raise Refusal(f"{who.name} is {because(who, 'no-actions')}, and cannot attack.")
    targets = list(dict.fromkeys(map(state.world.find, given.targets)))
    watcher = AttackWatcher(who, targets)
    odds = Odds(state, command, watcher, spending, samples, paths)
    needs_no_roll = not any("rolled" in facts for facts, _ in odds.endings)  # as with a swarm
    odds.chance("hit", lambda facts: needs_no_roll or "hit" in facts)
    for fact in ATTACK_FACTS[1:]:
        odds.chance(fact, frozenset([fact]).issubset)
    marks = sorted({fact for facts, _ in odds.endings for fact in facts if fact.startswith(_LEAVES)})
    for mark in marks:
        odds.chance(mark, frozenset([mark]).issubset)
    odds.data["leaves"] = {mark.removeprefix(_LEAVES): odds.data.pop(mark) for mark in marks}
    losses = [
        {"pool": pool, "label": label, "distribution": odds.spread(f"mean_{pool}_loss", place)}
        for place, (pool, label) in enumerate(watcher.pools.items())
    ]
    odds.data.setdefault("mean_hp_loss", odds.data[f"mean_{losses[0]['pool']}_loss"] if losses else "0")
    title = f"{who.name}'s {'full ' * getattr(command, 'full', 0)}attack on {listed(each.name for each in targets)}"
    return {"title": title, **odds.data, "losses": losses}


def supposing(state: State, name: str, orders: Iterable[str]) -> State:
    """A copy with other standing orders: `luck below 8` for the creature named, or `ayla: parry never` for another."""
    tasks = []
    for whose, _, words in (text.rpartition(":") for text in orders):
        question, _, rule = words.strip().replace("=", " ").partition(" ")
        tasks.append(LeaveOrder(whose.strip() or name, question, (rule,)))
    return after(state, *tasks)
