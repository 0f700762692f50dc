"""Who is at the table. A sheet with a player is a PC on the side `heroes`, and anything else is on `foes`.

A companion or a summoned creature joins its owner's side and takes that player's orders, but is no PC.
When a fight ends, the dead other than PCs leave the table. They can still be named, looted or raised.
"""

from msgspec.structs import replace

from tablelaw.engine.commands import Anyone, Command, Several
from tablelaw.engine.narration import secret
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.state.world import Fight
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.naming import named
from tablelaw.rules.core.creatures.numbering import SEEN, free_name, names_for, player_named, short_name
from tablelaw.rules.core.steps import EXPIRED, FIGHT_END, LEAVING, RANKS, Marked, review
from tablelaw.rules.core.time.durations import roll_amount
from tablelaw.rules.core.time.seats import unseat
from tablelaw.rules.core.time.turns import join
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import one_line, pick, slug

rule = Rule("roster", __doc__, rulings=["A creature added during a fight joins it, unless it is told to wait."])
rule.declares(stats=["seen"])
rule.fills(CONDITIONS, {"dead": {"flags": ["no-actions", "down"]}, "summoned": {"text": "Vanishes when this ends."}})

MAX_CREATURES = 500
GAMES = {"pf1": "Pathfinder 1e", "sf1": "Starfinder 1e", "ratings": "the ratings game"}


def fits(table: Table, sheet: Sheet) -> None:
    if sheet.game != table.rules.game:
        raise Refusal(f"{sheet.name} is written for {GAMES[sheet.game]}, but this is {GAMES[table.rules.game]}.")


def read_rank(table: Table, typed: str | None) -> str | None:
    ranks = table.rules[RANKS]
    if typed and not ranks:
        raise Refusal("These rules have no ranks.", "Switch on the rule ranks with {rules on}.")
    return pick(typed, ranks, "rank") if typed else None


@rule.task("add")
class Add(Command, frozen=True):
    sheets: tuple[Sheet, ...]
    count: int = 1
    hidden: bool = False
    owner: str = ""
    rounds: str | int = 0
    rank: str = ""
    waiting: bool = False  # stays out of fights until it is named

    def perform(self, table: Table) -> None:
        added = self.newcomers(table)
        self._summon(table, added)
        table.report("added", [who.name for who in added])
        if table.world.fight and not self.waiting:
            join(table, table.world.fight, added)

    def newcomers(self, table: Table) -> list[Creature]:
        world = table.world
        if len(world.creatures) + self.count * len(self.sheets) > MAX_CREATURES:
            carry_off_the_dead(table)  # those who died outside a fight
        if self.count < 1 or len(world.creatures) + self.count * len(self.sheets) > MAX_CREATURES:
            raise Refusal(f"Add at least one creature; a campaign holds up to {MAX_CREATURES}.")
        owner = table.find(self.owner) if self.owner else None
        return [self._enlist(table, sheet, name, owner) for sheet in self.sheets for name in self._names(table, sheet)]

    def _summon(self, table: Table, added: list[Creature]) -> None:
        rounds = roll_amount(table, self.rounds or 0, added[0]) if added else 0
        if rounds < 0:
            raise Refusal("A summoned creature stays for 1 round or more.")
        for who in added if rounds else ():
            who.add(Effect("summoned", ends=table.world.after(rounds)))

    def _names(self, table: Table, sheet: Sheet) -> list[str]:
        name = one_line(sheet.name)
        names = names_for(table, name, self.count, self.hidden)
        if names != [name] and sheet.player and self.count == 1 and not self.owner:
            raise Refusal(f"{name} is already here.", "Reread the sheet with {add --update}, or give another {--name}.")
        return names

    def _enlist(self, table: Table, sheet: Sheet, name: str, owner: Creature | None) -> Creature:
        fits(table, sheet)
        player = owner.player if owner else player_named(table, sheet.player)
        side = owner.side if owner else short_name(sheet.side or ("heroes" if player else "foes"), "a side").lower()
        rank = read_rank(table, self.rank) or sheet.rank
        sheet = replace(sheet, name=name, player=sheet.player and player, rank=rank)
        who = Creature(slug(name), sheet, side, player, owner.id if owner else None, self.hidden, waiting=self.waiting)
        who.bind(table.rules)
        table.world.creatures[who.id] = who
        company = f"{owner.name} and " if owner else ""
        table.tell(
            f"{name} joins {secret(company) if owner and owner.hidden else company}the {side}.", who, kind="books"
        )
        review(table, who)
        return who


@rule.task("update")
class Update(Command, frozen=True):
    """A new sheet for a creature, which keeps its damage, points, effects and orders."""

    name: str
    sheet: Sheet
    hidden: bool = False
    filed: Sheet | None = None  # as it was read, without what was kept from play; the next update starts from it

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        fits(table, self.sheet)
        if not free_name(table, self.sheet.name, who):
            raise Refusal(f"There is another {self.sheet.name} here already.")
        if who.owner is None:
            who.player = self.sheet.player or who.player
            who.side = one_line(self.sheet.side or who.side).lower()
        who.sheet = self.sheet
        who.bind(table.rules)
        table.tell(f"{who.name} has a new sheet.", who, secret=who.player is None, kind="books")
        review(table, who)
        if self.hidden and not who.hidden:
            hide(table, who)
        elif who.hidden and who.player:
            reveal(table, who)


def dismiss(table: Table, who: Creature) -> None:
    LEAVING.run(table, who, who)
    del table.world.creatures[who.id]
    table.world.fallen = table.world.fallen.without(who.id)
    if table.world.fight:
        unseat(table.world.fight, who.id)


def carry_off_the_dead(table: Table) -> None:
    """A dead PC stays, for its player still has a seat."""
    world = table.world
    fighting = world.fight.members if world.fight else []
    if dead := [who for who in world.creatures.values() if who.has("dead") and not (who.pc or who.id in fighting)]:
        for who in dead:
            who.square, who.height = None, 0  # it may be raised on another map
            del world.creatures[who.id]
        world.fallen = world.fallen.joined_by(dead, table.rules)


@rule.on(FIGHT_END, order=Phase.LAST)
def clear_the_field(table: Table, fight: Fight) -> None:
    carry_off_the_dead(table)


@rule.on(EXPIRED)
def vanish(table: Table, ended: Marked) -> None:
    if ended.effect.name == "summoned":
        table.tell(f"{ended.who.name} vanishes.", ended.who, kind="fate")
        dismiss(table, ended.who)


@rule.command("remove", group="Set up", example="remove goblin-2")
class Remove(Command, frozen=True):
    """Take creatures out of the campaign."""

    creatures: Several

    def perform(self, table: Table) -> None:
        for who in named(table, self.creatures):
            table.require_free(who)
            table.tell(f"{who.name} leaves the table.", who, kind="books")
            dismiss(table, who)


def reveal(table: Table, who: Creature) -> None:
    who.hidden = False
    table.tell(f"{who.name} appears.", who, kind="fate")


def hide(table: Table, who: Creature) -> None:
    if who.player is not None:
        raise Refusal(f"{who.name} is run by a player, who has to see it.")
    table.tell(f"{who.name} is lost from sight.", who, kind="fate")
    if not who.hidden:
        who.hidden, who[SEEN] = True, 1


@rule.command("reveal", group="Fight", example="reveal lurker")
class Reveal(Command, frozen=True):
    """Show hidden creatures to the players: those named, or else all."""

    creatures: Anyone = ()

    def perform(self, table: Table) -> None:
        chosen = named(table, self.creatures) or table.world.creatures.values()
        hidden = [who for who in chosen if who.hidden]
        if not hidden:
            raise Refusal("Nobody there is hidden.")
        for who in hidden:
            reveal(table, who)


@rule.command("hide", group="Fight", example="hide lurker")
class Hide(Command, frozen=True):
    """Keep creatures from the players, who then see nothing of them."""

    creatures: Several

    def perform(self, table: Table) -> None:
        for who in named(table, self.creatures):
            hide(table, who)
