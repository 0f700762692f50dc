"""Everything that play changes: the creatures, the clock and the fight."""

from __future__ import annotations

from itertools import filterfalse

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Ends
from tablelaw.engine.state.fallen import NOBODY, Fallen, Remains, pack
from tablelaw.engine.state.grid import Grid
from tablelaw.engine.state.prepared import Prepared
from tablelaw.errors import Refusal
from tablelaw.text import listed, pick, slug

ROUND, MINUTE, HOUR, DAY = 1, 10, 600, 14_400


class Turn(Struct, frozen=True, omit_defaults=True):
    """A place in the order. It outlasts its members, since effects end on the count where they began."""

    id: str
    members: tuple[str, ...]
    count: tuple[float, ...] = ()  # what the order is sorted by, highest first
    side: str = ""  # when a whole side shares it


class Fight(Struct, omit_defaults=True):
    began: int  # on the clock, in its first regular round; a surprise round comes before
    turns: tuple[Turn, ...] = ()
    index: int = -1
    unaware: tuple[str, ...] = ()
    guests: tuple[str, ...] = ()  # those who have stepped into this turn, having delayed or readied

    @property
    def members(self) -> list[str]:
        return [member for turn in self.turns for member in turn.members]


def _begun(wanted: str, names: dict[str, str]) -> dict[str, str]:
    """The names that begin so, or else those with such a word, or else those with a word that begins so."""
    for form in ("^-{}", "-{}-", "-{}"):
        found = {key: name for key, name in names.items() if form.format(wanted) in f"^-{slug(name)}-"}
        if found and wanted:
            return found
    return {}


class World(Struct, omit_defaults=True):
    creatures: dict[str, Creature] = {}
    clock: int = 0  # in rounds
    fight: Fight | None = None
    tally: dict[str, int] = {}  # what belongs to the whole table, such as the party's purse
    fallen: Fallen = NOBODY  # the dead who have left `creatures`
    encounters: dict[str, Prepared] = {}  # by the slug of each one's name
    grid: Grid | None = None

    def copy(self) -> World:
        creatures = {key: creature.copy() for key, creature in self.creatures.items()}
        return replace(self, creatures=creatures, fight=self.fight and replace(self.fight), tally={**self.tally})

    def find(self, typed: str, hidden_too: bool = True) -> Creature:
        """A creature by its id, a nickname, or the start of any word of its name. One of the fallen is fetched back."""
        found = self.creatures.get(typed)
        if found is not None and (hidden_too or not found.hidden):
            return found
        if (key := self._key(typed, hidden_too)) not in self.creatures:
            self.creatures[key] = self.fallen.unpack(key)
        return self.creatures[key]

    def _key(self, typed: str, hidden_too: bool) -> str:
        """The start of a name is meant for one of the fallen only if it fits nobody at the table."""
        wanted = slug(typed)
        names = {key: who.name for key, who in self.creatures.items() if hidden_too or not who.hidden}
        if wanted in names:
            return wanted
        if wanted not in map(slug, names.values()):
            dead = {key: name for key, name in self.fallen.names(hidden_too).items() if key not in self.creatures}
            if wanted in dead:
                return wanted
            called = {key: name for key, name in names.items() if wanted in map(slug, self.creatures[key].nicknames)}
            if fitting := called or _begun(wanted, names) or _begun(wanted, dead):
                if len(fitting) > 1:
                    raise Refusal(f"'{typed}' could be {listed(list(fitting.values())[:12], 'or')}.")
                return next(iter(fitting))
            names |= dead
        if not names:
            raise Refusal(f"There is no creature '{typed}': nobody is here yet.")
        keys = {name: key for key, name in names.items()}
        return keys[pick(typed, keys, "creature")]

    def parted(self) -> tuple[dict[str, Creature], dict[str, Remains]]:
        """Those at the table, and the fallen if they were read. One that was fetched goes back, if it is still dead."""
        if self.fallen.unread:
            return self.creatures, {}
        present, remains = dict(self.creatures), dict(self.fallen.remains)
        for key, who in self.creatures.items():
            if remains.pop(key, None) and who.has("dead") and not (self.fight and key in self.fight.members):
                remains[key] = pack(present.pop(key))
        return present, remains

    @property
    def round(self) -> int:
        """Of the fight: 0 is the surprise round."""
        return self.clock - self.fight.began + 1 if self.fight else 0

    def whose_turn(self) -> tuple[str, ...]:
        fight = self.fight
        if fight is None or fight.index < 0:
            return ()
        members = fight.turns[fight.index].members
        if self.clock < fight.began:
            members = tuple(filterfalse(fight.unaware.__contains__, members))
        return members + fight.guests if fight.guests else members

    def after(self, rounds: int) -> Ends:
        """Just before the present count, so many rounds from now."""
        fight = self.fight
        return Ends(self.clock + rounds, fight.turns[fight.index].id if fight and fight.index >= 0 else "")

    def next_turn(self, who: Creature) -> int:
        """The round in which a creature's turn next begins."""
        if fight := self.fight:
            for turn in fight.turns[fight.index + 1 :]:
                if who.id in turn.members:
                    return max(self.clock, fight.began) if who.id in fight.unaware else self.clock
        return self.clock + 1

    def until_next_turn(self, who: Creature) -> Ends:
        return Ends(self.next_turn(who), who.id, "turn")

    def through_next_turn(self, who: Creature, rounds: int = 1) -> Ends:
        return Ends(self.next_turn(who) + rounds - 1, who.id, "end")
