"""Time passes in rounds of six seconds, and effects end on the count where they began.

Outside a fight an action takes no time; `wait` and `rest` give every creature the turns that fall in theirs.
"""

from collections.abc import Collection, Sequence
from typing import Annotated

from tablelaw.engine.commands import Anyone, Command, Task, Word
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.world import DAY, HOUR, MINUTE
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.naming import named
from tablelaw.rules.core.steps import EXPIRED, REST, SETTLE, TIME, TURN_END, TURN_START, Marked, Passing, Resting
from tablelaw.rules.core.story.bearing import begins_and_ends
from tablelaw.rules.core.story.news import changes_told, noticed, settle
from tablelaw.rules.core.time.durations import roll_amount, roll_span, write_span
from tablelaw.rules.map.ground import ground
from tablelaw.text import counted, listed

rule = Rule(
    "clock",
    __doc__,
    rulings=["Time passes before a rest heals, so the dying make their rolls first.", "A night is 8 hours or more."],
)
rule.rolls(rounds=None)

MAX_DAYS = 366
MAX_BUSY_ROUNDS = 2_000  # of one wait, played out one by one


def lapse(table: Table, who: Creature, gone: list[Effect]) -> None:
    """Follow up on effects that have just come off."""
    told = set()
    for effect in gone:
        unsaid = effect.quiet or effect.name in told or (effect.ends and effect.ends.edge == "turn")
        if table.listening and not (unsaid or who.bears(effect.name)):
            told.add(effect.name)
            ends = begins_and_ends(table, who, effect)[1]
            table.tell(f"{who.name} {ends}.", who, secret=not noticed(who, effect.name), kind="fate")
        EXPIRED.run(table, who, Marked(who, effect))
    if gone and who.id in table.world.creatures:
        settle(table, who)


def expire(table: Table, marks: Collection[str], at_end: bool) -> None:
    """End the effects that are overdue, or that last until the start or end of these turns or creatures."""
    clock = table.world.clock

    def due(effect: Effect) -> bool:
        ends = effect.ends
        if ends is None or ends.round > clock:
            return False
        return ends.round < clock or (ends.at in marks and (ends.edge == "end") == at_end)

    for who in [who for who in table.world.creatures.values() if who.stats.timed]:
        for effect in who.effects:
            if due(effect):
                lapse(table, who, who.drop(due))
                break


def begin_turn(table: Table, members: Sequence[Creature], *marks: str) -> None:
    expire(table, [*[who.id for who in members], *marks], at_end=False)
    upkeep = []
    for who in members:
        who.used.clear()
        if who.stats.hooks[TURN_START]:
            upkeep.append(Upkeep(who.id))
    table.then(*upkeep)
    if any(marks) and table.world.grid:
        table.then(*[Surroundings(who.id) for who in members if who.square])


@rule.task("surroundings")
class Surroundings(Task, frozen=True):
    """What is near a creature works on it as its turn in a fight begins."""

    who: str

    def perform(self, table: Table) -> None:
        who = table.creature(self.who)
        ground(table, who).turn_begins(who)


def end_turn(table: Table, keys: tuple[str, ...]) -> None:
    creatures = table.world.creatures
    if busy := [Upkeep(key, at_end=True) for key in keys if creatures[key].stats.hooks[TURN_END]]:
        table.then(*busy)
        table.then(Ending(keys, upkeep_done=True))
    else:
        expire(table, keys, at_end=True)


def tick(table: Table, rounds: int) -> None:
    """Move the clock on, and give a turn to those who have none in a fight."""
    world = table.world
    before, world.clock = world.clock, world.clock + rounds
    minutes, hours = world.clock // MINUTE - before // MINUTE, world.clock // HOUR - before // HOUR
    fighting = world.fight.members if world.fight else ()
    bystanders = [who for who in world.creatures.values() if who.id not in fighting]
    begin_turn(table, bystanders, "")
    if bystanders:
        table.then(Ending(tuple([who.id for who in bystanders])))
    if minutes:
        table.then(*[Ageing(who.id, minutes, hours) for who in world.creatures.values() if who.stats.hooks[TIME]])


@rule.task("upkeep")
class Upkeep(Task, frozen=True):
    who: str
    at_end: bool = False

    def holds_up(self) -> str:
        return self.who

    def perform(self, table: Table) -> None:
        if (who := table.world.creatures.get(self.who)) and "dead" not in who.stats.flags:
            (TURN_END if self.at_end else TURN_START).run(table, who, who)


@rule.task("ending")
class Ending(Task, frozen=True):
    members: tuple[str, ...]
    upkeep_done: bool = False

    def perform(self, table: Table) -> None:
        if self.upkeep_done:
            expire(table, self.members, at_end=True)
        else:
            end_turn(table, tuple([key for key in table.world.creatures if key in self.members]))


@rule.task("ageing")
class Ageing(Task, frozen=True):
    who: str
    minutes: int
    hours: int

    def perform(self, table: Table) -> None:
        if (who := table.world.creatures.get(self.who)) and not who.has("dead"):
            with changes_told(table, who):
                TIME.run(table, who, Passing(who, self.minutes, self.hours))
                SETTLE.run(table, who, who)


@rule.task("elapse")
class Elapse(Task, frozen=True):
    """Round by round while any creature has upkeep, and otherwise straight to the next hour or effect's end."""

    until: int
    busy_rounds: int = 0

    def perform(self, table: Table) -> None:
        world = table.world
        if world.clock >= self.until:
            return
        living = [who for who in world.creatures.values() if not who.has("dead")]
        busy = [who.name for who in living if who.stats.hooks[TURN_START] or who.stats.hooks[TURN_END]]
        if busy and self.busy_rounds >= MAX_BUSY_ROUNDS:
            raise Refusal(f"{listed(busy)} would need over {MAX_BUSY_ROUNDS:,} turns played out. Wait less at once.")
        ends = [effect.ends.round for who in world.creatures.values() for effect in who.effects if effect.ends]
        stop = min(self.until, (world.clock // HOUR + 1) * HOUR, *ends)
        tick(table, 1 if busy else max(1, stop - world.clock))
        table.then(Elapse(self.until, self.busy_rounds + bool(busy)))


def pass_time(table: Table, rounds: int) -> None:
    """Start time passing outside a fight. Tasks that are queued after this run once it has passed."""
    if table.world.fight:
        raise Refusal("Time passes turn by turn in a fight.", "Use {fight next}, or {fight end} first.")
    if not 0 < rounds <= MAX_DAYS * DAY:
        raise Refusal(f"From 1 round to {MAX_DAYS} days can pass at once.")
    table.require_free()
    table.then(Elapse(table.world.clock + rounds))


@rule.command("wait", group="Time", example="wait 10m")
class Wait(Command, frozen=True):
    """Let time pass: 1r is a round, 10m ten minutes, 2h two hours, 3d three days and 1d4h some hours."""

    span: str

    def perform(self, table: Table) -> None:
        rounds = roll_span(table, self.span)
        pass_time(table, rounds)
        table.tell(f"Time passes: {write_span(rounds)}.")


@rule.command("rest", group="Time", example="rest --hours 24")
class Rest(Command, frozen=True):
    """Sleep, heal and regain daily uses. Everyone rests unless some are named; 24 hours is a day of bed rest."""

    sleepers: Anyone = ()
    hours: Annotated[str | int, Word("How long, as a number or dice; 8 unless given.")] = 8
    care: Annotated[bool, Word("Long-term care, which doubles the healing.")] = False

    def perform(self, table: Table) -> None:
        sleepers = named(table, self.sleepers) or table.world.creatures.values()
        hours = roll_amount(table, self.hours)
        pass_time(table, hours * HOUR)
        table.tell(f"A rest of {counted(hours, 'hour')}.")
        days, over = divmod(hours, 24)
        nights = (2 * days + (over >= 8)) * (2 if self.care else 1)
        table.then(*[Waking(who.id, hours, nights) for who in sleepers])


@rule.task("waking")
class Waking(Task, frozen=True):
    who: str
    hours: int
    nights: int

    def perform(self, table: Table) -> None:
        if (who := table.world.creatures.get(self.who)) and not who.has("dead"):
            with changes_told(table, who):
                REST.run(table, who, Resting(who, self.hours, self.nights))
                SETTLE.run(table, who, who)
