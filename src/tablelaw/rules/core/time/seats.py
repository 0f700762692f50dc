"""Seats in a fight's order."""

from collections.abc import Callable

from msgspec.structs import replace

from tablelaw.engine.state.world import Fight, Turn


def seat(fight: Fight, members: tuple[str, ...], count: tuple[float, ...], side: str = "") -> None:
    """Give some creatures a turn after all those with as high a count."""
    place = next((place for place, turn in enumerate(fight.turns) if turn.count < count), len(fight.turns))
    insert(fight, place, members, count, side)


def insert(fight: Fight, place: int, members: tuple[str, ...], count: tuple[float, ...], side: str = "") -> None:
    turn = Turn(f"#{fight.began}.{len(fight.turns)}", members, count, side)
    fight.turns = (*fight.turns[:place], turn, *fight.turns[place:])
    if place <= fight.index:
        fight.index += 1


def share(fight: Fight, key: str, wanted: Callable[[Turn], bool]) -> bool:
    """Add a creature to the first turn that suits, if there is one."""
    for place, turn in enumerate(fight.turns):
        if wanted(turn):
            fight.turns = (*fight.turns[:place], replace(turn, members=(*turn.members, key)), *fight.turns[place + 1 :])
            return True
    return False


def unseat(fight: Fight, key: str) -> None:
    fight.turns = tuple(replace(turn, members=tuple(m for m in turn.members if m != key)) for turn in fight.turns)
    fight.guests = tuple(guest for guest in fight.guests if guest != key)


def turn_of(fight: Fight, key: str) -> Turn | None:
    return next((turn for turn in fight.turns if key in turn.members), None)
