"""Which command a correction is for. An action is one thing, however many answers carried it on."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.campaign.amend.moves import AMEND, Move, episodes
from tablelaw.campaign.amend.script import Script, script_from
from tablelaw.campaign.amend.told import unbroken
from tablelaw.campaign.play.answers import Answer, Proceed
from tablelaw.campaign.records import Event
from tablelaw.campaign.storage.store import Store
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.text import listed

ANSWERS = (Answer.key, Proceed.key)
_TARGETS = ("targets", "target", "patient", "receiver", "creatures")


class Reached(NamedTuple):
    script: Script  # the commands that an amendment would run again
    place: int

    @property
    def move(self) -> Move:
        return self.script.moves[self.place]

    def story(self) -> list[Event]:
        """Of the whole action, as it stands."""
        episode = episodes(self.script.moves)
        moves = [move for move in self.script.moves if episode[move.id] == episode[self.move.id]]
        return unbroken(event for move in moves for event in move.events)


def standing_move(store: Store, number: int) -> Reached:
    """The entry's own command."""
    entry = store.entry(number)
    script = script_from(store, entry.fields["since"] if entry.command == AMEND else number)
    for place, move in enumerate(script.moves):
        if move.id == number:
            return Reached(script, place)
    if entry.command == AMEND:
        raise Refusal(f"Entry {number} is an amendment. Amend entry {entry.concerns} again, or undo it.")
    if entry.command in ("undo", "redo") or not (entry.changes or entry.fields):
        raise Refusal(f"Entry {number} is `{entry.command}`, which is no move in the game.")
    raise Refusal(f"Entry {number} was undone, so there is nothing to amend.")


def standing_action(store: Store, number: int) -> Reached:
    """The command that began the action which the entry is part of."""
    reached = standing_move(store, number)
    if reached.move.command not in ANSWERS or not (began := reached.move.actions):
        return reached
    if len(began) > 1:
        entries = listed(map(str, began), "or")
        raise Refusal(f"Entry {number} carried on {len(began)} actions. Amend the one that you mean: entry {entries}.")
    return standing_move(store, began[0])


def reworded(command: Command, actor: str = "", targets: Sequence[str] = (), amount: str = "") -> Command:
    """The same command by someone else, at someone else, or for another amount.

    The `name` in a deed is who does it, and in a command such as `damage` it is whom that is for.
    """
    if actor:
        command = replace(command, **{_field(command, "--by", "name" if command.for_players else ""): actor})
    if targets:
        field = _field(command, "--target", *_TARGETS, "" if command.for_players else "name")
        several = isinstance(getattr(command, field), tuple)
        command = replace(command, **{field: tuple(targets) if several else ",".join(targets)})
        if getattr(command, "square", "") and command.for_players:  # they take the place of whoever the area caught
            command = replace(command, square="")
    if amount:
        command = replace(command, **{_field(command, "--amount", "expression", "amount"): amount})
    return command


def _field(command: Command, flag: str, *names: str) -> str:
    for name in names:
        if name in command.__struct_fields__:
            return name
    raise Refusal(f"`{command.key}` has nothing for {flag} to change. Give the whole command in its place.")
