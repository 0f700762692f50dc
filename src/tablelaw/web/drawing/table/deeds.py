"""An action that is yet to be played: in plain words, and as the controls that change it."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from tablelaw.campaign.storage.state import State
from tablelaw.commands.fields import Field, candidates, fields_of
from tablelaw.engine.commands import Command
from tablelaw.engine.state.creature import Creature
from tablelaw.text import listed, slug
from tablelaw.web.drawing.rendering import label_of, title_of

_KINDS = ("attack", "cast", "use", "maneuver", "move", "defend", "drink", "check")
_USUAL = {  # the optional fields that have a control even while they are not set
    "attack": ("weapon", "full", "using", "charge", "flanking", "power_attack", "cover", "bonus", "square"),
    "cast": ("defensive", "square"),
    "use": ("at", "square"),
    "maneuver": ("charge", "flanking"),
    "move": ("to", "step", "stand", "withdraw", "run"),
    "check": ("dc",),
}
_ON_A_MAP = ("square", "to")
_JOINED_BY = {"weapon": "with", "using": "using", "square": "at", "to": "to", "via": "by way of"}


class Deed(Struct, forbid_unknown_fields=True):
    command: str
    fields: dict[str, Any] = {}


class Knob(NamedTuple):
    field: Field
    label: str
    options: list[str]
    chosen: list[Any]


def deed_of(command: Command) -> Deed:
    values = {each: getattr(command, each.name) for each in fields_of(type(command))}
    return Deed(command.key, {each.name: value for each, value in values.items() if value != each.default})


def _values(state: State, field: Field, fields: Mapping[str, Any]) -> list[Any]:
    """Creatures go by their names."""
    value = fields.get(field.name)
    values = list(value) if isinstance(value, list | tuple) else [] if value in (None, "") else [value]
    if field.word.names != "creature":
        return values
    creatures, keys = state.world.creatures, [key for each in values for key in str(each).split(",")]
    return [creatures[key].name if key in creatures else key for key in keys]


def in_words(state: State, kind: type[Command], fields: Mapping[str, Any]) -> str:
    """`Brute: Attack Ayla with greatclub (full attack)`."""
    actor = ""
    objects: list[str] = []
    manner: list[str] = []
    for field in fields_of(kind):
        if not (values := _values(state, field, fields)):
            continue
        said, label = listed(map(str, values)), label_of(field)
        if field.name == "name":
            actor = f"{said}: "
        elif field.positional:
            objects.append(f"on {said}" if objects and field.word.names == "creature" else said)
        elif field.name in _JOINED_BY:
            objects.append(f"{_JOINED_BY[field.name]} {said}")
        else:
            label = label[:1].lower() + label[1:] if label[1:].islower() else label
            manner.append(label if field.type is bool else f"{label}: {said.replace('=', ' on ')}")
    return " ".join([actor + title_of(kind.key), *objects]) + f" ({'; '.join(manner)})" * bool(manner)


def command_in_words(state: State, command: Command) -> str:
    return in_words(state, type(command), deed_of(command).fields)


def kinds_for(state: State, who: Creature, present: str) -> list[str]:
    """One with no spells is not offered casting."""

    def suits(kind: type[Command]) -> bool:
        named = [each.word.names for each in fields_of(kind) if each.required]
        return all(candidates(state, each, who, ()) for each in named if each not in ("", "creature"))

    known = state.rules.commands
    return list(dict.fromkeys([*(key for key in _KINDS if key in known and suits(known[key])), present]))


def knobs(state: State, kind: type[Command], who: Creature, fields: Mapping[str, Any]) -> Iterator[Knob]:
    living = [each for each in state.world.creatures.values() if not each.has("dead")]
    others = sorted(living, key=lambda each: (each.side == who.side, each is who))
    for field in fields_of(kind):
        chosen, names = _values(state, field, fields), field.word.names
        among = [each for each in others if each is not who or kind.key not in ("attack", "maneuver")]
        options = candidates(state, names, who, among) if names else []
        usual = field.name in _USUAL.get(kind.key, ()) and (state.world.grid or field.name not in _ON_A_MAP)
        if field.name == "name" or not (chosen or field.positional or (usual and (options or not names))):
            continue
        spelt = {slug(each): each for each in options}
        chosen = [spelt.get(slug(str(each)), each) for each in chosen]
        if not chosen and field.required and not field.many:
            chosen = options[:1]
        # The order of several targets is the order in which they are struck.
        options = list(dict.fromkeys([*chosen, *options])) if names or (field.many and chosen) else []
        yield Knob(field, label_of(field), options, chosen)
