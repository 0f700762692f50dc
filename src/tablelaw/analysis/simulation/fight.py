"""One unattended fight. Every move in it is a command that a player could have typed."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from tablelaw.analysis.simulation.arena import Arena
from tablelaw.analysis.tactics.bouts import IDLE, NEXT, PERCENT, attempt, recover
from tablelaw.analysis.tactics.choosing import Choice, Outlook, aimed_at, first_aid, needy
from tablelaw.analysis.tactics.engagement import Engagement
from tablelaw.analysis.tactics.moves import Move, are_linked
from tablelaw.dice import Dice, parse
from tablelaw.engine.orders import ALWAYS
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.core.time.actions import lacks

_MISHAPS = frozenset(("dropped", "prone"))
_command = lru_cache(maxsize=4096)(Move.command)


@cache
def _die(sides: int) -> Dice:
    return parse(f"1d{sides}")


class Fight:
    __slots__ = (
        "_changed", "_focus", "_foes", "_present", "_standing",
        "area", "arena", "book", "dropped", "engagement", "everyone", "rounds", "table", "used", "winner",
    )  # fmt: skip

    def __init__(self, arena: Arena, table: Table) -> None:
        self.arena, self.table, self.book, self.area = arena, table, arena.playbook, arena.encounter.melee.area
        self.everyone = [table.world.creatures[who.id] for who in arena.fighters]
        self.engagement = Engagement(table, arena.encounter.melee, self.everyone)
        self.dropped: set[str] = set()  # not those who were down to begin with
        self.used: list[tuple[str, str]] = []  # who, and which move
        self.rounds = 0
        self.winner: str | None = None  # none in a stalemate, or if nobody is left
        self._changed: list[str] = []  # those whose effects have, since the last look
        for who in self.everyone:
            who.watch = self._changed
        self._present = 0  # how many were at the table then
        self._standing: set[str] = set()
        self._foes: dict[str, list[Creature]] = {}  # by side, for the sides that are standing
        self._focus: dict[str, Creature] = {}

    def play(self) -> None:
        table, world = self.table, self.table.world
        self._line_up()
        self._raise_guards()
        if world.fight is None:
            table.perform(self.arena.start)
            self._take_stock()
        first, most = max(world.clock, world.fight.began if world.fight else 0), self.arena.encounter.rounds
        while len(self._foes) > 1 and world.clock - first < most:
            self.rounds = world.clock - first + 1
            self.take_turns(world.whose_turn())
            if len(self._foes) > 1:
                table.perform(NEXT)
                self._take_stock()
        self.winner = next(iter(self._foes)) if len(self._foes) == 1 else None

    def take_turns(self, keys: Sequence[str]) -> None:
        if not self._present:
            self._line_up()
        for key in keys:
            who = self.table.world.creatures.get(key)
            if who is None or key not in self._standing:
                continue
            if self.engagement.turn_begins(who):
                self._take_stock()
            if key in self._standing and who.stats.flags.isdisjoint(IDLE):
                self._take_turn(who)

    def health(self, who: Creature) -> int:
        left, tally = self.arena.whole[who.id], who.tally
        for pool in self.arena.pools[who.id]:
            if pool in tally:
                left += tally[pool]
        return left if left > 0 else 0

    def has_died(self, who: Creature) -> bool:
        """Nobody is there to tend one of the party who is left dying after a defeat."""
        abandoned = who.side == self.arena.party and who.side not in self._foes and "dying" in who.stats.conditions
        return abandoned or "dead" in who.stats.flags

    def stands(self, key: str) -> bool:
        return key in self._standing

    def _raise_guards(self) -> None:
        for who in self.everyone:
            guard = self.arena.styles[who.side] == "best" and self.book.guard(self.book.kind[who.id])
            if guard and self.table.order(who, guard.decision).rule == "ask":
                who.orders[guard.decision.name] = ALWAYS

    def _take_stock(self) -> None:
        creatures, changed = self.table.world.creatures, self._changed
        if len(creatures) != self._present:
            self._line_up()
        while changed:
            key = changed.pop()
            who = creatures.get(key)
            if (who is not None and "down" not in who.stats.flags) != (key in self._standing):
                self._line_up()

    def _line_up(self) -> None:
        creatures = self.table.world.creatures  # a summoned one may have gone
        were_standing, self._standing, self._present, self._foes = self._standing, set(), len(creatures), {}
        standing = []
        for who in self.everyone:
            if "down" not in who.stats.flags:
                if who.id in creatures:
                    standing.append(who)
                    self._standing.add(who.id)
            elif who.id in were_standing and who.id not in self.dropped:
                self.dropped.add(who.id)
                self._credit_the_fall(who)
        for who in standing:
            if who.side not in self._foes:
                self._foes[who.side] = [foe for foe in standing if foe.side != who.side]
        self.engagement.keep(self._standing)

    def _credit_the_fall(self, who: Creature) -> None:
        """An effect that puts a creature out of the fight, as a petrifying gaze does, costs it all that it had left."""
        for effect in who.effects:
            if effect.origin and "down" in who.stats.base.under((effect,)).flags and self.health(who):
                self.table.witness(who, self.health(who), effect.origin.who, effect.origin.name)
                return

    def _take_turn(self, who: Creature) -> None:
        book, foes = self.book, self._foes.get(who.side)
        if not foes:
            return
        if not who.stats.flags.isdisjoint(_MISHAPS):
            recover(self.table, who)
        kind, target = book.kind[who.id], self._target(who, foes)
        best = self.arena.styles[who.side] == "best"
        if best and (book.has_ploys(kind) or (book.cures(kind) and needy(self, who))):
            acted = self._weigh(who, target, foes)
        else:
            acted = not best and bool(book.cures(kind)) and self._first_of(who, first_aid(self, who))
            for move in () if acted else book.routine(kind, book.kind[target.id]):
                if acted := self._make(who, move, aimed_at(self, move, target, foes)):
                    break
        if not acted:
            self._struggle(who)

    def _weigh(self, who: Creature, target: Creature, foes: list[Creature]) -> bool:
        """Brief moves come first. Each may change what the others are worth."""
        tried: set[Move] = set()
        while True:
            choices = Outlook(self, who, target, foes).choices()
            brief = next((each for each in choices if each.brief and each.move not in tried), None)
            if brief is None:
                return self._first_of(who, [each for each in choices if not each.brief])
            tried.add(brief.move)
            self._make(who, brief.move, brief.targets)
            if not (foes := self._foes.get(who.side, [])) or who.id not in self._standing:
                return True
            target = target if target.id in self._standing else self._target(who, foes)

    def _first_of(self, who: Creature, choices: Iterable[Choice]) -> bool:
        return any(self._make(who, each.move, each.targets) for each in choices)

    def _struggle(self, who: Creature) -> None:
        """One who can do nothing else tries to escape whoever has a hold on it."""
        maneuver = self.table.rules.commands.get("maneuver")
        causes = {key for each in who.effects for key in (each.against, each.origin and each.origin.who)}
        for foe in self._foes.get(who.side, ()) if maneuver else ():
            if foe.id in causes or are_linked(who, foe):
                assert maneuver
                if self._make(who, Move("escape", maneuver, {"kind": "escape"}, field="target"), [foe]):
                    return

    def _target(self, who: Creature, foes: list[Creature]) -> Creature:
        way = self.arena.targeting[who.side]
        if way == "random":
            return foes[self.table.roll(_die(len(foes)), "target", who) - 1] if len(foes) > 1 else foes[0]
        if way == "spread":
            return foes[self.arena.places[who.id] % len(foes)]
        focus = self._focus.get(who.side)
        if focus is None or focus.id not in self._standing:
            healths = [self.health(foe) for foe in foes]
            focus = self._focus[who.side] = foes[healths.index(min(healths))]
        return focus

    def _make(self, who: Creature, move: Move, targets: list[Creature]) -> bool:
        table, engagement, flanking = self.table, self.engagement, False
        if ((move.pool or move.needs) and not move.affordable(who)) or (
            "full" in move.words and lacks(table, who, "full")
        ):
            return False
        if move.spreads and len(targets) < 2:
            return False
        if move.melee:
            if not engagement.has_room(who, targets[0]):
                targets = [foe for foe in self._foes[who.side] if engagement.has_room(who, foe)][: len(targets)]
                if not targets:
                    return False
            flanking = engagement.may_flank(who, targets[0])
            flanking = flanking and table.roll(PERCENT, "flanking", who) <= engagement.melee.flanking
        table.doing = use = who.id, move.name
        made = attempt(table, who, _command(move, who.id, tuple([each.id for each in targets]), flanking))
        table.doing = None
        if made:
            self.used.append(use)
            if move.aim == "foe":
                engagement.struck(who, targets[0], move.melee)
            self._take_stock()
        return made
