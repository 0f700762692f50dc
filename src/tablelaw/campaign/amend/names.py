"""Keeping commands that are run again to the creatures that they were given for."""

from contextlib import suppress
from typing import Any, NamedTuple, get_args

from msgspec.structs import fields, replace

from tablelaw.campaign.amend.arrivals import NOBODY
from tablelaw.campaign.amend.moves import ADD, Move
from tablelaw.campaign.play.binding import creature_named, present
from tablelaw.engine.commands import Command, Word
from tablelaw.engine.state.world import World
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.roster import Add
from tablelaw.text import pick, slug


class Roster(NamedTuple):
    """Whom a command of format 1 could name. Such an entry does not say whom it did name."""

    names: dict[str, str]  # by id
    sure: bool = True

    def meant(self, typed: str) -> str | None:
        """By the way that names were read in format 1, however they are read today."""
        for key in (typed, slug(typed)):
            if key in self.names:
                return key
        keys = {name: key for key, name in self.names.items()}
        with suppress(Refusal):
            return keys[pick(typed, keys, "creature")]
        return None


def roster_of(state: dict[str, Any], player: str | None) -> Roster:
    seen = (key for key in state["roster"] if player is None or not state[f"creature/{key}"].get("hidden"))
    return Roster({key: state[f"sheet/{key}"]["name"] for key in seen})


def rosters_within(moves: list[Move], after: dict[str, Any]) -> dict[int, Roster]:
    """An amendment of format 1 kept no state between its moves, so who was there is worked out from their story."""
    names, rosters = roster_of(after, None).names, {}
    hidden = names.keys() - roster_of(after, "").names.keys()
    for move in reversed(moves):
        told = [key for event in move.events for key in event.about]
        names = {key: key for key in told} | names  # one that has left since
        if move.command == ADD and not move.struck:
            count = move.fields.get("count", 1) * len(move.fields["sheets"])
            move.added = {key: names.pop(key) for key in list(dict.fromkeys(told))[:count]}
        elif move.command in ("update", "edit") or any(
            each.startswith("name=") for each in move.fields.get("changes", ())
        ):
            names = {key: key if key in told else name for key, name in names.items()}  # it had another name
        seen = {key: name for key, name in names.items() if move.player is None or key in told or key not in hidden}
        rosters[move.id] = Roster(seen, sure=False)
    return rosters


class Cast:
    """A creature's id comes from its name, so an amendment can give it another, or hand its own to someone else."""

    def __init__(self, rosters: dict[int, Roster]) -> None:
        self.rosters = rosters
        self.ids: dict[str, str] = {}  # where they differ: as it was, and as it is
        self.coming: dict[str, str] = {}  # the same, of those whom the move in hand brings from an encounter
        self.doubt = ""  # a name in the latest move that could not be worked out

    def now(self, key: str) -> str:
        return self.coming.get(key, self.ids.get(key, key))

    def follow(self, was: Move, played: Move) -> None:
        came, self.coming = self.coming, {}
        ids = {key: key for key in played.renamed} | self.ids | {new: self.now(old) for old, new in was.renamed.items()}
        self.ids = {key: played.renamed.get(now, now) for key, now in ids.items()}
        if not was.struck:
            self.ids |= dict.fromkeys(was.added, NOBODY)
            if not played.struck:
                self.ids |= came or zip(was.added, played.added, strict=False)

    def recast(self, move: Move) -> Move:
        """With the ids that its creatures have in this run."""
        answered = [
            each._replace(who=self.now(each.who), key=each.key.replace(f"{each.who}/", f"{self.now(each.who)}/", 1))
            for each in move.answered
        ]
        named = move.named and {typed: self.now(key) for typed, key in move.named.items()}
        return replace(move, answered=answered, named=named)

    def known(self, move: Move, typed: str) -> str | None:
        if move.named and typed in move.named:
            return move.named[typed]
        roster = self.rosters.get(move.id)
        key = roster.meant(typed) if roster else None
        return key and self.now(key)

    def meant(self, move: Move, corrected: bool, typed: str) -> str | None:
        """Only a name that the correction itself brings is looked up. Any other that is new is an id in a task."""
        key = self.known(move, typed)
        if key is not None or corrected:
            return key
        if move.id in self.rosters and not self.rosters[move.id].sure:
            self.doubt = typed
        return typed

    def _absent(self, move: Move, typed: str, world: World) -> bool:
        key = self.known(move, typed)
        return key is not None and present(world, key) is None and not (key and key in self.coming.values())

    def _arriving(self, move: Move, typed: str) -> str | None:
        """The id that it had, if the name is of one whom the move brings from an encounter."""
        bound = self.known(move, typed)
        if not (typed and self.coming) or not (bound is None or bound in self.coming.values()):
            return None
        return Roster(move.added).meant(typed)

    def dice_for(self, move: Move, world: World) -> list[str]:
        """Less those entered for a creature that is not there."""
        dice = []
        for each in move.dice:
            label, _, faces = each.partition("=")
            name, _, whose = label.strip().lower().removeprefix("aoo.").partition(".")
            if was := self._arriving(move, whose):
                dice += [f"{name}.{self.now(was)}={faces}"] if self.now(was) else []
            elif not self._absent(move, whose, world):
                dice.append(each)
        return dice

    def command_for(self, move: Move, command: Command, world: World) -> Command:
        """Those who join keep the names that they had, and a list goes on without those who are not there."""
        if isinstance(command, Add) and len(move.added) == command.count * len(command.sheets):
            sheets = [sheet for sheet in command.sheets for _ in range(command.count)]
            named = (replace(sheet, name=name) for sheet, name in zip(sheets, move.added.values(), strict=True))
            return replace(command, sheets=tuple(named), count=1)
        for field in fields(command):
            word = next((each for each in reversed(get_args(field.type)) if isinstance(each, Word)), Word())
            if word.names == "creature" and (value := getattr(command, field.name)):
                if isinstance(value, tuple):
                    left = tuple(each for each in value if not self._absent(move, each, world))
                    if left or not (field.required or word.positional):
                        command = replace(command, **{field.name: left})
                elif self.known(move, value) is None:
                    left = tuple(each for each in value.split(",") if not self._absent(move, each.strip(), world))
                    command = replace(command, **{field.name: ",".join(left) or value})
                else:  # refused here if it is gone, before its name can be read as a side's
                    creature_named(world, value, self.known(move, value), None)
        return command
