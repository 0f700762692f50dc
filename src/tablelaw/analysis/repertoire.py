"""What a creature can do with its turn, and what each move is worth against a foe, as tried out under the rules."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tablelaw.analysis.health import vital_pools
from tablelaw.analysis.unattended import RandomTable
from tablelaw.campaign.state import State
from tablelaw.engine.commands import Command
from tablelaw.engine.creature import Creature
from tablelaw.engine.world import World
from tablelaw.errors import Refusal

TRIALS = 100
CROWD = 3  # the most foes that one action is aimed at
BETTER = 1.15  # a move must beat one that is listed earlier by this much, so that chance in the trials decides little


class Move(NamedTuple):
    name: str
    command: Callable[..., Command]  # takes `name` and `targets`
    targets: int = 1
    full: bool = False  # it takes the whole turn


def attacks(who: Creature) -> Iterator[Move]:
    rules = who.stats.rules
    attack = rules.commands.get("attack")
    if attack is None:
        return
    fields = attack.__struct_fields__
    namers = [namer for rule in rules.active.values() for kind, namer in rule.namers if kind == "weapon"]
    for weapon in dict.fromkeys(name for namer in namers for name in namer(who)):
        ways: dict[str, dict[str, object]] = {weapon: {"weapon": weapon}}
        if "power_attack" in fields and who.sheet.has("power attack"):
            ways[f"{weapon} with Power Attack"] = {"weapon": weapon, "power_attack": True}
        for name, given in ways.items():
            yield Move(name, partial(attack, **given))
            if "full" in fields:
                yield Move(name, partial(attack, full=True, **given), CROWD, full=True)


class Repertoire(dict[tuple[str, str], tuple[Move, ...]]):
    """`repertoire[attacker, target]`, by their ids, is the attacker's moves from the best down."""

    def __init__(self, state: State) -> None:
        self._state = state
        creatures = state.world.creatures
        kinds = {key: msgspec.json.encode([replace(who.sheet, name=""), who.pc]) for key, who in creatures.items()}
        first = {kind: key for key, kind in reversed(kinds.items())}
        self._like = {key: first[kind] for key, kind in kinds.items()}

    def __missing__(self, pair: tuple[str, str]) -> tuple[Move, ...]:
        alike = self._like[pair[0]], self._like[pair[1]]
        self[pair] = self[alike] if alike != pair else self._ranked(*map(self._rested, pair))
        return self[pair]

    def _rested(self, key: str) -> Creature:
        who = self._state.world.creatures[key]
        twin = Creature(who.id, who.sheet, who.side, who.player, who.owner)
        twin.stats = who.stats.base
        return twin

    def _ranked(self, who: Creature, target: Creature) -> tuple[Move, ...]:
        worth = {move: harm for move in attacks(who) if (harm := self._tried(move, who, target)) is not None}
        ranked = []
        while worth:
            best = max(worth.values())
            ranked.append(next(move for move, harm in worth.items() if harm * BETTER >= best))
            del worth[ranked[-1]]
        return tuple(ranked)

    def _tried(self, move: Move, who: Creature, target: Creature) -> float | None:
        """The mean harm to a few such foes, or None if the rules refuse the move."""
        foes = {f"foe {number}": target.copy() for number in range(move.targets)}
        for key, foe in foes.items():
            foe.id = key
        start, pools = World({who.id: who, **foes}), vital_pools(target)
        command, source, harm = move.command(name=who.id, targets=tuple(foes)), Random(), 0
        for trial in range(TRIALS):
            source.seed(trial)
            table = RandomTable(start.copy(), self._state.rules, "pass", source)
            try:
                table.perform(command)
            except Refusal:
                return None
            for foe in map(table.world.creatures.__getitem__, foes):
                harm += sum([foe.stats[pool] - max(0, foe[pool]) for pool in pools])
        return harm / TRIALS
