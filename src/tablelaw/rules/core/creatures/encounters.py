"""The GM can prepare encounters by name. Their creatures are off the table, and unknown to the players, until used."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from tablelaw.engine.commands import Command, Word
from tablelaw.engine.rehearsal import Rehearsal
from tablelaw.engine.rulesets.parts import Step
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.prepared import Group, Prepared
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.numbering import short_name
from tablelaw.rules.core.creatures.roster import Add, read_rank
from tablelaw.rules.core.steps import BRING_ON
from tablelaw.text import listed, one_line, pick, slug

rule = Rule(
    "encounters",
    __doc__,
    rulings=[
        "An encounter is used once: its creatures come to the table, and it leaves the list.",
        "They are numbered when they come, after any of their name who are there by then.",
    ],
)
MAX_ENCOUNTERS = 200


class Arrival(NamedTuple):
    encounter: Prepared
    groups: list[list[Creature]]  # the creatures of each of its groups


ARRIVED = Step[Arrival]("an encounter arrives")  # they are at the table, and initiative is yet to be rolled


def encounter_named(world: World, typed: str) -> Prepared:
    if not world.encounters:
        raise Refusal(f"There is no encounter '{typed}': none is prepared.", "Prepare one with {add --encounter}.")
    names = {each.name: each for each in world.encounters.values()}
    return world.encounters.get(slug(typed)) or names[pick(typed, names, "encounter")]


def keep(world: World, encounter: Prepared) -> None:
    """One with nobody in it is dropped. Copies of a world share the mapping, so it is never changed in place."""
    kept = world.encounters | {slug(encounter.name): encounter}
    world.encounters = {key: each for key, each in kept.items() if each.groups}


def _enlist(table: Table, encounter: Prepared) -> list[list[Creature]]:
    came: list[list[Creature]] = []
    first_of: dict[str, Creature] = {}
    for group in encounter.groups:
        owner = first_of[group.owner].id if group.owner else ""
        came.append(Add((group.sheet,), group.count, group.hidden, owner, waiting=group.waiting).newcomers(table))
        first_of.setdefault(group.sheet.name, came[-1][0])
    return came


def rehearsed(rules: Ruleset, encounter: Prepared) -> list[list[Creature]]:
    """The creatures of each group, as they would be at an empty table."""
    return _enlist(Rehearsal(World(), rules), encounter)


@rule.owns(BRING_ON)
def bring_on(table: Table, typed: Sequence[str]) -> list[Creature]:
    """Put encounters on the table, and give their creatures. None of them is in a fight yet."""
    came: list[Creature] = []
    for encounter in {each.name: each for each in (encounter_named(table.world, name) for name in typed)}.values():
        keep(table.world, Prepared(encounter.name))
        table.tell(f"The encounter {encounter.name} comes to the table.", secret=True)
        groups = _enlist(table, encounter)
        ARRIVED.announce(table, Arrival(encounter, groups))
        came += [who for group in groups for who in group]
    return came


def in_words(groups: Sequence[Group]) -> str:
    return listed(f"{each.sheet.name} ×{each.count}" if each.count > 1 else each.sheet.name for each in groups)


def _group_named(encounter: Prepared, typed: str) -> str:
    return pick(typed, dict.fromkeys(each.sheet.name for each in encounter.groups), f"creature in {encounter.name}")


@rule.task("encounter add")
class Prepare(Command, frozen=True):
    """What `add --encounter` does in place of the addition."""

    encounter: str
    addition: Add

    def perform(self, table: Table) -> None:
        world, name = table.world, short_name(self.encounter, "an encounter")
        if not slug(name):
            raise Refusal("An encounter's name needs a letter or a digit.")
        if slug(name) not in world.encounters and len(world.encounters) >= MAX_ENCOUNTERS:
            raise Refusal(f"A campaign holds up to {MAX_ENCOUNTERS} prepared encounters.")
        encounter = world.encounters.get(slug(name), Prepared(name))
        added = self._groups(table, encounter)
        for group in added:
            encounter = replace(encounter, groups=_with(encounter.groups, group))
        rehearsed(table.rules, encounter)  # what would be refused on the day is refused now
        keep(world, encounter)
        table.tell(f"The encounter {encounter.name} now has {in_words(encounter.groups)}.", secret=True)
        table.report("encounter", encounter.name)
        table.report("added", [group.sheet.name for group in added for _ in range(group.count)])

    def _groups(self, table: Table, encounter: Prepared) -> list[Group]:
        add, owner = self.addition, ""
        if add.count < 1:
            raise Refusal("Add at least one creature.")
        if add.rounds:
            raise Refusal("A prepared creature is not summoned.", "{--rounds} does not go with {--encounter}.")
        if played := next((sheet for sheet in add.sheets if sheet.player), None):
            raise Refusal(f"{played.name} is run by a player, who has to see it.", "Leave out {--encounter}.")
        if add.owner:
            owner = _group_named(encounter, add.owner)
            if sum(each.count for each in encounter.groups if each.sheet.name == owner) > 1:
                raise Refusal(f"There is more than one {owner}.", "Give the owner a {--name} of its own.")
        rank = read_rank(table, add.rank)
        sheets = [replace(sheet, name=one_line(sheet.name), rank=rank or sheet.rank) for sheet in add.sheets]
        return [Group(sheet, add.count, add.hidden, add.waiting, owner) for sheet in sheets]


def _with(groups: tuple[Group, ...], new: Group) -> tuple[Group, ...]:
    """More of the same join their group."""
    for place, group in enumerate(groups):
        if replace(group, count=new.count) == new:
            return (*groups[:place], replace(group, count=group.count + new.count), *groups[place + 1 :])
    return (*groups, new)


@rule.command("encounter remove", group="Set up", example="encounter remove ambush goblin --count 2")
class RemoveEncounter(Command, frozen=True):
    """Drop a prepared encounter, or take one kind of creature out of it."""

    encounter: Annotated[str, Word(names="encounter")]
    creature: Annotated[str, Word(positional=True)] = ""
    count: Annotated[int | None, Word("Only this many of them.")] = None

    def perform(self, table: Table) -> None:
        encounter = encounter_named(table.world, self.encounter)
        if self.count is not None and not (self.creature and self.count > 0):
            raise Refusal("Name the creature, and take out at least one.")
        left = replace(encounter, groups=self._left(encounter) if self.creature else ())
        keep(table.world, left)
        news = f"now has {in_words(left.groups)}" if left.groups else "is dropped"
        table.tell(f"The encounter {encounter.name} {news}.", secret=True)

    def _left(self, encounter: Prepared) -> tuple[Group, ...]:
        """The latest go first. A companion goes with its owner."""
        name = _group_named(encounter, self.creature)
        there = sum(each.count for each in encounter.groups if each.sheet.name == name)
        if (self.count or 0) > there:
            raise Refusal(f"{encounter.name} has only {there} of {name}.")
        staying, left = there - (self.count or there), list[Group]()
        for group in encounter.groups:
            count = group.count
            if group.sheet.name == name:
                count = min(count, staying)
                staying -= count
            if count and group.owner in ("", *(each.sheet.name for each in left)):
                left.append(replace(group, count=count))
        return tuple(left)
