"""A fight goes turn by turn, in rounds. If only some are aware of their foes, those get a surprise round first."""

from typing import Annotated

from msgspec.structs import replace

from tablelaw.engine.commands import Anyone, Command, Several, Task, Whoever, Word
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Ends
from tablelaw.engine.state.world import Fight, World
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.naming import gm_speaks_for_others, named
from tablelaw.rules.core.steps import BLOCK, BRING_ON, FIGHT_END, INITIATIVE, JOIN_FIGHT
from tablelaw.rules.core.time.clock import begin_turn, end_turn, lapse, tick
from tablelaw.rules.core.time.seats import share, unseat
from tablelaw.text import listed

rule = Rule(
    "turns",
    __doc__,
    rulings=[
        "The dead are skipped. The unconscious keep their turn, since they may have a roll to make.",
        "A companion or a summoned creature that joins a fight under way shares its owner's turn.",
        "A turn ends when all who can act in it are done and no question holds it, or when the GM ends it.",
        "Nobody waits for a companion whose owner is done, though it may act while the turn lasts.",
    ],
)
# Marks among what a creature has used: it has ended its turn, or stepped into this one with a readied action.
DONE, REACTED = "done", "reacted"


def ongoing(table: Table) -> Fight:
    if table.world.fight is None:
        raise Refusal("There is no fight.", "Begin one with {fight start}.")
    return table.world.fight


def _in_turn(world: World) -> list[Creature]:
    """In the order of initiative."""
    up = world.whose_turn()
    return [world.creatures[key] for key in world.fight.members if key in up] if world.fight else []


def done_with_turn(world: World) -> list[str]:
    return [key for key in world.whose_turn() if DONE in world.creatures[key].used]


def is_up(world: World, who: Creature) -> bool:
    """Whether its turn is under way, though it may be unable to act."""
    return who.id in world.whose_turn() and DONE not in who.used and not who.has("dead")


def acting(world: World) -> list[Creature]:
    """Those who may act now: outside a fight, everyone who is able."""
    present = _in_turn(world) if world.fight else world.creatures.values()
    return [who for who in present if DONE not in who.used and not who.has("no-actions")]


def owed(world: World) -> list[Creature]:
    """Those whom the turn waits for."""
    done, able = done_with_turn(world), acting(world) if world.fight else []
    return [
        who
        for who in able
        if not (who.has("down") or who.bears("delaying") or REACTED in who.used or who.owner in done)
    ]


def all_done(world: World) -> bool:
    return bool(done_with_turn(world)) and not owed(world)


def join(table: Table, fight: Fight, joining: list[Creature]) -> None:
    def follows_owner(who: Creature) -> bool:
        return share(fight, who.id, lambda turn: who.owner in turn.members)

    if rolling := [who for who in joining if not follows_owner(who)]:
        table.rules[INITIATIVE](table, fight, rolling)
    for who in joining:
        who.waiting = False
        JOIN_FIGHT.run(table, who, who)


Encounters = Annotated[
    tuple[str, ...], Word("Bring this prepared encounter to the table.", flag="encounter", names="encounter")
]


@rule.command("fight start", group="Fight", example="fight start --unaware ayla")
class FightStart(Command, frozen=True):
    """Roll initiative and begin. Everyone takes part who is alive and not waiting, unless some are named."""

    fighters: Anyone = ()
    without: Annotated[Several, Word("Leave this creature out.", names="creature")] = ()
    unaware: Annotated[Several, Word("This creature or side is surprised.", names="creature")] = ()
    first: Annotated[str, Word("This side acts first, whatever the rolls.", names="side")] = ""
    encounters: Encounters = ()

    def newcomers(self, table: Table) -> list[Creature]:
        return table.rules[BRING_ON](table, self.encounters)

    def perform(self, table: Table) -> None:
        world = table.world
        if world.fight:
            raise Refusal("A fight is already under way.", "Use {fight join} for latecomers, or {fight end}.")
        table.require_free()
        came = [who for who in self.newcomers(table) if not who.waiting]
        left_out = named(table, self.without)
        everyone = [who for who in world.creatures.values() if not who.waiting]
        chosen = named(table, self.fighters, lambda who: not who.waiting) or everyone
        fighters = [who for who in dict.fromkeys(chosen + came) if who not in left_out and not who.has("dead")]
        if not fighters:
            raise Refusal("There is nobody to fight.", "Bring creatures in with {add}.")
        unaware = tuple(who.id for who in named(table, self.unaware) if who in fighters)
        surprise = 0 < len(unaware) < len(fighters)
        fight = world.fight = Fight(world.clock + surprise, unaware=unaware if surprise else ())
        table.headline("A fight begins.")
        join(table, fight, fighters)
        if self.first:
            ahead = {who.id for who in named(table, (self.first,))}
            fight.turns = tuple(sorted(fight.turns, key=lambda turn: ahead.isdisjoint(turn.members)))
        table.headline("Surprise round." if surprise else "Round 1.")
        if waiting := [who.name for who in world.creatures.values() if who.waiting]:
            table.note(f"Waiting to join the fight: {listed(waiting)}.")
        table.then(Advance())


@rule.command("fight next", group="Fight", example="fight next")
class FightNext(Command, frozen=True):
    """End the turn, and begin the next."""

    def perform(self, table: Table) -> None:
        ongoing(table)
        table.require_free()
        end_turn(table, table.world.whose_turn())
        table.then(Advance())


@rule.command("done", group="Fight", example="done ayla", for_players=True)
class Done(Command, frozen=True):
    """End a creature's turn. One that several share ends when the last of them is done."""

    name: Whoever

    def perform(self, table: Table) -> None:
        ongoing(table)
        up = table.world.whose_turn()
        chosen = named(table, (self.name,), lambda who: who.id in up and DONE not in who.used and not who.has("dead"))
        gm_speaks_for_others(table, self.name, chosen)
        for who in chosen:
            if who.id not in up:
                raise Refusal(f"It is not {who.name}'s turn, so there is none to end.")
            if DONE in who.used:
                raise Refusal(f"{who.name} is done already.")
            who.used[DONE] = 1
        for secret in (False, True):
            if some := [who for who in chosen if (who.player is None) == secret]:
                names = listed(who.name for who in some)
                table.tell(f"{names} {'are' if some[1:] else 'is'} done.", *some, secret=secret, kind="books")
        if waited_for := [who.name for who in owed(table.world) if not who.hidden]:
            table.note(f"Still to act: {listed(waited_for)}.")


@rule.task("advance")
class Advance(Task, frozen=True):
    """On to the next turn that has someone alive in it."""

    def perform(self, table: Table) -> None:
        world = table.world
        fight = world.fight
        if fight is None:
            return
        for _ in range(2 * len(fight.turns)):  # twice round, in case the first is a surprise round
            fight.index += 1
            fight.guests = ()
            if fight.index == len(fight.turns):
                fight.index = 0
                tick(table, 1)
                if table.listening:
                    table.headline(f"Round {world.round}.")
            passed = _take_together(world, fight, more) if (more := table.rules[BLOCK](world, fight)) else ()
            living, beginning = [], []
            for key in world.whose_turn():
                if who := world.creatures.get(key):
                    if "dead" not in who.stats.flags:
                        living.append(who)
                    if not who.used.pop("delayed", 0):
                        beginning.append(who)
            if table.listening and living:
                _announce(table, [who for who in _in_turn(world) if who in living])
            begin_turn(table, beginning, fight.turns[fight.index].id, *passed)
            if living:
                return


def _take_together(world: World, fight: Fight, more: int) -> tuple[str, ...]:
    """Take so many more turns at once, as guests in the last. Gives the ids of the turns before it."""
    passed = fight.turns[fight.index : fight.index + more]
    fight.index += more
    surprised = fight.unaware if world.clock < fight.began else ()
    fight.guests = tuple(key for turn in passed for key in turn.members if key not in surprised)
    return tuple(turn.id for turn in passed)


def _announce(table: Table, members: list[Creature]) -> None:
    for hidden in (False, True):
        if some := [who for who in members if who.hidden == hidden]:
            table.tell(f"Turn: {listed(who.name for who in some)}.", *some, kind="turn")


@rule.command("fight join", group="Fight", example="fight join goblin-5")
class FightJoin(Command, frozen=True):
    """Bring creatures that were left out, or a prepared encounter, into the fight."""

    fighters: Anyone = ()
    encounters: Encounters = ()

    def newcomers(self, table: Table) -> list[Creature]:
        return table.rules[BRING_ON](table, self.encounters)

    def perform(self, table: Table) -> None:
        fight = ongoing(table)
        if not (self.fighters or self.encounters):
            raise Refusal("Name those who join the fight.", "Or give {--encounter}.")
        came = [who for who in self.newcomers(table) if not who.waiting]
        chosen = named(table, self.fighters, lambda who: who.id not in fight.members and not who.has("dead"))
        joining = list(dict.fromkeys(chosen + came))
        for who in joining:
            if who.id in fight.members:
                raise Refusal(f"{who.name} is already in the fight.")
            table.tell(f"{who.name} joins the fight.", who, kind="fate")
        join(table, fight, joining)


@rule.command("fight leave", group="Fight", example="fight leave goblin-2")
class FightLeave(Command, frozen=True):
    """Take creatures out of the fight, as when they flee. They stay in the campaign."""

    fighters: Several

    def perform(self, table: Table) -> None:
        fight = ongoing(table)
        for who in named(table, self.fighters, lambda who: who.id in fight.members):
            if who.id not in fight.members:
                raise Refusal(f"{who.name} is not in the fight.")
            table.require_free(who)
            unseat(fight, who.id)
            table.tell(f"{who.name} leaves the fight.", who, kind="fate")


@rule.command("fight end", group="Fight", example="fight end")
class FightEnd(Command, frozen=True):
    """End the fight. Timed effects go on running."""

    def perform(self, table: Table) -> None:
        fight = ongoing(table)
        table.require_free()
        table.headline("The fight is over.")
        table.world.fight = None
        counts = {turn.id for turn in fight.turns}
        for who in list(table.world.creatures.values()):
            who.effects = tuple(  # those counts are gone, so the round alone marks the end
                replace(each, ends=Ends(each.ends.round)) if each.ends and each.ends.at in counts else each
                for each in who.effects
            )
            end_brief_effects(table, who)
        FIGHT_END.announce(table, fight)


def end_brief_effects(table: Table, who: Creature) -> None:
    """What lasts until a creature's next turn ends with the fight or, outside one, with the action."""
    who.used.clear()
    lapse(table, who, who.drop(lambda effect: effect.ends is not None and effect.ends.edge == "turn"))
