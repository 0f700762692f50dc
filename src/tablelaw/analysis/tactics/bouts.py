"""A move tried out among two or three creatures, on dice that are the same for every move."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.analysis.tactics.moves import Move
from tablelaw.analysis.tactics.unattended import Unattended
from tablelaw.dice import Dice, parse
from tablelaw.engine.commands import Command
from tablelaw.engine.orders import Option
from tablelaw.engine.rolls import Roll
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.state.world import Fight, Turn, World
from tablelaw.engine.table import Chosen, Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.turns import FightNext

ACTOR, FRIEND, FOE, SECOND = "actor", "friend", "foe", "second-foe"
MOST_TRIALS = 32
ROUNDS = 3  # that are played out, with the one in which the move is made
NEXT, PERCENT = FightNext(), parse("1d100")
IDLE = frozenset(("no-actions", "frightened", "panicked"))  # with no map, one who must flee only loses its turns
_BLOCK = 8
_SPREAD = [int(f"{number:05b}"[::-1], 2) / MOST_TRIALS for number in range(MOST_TRIALS)]

Pools = dict[str, tuple[str, ...]]  # by creature, those that stand between it and dropping
Routine = Callable[[Creature, Creature], Iterable[Move]]  # what one tries against the other, in order


@lru_cache(maxsize=4096)
def _deck(key: tuple[object, ...]) -> list[float]:
    """One die's fall in each trial. Each block of trials is spread evenly, so that few trials say much."""
    source = Random(repr(key))
    offset, deck = source.random(), list[float]()
    for end in (4, 8, 16, 24, MOST_TRIALS):
        deck += [(share + offset) % 1 for share in source.sample(_SPREAD[len(deck) : end], end - len(deck))]
    return deck


class Paired(Unattended):
    """A creature's nth die of a label in a round falls the same way, whatever else has happened in the trial."""

    def __init__(self, world: World, rules: Ruleset, trial: int) -> None:
        super().__init__(world, rules, "hoard")
        self.trial, self.drawn = trial, Counter[tuple[object, ...]]()
        self._began = world.clock  # each later round has the dice of the next block of trials
        self.priced: dict[str, Option] = {}  # what the foe was offered for a price, before any die

    def roll(self, dice: Dice, label: str, who: Creature) -> int:
        key, place = (who.id, label), self.world.clock - self._began

        def random() -> float:
            self.drawn[key, place] += 1
            return _deck((*key, self.drawn[key, place]))[(self.trial + place * _BLOCK) % MOST_TRIALS]

        return dice.sample(random)

    def ask(self, who: Creature, options: Iterable[Chosen], prompt: str, roll: Roll | None) -> Chosen | None:
        options = list(options)
        if roll is None and who.id == FOE:
            self.priced |= {each.decision.name: each for each in options if each.cost}
        return super().ask(who, options, prompt, roll)


def attempt(table: Table, who: Creature, command: Command) -> bool:
    """A command that is refused takes no action."""
    used = who.used.copy()
    try:
        table.perform(command)
    except Refusal:
        who.used = used
        return False
    return True


class Trial(NamedTuple):
    harm: int  # to the foes
    help: int  # the health that the actor's side gained, or less than 0 for what it lost
    brief: bool  # it left the turn's main action
    marks: dict[str, frozenset[str]]  # by creature, the effects that it left
    table: Paired


class Bout:
    """The actor and a friend take one turn, and the foe the other. It is the actor's."""

    def __init__(self, world: World, rules: Ruleset, flanking: int, pools: Pools) -> None:
        self.world, self.rules, self.flanking, self.pools = world, rules, flanking, pools
        self._usual: dict[tuple[str, bool, bool, int], list[tuple[int, int]]] = {}

    @classmethod
    def among(cls, cast: dict[str, Creature], rules: Ruleset, flanking: int, pools: Pools) -> "Bout":
        creatures = {key: replace(who.copy(), id=key, owner=who.owner and ACTOR) for key, who in cast.items()}
        sides = [tuple(key for key in cast if (key in (ACTOR, FRIEND)) == ours) for ours in (True, False)]
        turns = tuple(Turn(f"#0.{place}", members) for place, members in enumerate(sides))
        world = World(creatures, fight=Fight(0, turns, 0))
        return cls(world, rules, flanking, {key: pools[who.id] for key, who in cast.items()})

    def changed(self, change: Callable[[World], object]) -> "Bout":
        world = self.world.copy()
        change(world)
        return Bout(world, self.rules, self.flanking, self.pools)

    def health(self, who: Creature) -> int:
        return 0 if "down" in who.stats.flags else sum([max(0, who[pool]) for pool in self.pools[who.id]])

    def command(self, table: Table, move: Move, who: Creature, *targets: str) -> Command:
        flanks = move.melee and who.id != FOE and self.flanking > 0
        return move.command(who.id, targets, flanks and table.roll(PERCENT, "flanking", who) <= self.flanking)

    def trials(self, move: Move, target: str, number: int) -> list[Trial]:
        """None if the rules refuse it, and one if it rolls no dice."""
        found: list[Trial] = []
        while len(found) < number and (trial := self.trial(move, target, len(found))):
            found.append(trial)
            if not trial.table.drawn:
                break
        return found

    def trial(self, move: Move, target: str, number: int) -> Trial | None:
        table = Paired(self.world.copy(), self.rules, number)
        after, aimed = table.world.creatures, (target, SECOND) if SECOND in self.pools else (target,)
        if not attempt(table, after[ACTOR], self.command(table, move, after[ACTOR], *aimed)):
            return None
        lost, marks = dict.fromkeys((ACTOR, FRIEND, FOE, SECOND), 0), {}
        for key, was in self.world.creatures.items():
            now = after.get(key)
            lost[key] = self.health(was) - (self.health(now) if now else 0)
            if now and now.effects is not was.effects and not now.has("down"):
                known = {effect.name for effect in was.effects}
                if new := [each.name for each in now.effects if each.name not in known and self._matters(each)]:
                    marks[key] = frozenset(new)
        brief = ACTOR in after and "standard" not in after[ACTOR].used
        whole = len(after) >= len(self.pools) and not any(who.has("down") for who in after.values())
        help = -lost[target] if target != FOE else -lost[ACTOR]
        return Trial(lost[FOE] + lost[SECOND], help, brief, marks if whole else {}, table)

    def _matters(self, effect: Effect) -> bool:
        does = effect.modifiers or effect.conditions or effect.triggers or effect.name in self.rules[CONDITIONS]
        return bool(does or not effect.quiet or effect.against)

    def next_turn(self, trial: Trial) -> "Bout":
        """As things stand at the actor's next turn, if nobody does anything meanwhile."""
        table = Paired(trial.table.world.copy(), self.rules, 0)
        table.perform(NEXT)
        table.perform(NEXT)
        for key, who in table.world.creatures.items():
            for pool in self.pools.get(key, ()):
                who.tally.pop(pool, None)
        return Bout(table.world, self.rules, self.flanking, self.pools)

    def follow(
        self, trial: Trial, friend: str, number: int, routine: Routine, spared: bool
    ) -> tuple[list[tuple[int, int]], bool]:
        """For each round after a move: how much more harm is dealt, and how much less taken. And whether it lasts.

        One who is `spared` is not attacked in the first round.
        """
        opening = {friend: trial.brief or friend != ACTOR, FOE: not spared}
        key = friend, opening[friend], spared, number
        if key not in self._usual:
            self._usual[key] = self._duel(self.world.copy(), friend, opening, number, routine, None)
        usual, world = self._usual[key], trial.table.world.copy()
        rounds = self._duel(world, friend, opening, number, routine, trial.marks)
        gains = [(dealt - was[0], was[1] - taken) for (dealt, taken), was in zip(rounds, usual, strict=False)]
        return gains + [(0, 0)] * (ROUNDS - len(gains)), _remain(world, trial.marks)

    def _duel(
        self,
        world: World,
        friend: str,
        opening: dict[str, bool],  # whether each acts in the first round
        number: int,
        routine: Routine,
        marks: dict[str, frozenset[str]] | None,
    ) -> list[tuple[int, int]]:
        """Harm is counted and undone after each turn, so that one lucky blow does not change all that follows."""
        table, rounds, creatures = Paired(world, self.rules, number), [], world.creatures
        self._mend(world, {})
        for place in range(ROUNDS):
            lost = Counter[str]()
            for key, other in ((friend, FOE), (FOE, friend)):
                before = {each: who.copy() for each, who in creatures.items()}
                who = creatures[key]
                if (place or opening[key]) and who.stats.flags.isdisjoint(IDLE):
                    self._act(table, who, creatures[other], routine)
                table.perform(NEXT)
                lost.update(self._mend(world, before))
            rounds.append((lost[FOE], lost[friend]))
            if marks is not None and not _remain(world, marks):
                break
        return rounds

    def _act(self, table: Table, who: Creature, other: Creature, routine: Routine) -> None:
        recover(table, who)
        for move in routine(who, other):
            made = move.affordable(who) and attempt(table, who, self.command(table, move, who, other.id))
            if made and "standard" in who.used:
                return

    def _mend(self, world: World, before: dict[str, Creature]) -> dict[str, int]:
        lost = {}
        for key, pools in self.pools.items():
            who, was = world.creatures.get(key), self.world.creatures[key]
            lost[key] = self.health(was) - (self.health(who) if who else 0)
            if who is None or "down" in who.stats.flags:
                who = world.creatures[key] = before[key]
            for pool in pools:
                who[pool] = was[pool]
        return lost


def _remain(world: World, marks: dict[str, frozenset[str]]) -> bool:
    """A spell that takes a round to cast leaves other effects than it began with."""
    effects = [(key, effect) for key, who in world.creatures.items() for effect in who.effects]
    cast = any(each.origin and (each.origin.who, each.origin.kind) == (ACTOR, "spell") for _, each in effects)
    return cast or any(effect.name in marks.get(key, ()) for key, effect in effects)


def recover(table: Table, who: Creature) -> None:
    """Stand up, and pick up a dropped weapon."""
    for flag, field in (("dropped", "pick_up"), ("prone", "stand")):
        if flag in who.stats.flags and (move := table.rules.commands.get("move")):
            attempt(table, who, move(**{"name": who.id, field: True}))
