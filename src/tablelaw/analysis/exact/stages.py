"""What can come of one action, with the exact chance of each: or, past a budget of work, a sample."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from random import Random
from typing import NamedTuple, Protocol

import msgspec
from msgspec.structs import replace

from tablelaw.analysis.exact.outcomes import TooMuchWork
from tablelaw.analysis.exact.paths import Budget, every_path
from tablelaw.analysis.tactics.unattended import Unattended
from tablelaw.campaign.storage.state import State
from tablelaw.dice import Dice
from tablelaw.engine.agenda import Agenda, tasks_of, work_through
from tablelaw.engine.commands import Task
from tablelaw.engine.rolls import Roll
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.fallen import NOBODY
from tablelaw.engine.state.world import World

MAX_PATHS = 12_000
SAMPLES = 10_000

Facts = frozenset[str]
Ending = tuple[Facts, tuple[int, ...]]


class Watcher(Protocol):
    """What is wanted of an action. Its methods run along each path, so they may compare dice as rules do."""

    def facts(self, table: "WatchedTable") -> set[str]:
        """What one task has made true, on the table that it ran on."""

    def decided(self, rolls: list[Roll]) -> bool:
        """Whether all that follows from that task, the action's last, can be left out."""

    def numbers(self, world: World, rolls: list[Roll]) -> list[int]:
        """The figures at the end, given the last task's rolls."""


class Stage(NamedTuple):
    """An action between two tasks."""

    world: World
    agenda: Agenda[Task]
    last: tuple[Task, ...] = ()
    facts: Facts = frozenset()


class WatchedTable(Unattended):
    """Runs one task of an action. The GM is taken to allow it, whoever's turn it is."""

    def __init__(self, state: State, world: World, spending: str, roll: Callable[[Dice], int]) -> None:
        super().__init__(world, state.rules, spending)
        self._roll = roll
        self.rolls: list[Roll] = []
        self._queued: Agenda[Task] | None = None  # by its task, once that has run

    def roll(self, dice: Dice, label: str, who: Creature) -> int:
        return self._roll(dice)

    def throw(self, roll: Roll) -> None:
        self.rolls.append(roll)
        super().throw(roll)

    def forbid(self, reason: str, rule: str) -> None:
        if rule not in ("turns", "actions"):
            super().forbid(reason, rule)

    def queued(self, key: str) -> bool:
        return any(task.key == key for task in tasks_of(self._queued or ()))

    def step(self, stage: Stage, watcher: Watcher) -> Stage:
        self._last = list(stage.last)
        agenda = work_through(stage.agenda, self._last, self._first_only)
        facts = stage.facts.union(watcher.facts(self))
        alone = len(stage.agenda) == 1 and isinstance(stage.agenda[0], Task)
        if alone and watcher.decided(self.rolls):
            return Stage(self.world, (), (), facts)
        return Stage(self.world, agenda, tuple(self._last), facts)

    def _first_only(self, task: Task) -> Agenda[Task] | None:
        """Every later task waits for a step of its own."""
        if self._queued is not None:
            return None
        self._queued = self._attempt(task)
        return self._queued


def exactly(state: State, command: Task, watcher: Watcher, spending: str, paths: int) -> dict[Ending, Fraction]:
    """Equal stages are merged after each task, so the second blow of a full attack is not redone for every first."""
    budget = Budget(paths)
    endings: dict[Ending, Fraction] = defaultdict(Fraction)
    stages = [(Stage(state.world, (command,)), Fraction(1))]
    while stages:
        merged: dict[Hashable, tuple[Stage, Fraction]] = {}
        before = budget.left
        for done, (stage, chance) in enumerate(stages):
            if done >= 20 and (before - budget.left) * len(stages) > 2 * done * before:
                raise TooMuchWork  # by far, at this rate, so there is no point in using the budget up
            for path in every_path(budget):
                table = WatchedTable(state, stage.world.copy(), spending, path.roll)
                after = table.step(stage, watcher)
                if not after.agenda:
                    for numbers, share in path.endings(watcher.numbers(after.world, table.rolls)):
                        endings[after.facts, tuple(numbers)] += chance * share
                    continue
                rest = _all_but_tallies(after)
                places = _places(after.world)
                for numbers, share in path.endings([counts[name] for counts, name in places]):
                    for (counts, name), number in zip(places, numbers, strict=True):
                        counts[name] = number
                    key = rest, _tallies(after.world)
                    same, so_far = merged.get(key) or (after._replace(world=after.world.copy()), 0)
                    merged[key] = same, so_far + chance * share
                if len(merged) > budget.left:
                    raise TooMuchWork
        stages = list(merged.values())
    return endings


def sampled(state: State, command: Task, watcher: Watcher, spending: str, samples: int, seed: int) -> Counter[Ending]:
    random, endings = Random(seed).random, Counter[Ending]()
    for _ in range(samples):
        stage = Stage(state.world.copy(), (command,))
        while stage.agenda:
            table = WatchedTable(state, stage.world, spending, lambda dice: dice.sample(random))
            stage = table.step(stage, watcher)
        endings[stage.facts, tuple(watcher.numbers(stage.world, table.rolls))] += 1
    return endings


def _counts(world: World) -> list[dict[str, int]]:
    return [world.tally, *[counts for who in world.creatures.values() for counts in (who.tally, who.used)]]


def _places(world: World) -> list[tuple[dict[str, int], str]]:
    """Where a total that is not yet known may lie."""
    return [(counts, name) for counts in _counts(world) for name, value in counts.items() if type(value) is not int]


def _tallies(world: World) -> Hashable:
    return tuple([frozenset([item for item in counts.items() if item[1]]) for counts in _counts(world)])


def _all_but_tallies(stage: Stage) -> Hashable:
    """Encoding takes in every field that there is, and settles any roll that a task or an effect holds."""
    world = stage.world
    creatures = [replace(who, sheet=id(who.sheet), stats=None, tally={}, used={}) for who in world.creatures.values()]
    state = (stage.agenda, stage.last, creatures, replace(world, creatures={}, tally={}, fallen=NOBODY, grid=None))
    kinds = tuple([type(task) for task in (*tasks_of(stage.agenda), *stage.last)])
    return kinds, stage.facts, msgspec.msgpack.encode(state, enc_hook=int)
