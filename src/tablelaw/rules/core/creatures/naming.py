"""How a user names several creatures: one by one, with commas between, or by their side."""

from collections.abc import Callable, Iterable, Iterator

from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.text import slug

Among = Callable[[Creature], bool]


def in_sight(world: World, who: Creature) -> bool:
    """Whether a creature is one of those that its side's name stands for, as a target."""
    here = who.id in world.fight.members if world.fight else not who.waiting
    return here and not who.hidden and not who.has("dead")


def named(table: Table, typed: Iterable[str], among: Among = lambda who: True) -> list[Creature]:
    """Each once, in the order typed. A side stands for those of it that `among` holds for."""
    return list(dict.fromkeys(who for text in typed for who in _read(table, text, among)))


def targets(table: Table, typed: Iterable[str]) -> list[Creature]:
    """Those that an action is aimed at, each as often as it was named. None of them is dead."""
    found = []
    for text in typed:
        if text in table.world.creatures:
            found.append(table.find(text))
        else:
            found += _read(table, text, lambda who: in_sight(table.world, who))
    for who in found:
        if who.has("dead"):
            raise Refusal(f"{who.name} is already dead.")
    return found


def several(table: Table, typed: str) -> list[Creature]:
    """Those that a command is given for, where one creature's name would stand."""
    found = list(dict.fromkeys(targets(table, (typed,))))
    gm_speaks_for_others(table, typed, found)
    return found


def gm_speaks_for_others(table: Table, typed: str, found: list[Creature]) -> None:
    """A player's command is vouched for by the one creature that its name finds."""
    if len(found) > 1 or _side(table.world, typed):
        table.require_gm("What several creatures do")


def _read(table: Table, text: str, among: Among) -> Iterator[Creature]:
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()] or [text]
    while pieces:
        who, used = _with_commas(table, pieces)
        yield from [who] if who else _one_or_side(table, pieces[0], among)
        del pieces[:used]


def _with_commas(table: Table, pieces: list[str]) -> tuple[Creature | None, int]:
    """The creature whose own name, such as "Badger, Dire", runs over the first pieces; and how many it takes."""
    if not pieces[1:]:
        return None, 1
    names = [*(who.name for who in table.world.creatures.values()), *table.world.fallen.names().values()]
    longest = max((name.count(",") + 1 for name in names), default=1)
    for count in range(min(longest, len(pieces)), 1, -1):
        try:
            who = table.find(", ".join(pieces[:count]))
        except Refusal:
            continue
        if who.name.count(",") >= count - 1:
            return who, count
    return None, 1


def _side(world: World, typed: str) -> list[Creature]:
    """A creature's whole name comes before a side's."""
    if typed in world.creatures or slug(typed) in world.creatures:
        return []
    return [who for who in world.creatures.values() if who.side == typed.strip().lower()]


def _one_or_side(table: Table, typed: str, among: Among) -> list[Creature]:
    side = _side(table.world, typed)
    if members := [who for who in side if among(who)]:
        return members
    if side and (is_gm(table) or not all(who.hidden for who in side)):  # or, to a player, there is no such side
        raise Refusal(f"Nobody on the side {side[0].side} is there for that. Name the creatures that you mean.")
    return [table.find(typed)]


def is_gm(table: Table) -> bool:
    """Whether the GM gave the command."""
    try:
        table.require_gm("What is hidden")
    except Refusal:
        return False
    return True
