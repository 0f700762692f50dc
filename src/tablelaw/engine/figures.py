"""What a rule has to say about a creature, for `show` to print and `set` to change."""

from typing import Any, NamedTuple

from tablelaw.engine.state.creature import Creature


class Figure(NamedTuple):
    key: str  # in JSON, where a dot nests: "saves.fort"
    label: str  # for people; empty keeps it to JSON
    value: Any
    maximum: int | None = None  # adds the key "<key>_max"
    pool: str = ""  # `set` changes what is left of this pool
    stat: str = ""  # `set` overrules this stat
    least: int = 0
    bar: bool = False  # a measure of health
    signed: bool = False
    why: str = ""
    words: str = ""  # for people, if the value is not fit to read
    brief: bool = False  # worth a place in a one-line status


def pool(who: Creature, name: str, label: str, **more: Any) -> Figure:
    """A pool that has a derived maximum."""
    return Figure(name, label, who[name], who.stats[name], pool=name, why=explain(who, name))._replace(**more)


def stat(who: Creature, name: str, label: str, **more: Any) -> Figure:
    return Figure(name, label, who.stats[name], stat=name, why=explain(who, name))._replace(**more)


def explain(who: Creature, name: str) -> str:
    return ", ".join(map(str, who.stats.parts(name))).removeprefix("+")


def figures(who: Creature) -> list[Figure]:
    """All of a creature's figures. A later one with the same key takes the earlier one's place."""
    return list({figure.key: figure for _, show, _ in who.stats.rules.figures for figure in show(who)}.values())
