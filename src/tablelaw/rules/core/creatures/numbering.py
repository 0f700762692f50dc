"""Names for newcomers. Those that the players see are numbered as if those they have never seen were not there."""

import re
from collections.abc import Iterator
from itertools import count, islice

from msgspec.structs import replace

from tablelaw.engine.commands import MAX_LABEL
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.text import one_line, slug

MAX_NAME = 100
SEEN = "seen"  # the tally of a hidden creature that the players know of


def _holders(world: World) -> dict[str, str]:
    """Every id and name in use, as it is compared, with the id of its holder."""
    names = world.fallen.names() | {key: who.name for key, who in world.creatures.items()}
    return {slug(name): key for key, name in names.items()} | {key: key for key in names}


def _check(name: str) -> None:
    if not slug(name) or len(name) > MAX_NAME or slug(name) == "gm":
        raise Refusal(f"A name needs 1 to {MAX_NAME} characters, and cannot be GM.")


def free_name(table: Table, name: str, besides: Creature | None = None) -> bool:
    _check(name)
    return _holders(table.world).get(slug(name)) in (None, besides and besides.id)


def short_name(typed: str, what: str) -> str:
    if len(text := one_line(typed)) > MAX_LABEL:
        raise Refusal(f"The name of {what} is over the limit of {MAX_LABEL} characters.")
    return text


def player_named(table: Table, typed: str | None, besides: Creature | None = None) -> str | None:
    """As that player is spelled at the table already, so that `alice` and `Alice` are one."""
    name = short_name(typed or "", "a player")
    players = (who.player for who in table.world.creatures.values() if who.player and who is not besides)
    return next((player for player in players if slug(player) == slug(name)), name or None)


def _never_seen(world: World) -> set[str]:
    unseen = (world.fallen.remains.keys() - world.fallen.names(hidden_too=False)) | world.creatures.keys()
    return {key for key in unseen if (who := world.find(key)).hidden and not who[SEEN]}


def _numbered(name: str, taken: set[str], first: int) -> Iterator[str]:
    return (each for number in count(first) if slug(each := f"{name[:90]} {number}") not in taken)


def names_for(table: Table, name: str, number: int, hidden: bool) -> list[str]:
    """Names for so many newcomers. A creature that was never seen gives its name up to one that will be."""
    _check(name)
    holders, unseen = _holders(table.world), set() if hidden else _never_seen(table.world)
    taken = {each for each, key in holders.items() if key not in unseen}
    if number == 1 and taken.isdisjoint((slug(name), slug(f"{name[:90]} 1"))):
        names = [name]
    else:
        names = list(islice(_numbered(name, taken, 2 if slug(name) in taken else 1), number))
    spare = _numbered(re.sub(r" [0-9]+$", "", name), {*holders, *map(slug, names)}, 2)
    for key in dict.fromkeys(holders[slug(each)] for each in names if slug(each) in holders):
        _rename(table, table.find(key), next(spare))
    return names


def _rename(table: Table, who: Creature, name: str) -> None:
    """Its id changes too, or the old name would still reach it."""
    table.require_free()  # a paused action holds ids
    table.tell(f"The hidden {who.name} is now called {name}, so that no number gives it away.", secret=True)
    world, old, new = table.world, who.id, slug(name)

    def key(each: str) -> str:
        return new if each == old else each

    def repointed(effect: Effect) -> Effect:
        source = "/".join(map(key, effect.source.split("/")))
        ends = effect.ends and replace(effect.ends, at=key(effect.ends.at))
        return replace(effect, source=source, ends=ends, against=key(effect.against))

    who.id, who.sheet = new, replace(who.sheet, name=name)
    world.creatures = {each.id: each for each in world.creatures.values()}
    world.fallen = world.fallen.without(old)
    for each in world.creatures.values():
        each.owner, each.effects = each.owner and key(each.owner), tuple(map(repointed, each.effects))
        each.bind(table.rules)
    if fight := world.fight:
        fight.turns = tuple(replace(turn, members=tuple(map(key, turn.members))) for turn in fight.turns)
        fight.unaware, fight.guests = tuple(map(key, fight.unaware)), tuple(map(key, fight.guests))
