"""A command of play from the web: who may give it, its fields checked, and never twice."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tablelaw.campaign.campaign import Outcome
from tablelaw.campaign.hosting.settings import PERMISSIONS
from tablelaw.campaign.play.answers import player_of
from tablelaw.campaign.play.permissions import overruling
from tablelaw.campaign.storage.store import Store
from tablelaw.commands.catalog import commands_of
from tablelaw.commands.fields import Field, fields_of
from tablelaw.commands.reading.values import MAX_ITEMS, MAX_TEXT, read_values
from tablelaw.dice import parse
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.fiat import Set, settable
from tablelaw.text import printable, slug, suggestion
from tablelaw.views.projection import Viewer, outcome_view
from tablelaw.web.door.refusals import Forbidden, Missing, Stale
from tablelaw.web.live.snapshot import Snapshot, moves_of, version_of

MAX_DICE = 1000  # in a player's roll, each of which the log keeps
_EDITS = ("set", "damage", "heal", "effect")

Texts = Annotated[tuple[Annotated[str, Meta(max_length=MAX_TEXT)], ...], Meta(max_length=MAX_ITEMS)]


class Versioned(msgspec.Struct, forbid_unknown_fields=True):
    version: int | None = None


class Given(Versioned):
    fields: dict[str, Any] = {}
    dice: Texts = ()
    orders: Texts = ()
    force: bool = False


@cache
def _opened(command: type[Command]) -> type[Command]:
    """The same command, which the referee takes from a player for a creature of their own."""
    return type(command.__name__, (command,), {"for_players": True, "__doc__": command.__doc__})


def commands_for(now: Snapshot, viewer: Viewer) -> dict[str, type[Command]]:
    known = dict(commands_of(now.state.rules))
    if viewer is None:
        return known
    edits = _EDITS if now.may(viewer, "edit") else ()
    return {
        words: command if command.for_players else _opened(command)
        for words, command in known.items()
        if command.for_players or words in edits
    }


def command_named(now: Snapshot, viewer: Viewer, path: str) -> type[Command]:
    words, mine = path.lower().replace("/", " "), commands_for(now, viewer)
    if words in mine:
        return mine[words]
    if words in commands_for(now, None):
        raise Forbidden(f"Only the GM can give the command `{words}`.")
    raise Missing(f"There is no command '{printable(words)[:100]}'.{suggestion(words, mine)}")


def fields_for(now: Snapshot, command: type[Command], viewer: Viewer) -> list[Field]:
    """Those that the viewer may fill in."""
    theirs = [field for field in fields_of(command) if viewer is None or not field.word.gm_only]
    return [field for field in theirs if now.may(viewer, "force") or not field.word.overrules]


def build(command: type[Command], given: dict[str, Any], viewer: Viewer) -> Command:
    fields = fields_of(command)
    for field in fields:
        if viewer is not None and field.word.gm_only and field.name in given:
            raise Forbidden("That is for the GM to say.", f"Leave out {{{field.name.upper()}}}.")
    return command(**read_values(command.key, fields, given))


def require(now: Snapshot, viewer: Viewer, permission: str) -> None:
    if not now.may(viewer, permission):
        raise Forbidden(f"The GM has not allowed players to {PERMISSIONS[permission]}.")


def _as_player(now: Snapshot, command: Command, player: str) -> Command:
    """The actor goes by its id from here on, so that its name can't be read as a side's or as a list."""
    name, expression = getattr(command, "name", ""), getattr(command, "expression", "")
    if expression and parse(expression).count > MAX_DICE:
        raise Refusal(f"A player can roll up to {MAX_DICE:,} dice at once.")
    if not name:
        return command
    who = now.find(name, player)
    if who.player != player:
        raise Forbidden(f"{who.name} is not your character.")
    if isinstance(command, Set):
        keys = {slug(key) for key in (*settable(who), "conditions")}
        for change in command.changes:
            if slug(change.partition("=")[0]) not in keys:
                raise Forbidden(f"A player sets only figures and conditions, by their full names; not '{change}'.")
    return msgspec.structs.replace(command, name=who.id)


def give(now: Snapshot, viewer: Viewer, command: Command, given: Given) -> dict[str, Any]:
    if given.dice:
        require(now, viewer, "dice")
    if given.force or overruling(command):
        require(now, viewer, "force")
    if viewer is not None:
        command = _as_player(now, command, viewer)

    def submit() -> Outcome:
        may_force = now.may(viewer, "force")
        return now.campaign.submit(
            command, dice=given.dice, orders=given.orders, force=given.force, player=viewer, may_force=may_force
        )

    return once(now, viewer, given.version, submit)


def check_version(store: Store, viewer: Viewer, seen: int | None) -> int:
    current = version_of(store, viewer)
    if seen not in (None, current):
        raise Stale("The table had moved on since you looked, so nothing was done. Look again first.")
    return current


def once(now: Snapshot, viewer: Viewer, version: int | None, act: Callable[[], Outcome]) -> dict[str, Any]:
    """Act only if the sender has seen its latest version, which acting then leaves behind."""
    store = now.store
    with store.transaction(write=True):
        current = check_version(store, viewer, version)
        outcome = act()
        if viewer is not None:
            store.set_meta(moves=moves_of(store) | {viewer: current + 1})
        version = version_of(store, viewer)
    for_the_gm = viewer is not None and any(player_of(outcome.state, each) is None for each in outcome.waiting)
    return outcome_view(outcome, viewer) | {"version": version} | ({"waiting_for_gm": True} if for_the_gm else {})


def undo(now: Snapshot, viewer: Viewer) -> Outcome:
    """Call it inside `once`, whose transaction keeps the last entry last."""
    require(now, viewer, "undo")
    last = now.store.meta("undo", int, 0)
    if viewer is not None and not (last and now.store.entry(last).player == viewer):
        raise Forbidden("The last command was not yours, so only the GM can undo it.")
    return now.campaign.undo()
