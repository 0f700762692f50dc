"""A form for any command, a plug-in's too, from its typed fields."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from tablelaw.commands.fields import Field, about, candidates, fields_of
from tablelaw.engine.commands import Command
from tablelaw.engine.creature import Creature
from tablelaw.views.projection import Viewer, is_open, visible
from tablelaw.web.drawing.rendering import label_of, title_of
from tablelaw.web.giving import commands_for, fields_for
from tablelaw.web.live.snapshot import Snapshot

Widget = Literal["switch", "number", "text", "texts", "actor", "actors", "one", "some"]

_UP_FRONT = {  # the optional fields that are not folded away
    "attack": ("weapon", "full", "charge", "flanking", "power_attack", "stack"),
    "award": ("xp", "split", "gold", "point", "reason"),
    "cast": ("wand", "defensive"),
    "check": ("dc", "stack", "bonus"),
    "effect": ("rounds", "off"),
    "fight start": ("first",),
    "boost": (),
    "damage": ("type", "nonlethal"),
}
_SWITCHES_OF_RULES = {"charge": "charge", "power_attack": "power-attack"}
GM = "GM"
_FEW = 4  # any other command shows its optional fields at once if it has so few
_ON_A_CARD = ("attack", "cast", "boost", "check", "save", "use", "spend", "move")
_ELSEWHERE = ("answer", "proceed", "order", "set", "rules on", "rules off", "rules set")  # these have better controls


class Control(NamedTuple):
    field: Field
    widget: Widget
    label: str
    help: str
    options: list[str]
    chosen: list[str]
    up_front: bool


def summary_of(command: type[Command]) -> str:
    """Its first paragraph. The others are for those who type."""
    return " ".join(about(command).partition("\n\n")[0].split())


def likeliest_actor(now: Snapshot, viewer: Viewer, command: type[Command]) -> Creature | None:
    """One who has a use for the command, and of those whoever is up."""
    up = now.state.world.whose_turn()
    ranked = sorted(now.commanded_by(viewer), key=lambda who: (who.has("down"), who.id not in up))
    return next((who for who in ranked if suits(now, command, who)), ranked[0] if ranked else None)


def controls(
    now: Snapshot, viewer: Viewer, command: type[Command], who: Creature | None, given: Mapping[str, list[str]]
) -> list[Control]:
    asleep = [name for name, rule in _SWITCHES_OF_RULES.items() if not now.state.rules.has(rule)]
    fields = [field for field in fields_for(now, command, viewer) if field.name not in asleep]
    few = command.key not in _UP_FRONT and sum(not field.positional for field in fields) <= _FEW
    found = []
    for field in fields:
        widget, options = _widget(now, viewer, command, field, who)
        chosen = [who.name] if who and widget == "actor" and field.required else given.get(field.name, [])
        if field.word.names == "weapon" and command.key == "attack":
            chosen = chosen or options[:1]
        up_front = field.positional or few or field.name in _UP_FRONT.get(command.key, ())
        familiar = command.key == "attack" and up_front and widget == "switch"  # its form has to stay short
        help = "" if familiar or field.word.also == "several" else field.word.help
        found.append(Control(field, widget, label_of(field), help, options, chosen, up_front))
    return found


def _widget(
    now: Snapshot, viewer: Viewer, command: type[Command], field: Field, who: Creature | None
) -> tuple[Widget, list[str]]:
    if field.type is not str:
        return ("switch" if field.type is bool else "number"), []
    also = field.word.also
    if field.name == "name" and field.word.names == "creature":
        names = [each.name for each in now.commanded_by(viewer)] + [GM] * (viewer is None and also == "gm")
        return ("actors" if viewer is None and also == "several" else "actor"), names
    seen = visible(now.state, viewer)
    if field.word.names == "creature":
        if who and any(each.name == "name" for each in fields_of(command)):
            seen.sort(key=lambda each: (each.has("dead"), each.side == who.side, each is who))
        seen = [each for each in seen if each is not who or command.key != "attack"]
        names = [each.name for each in seen] + [GM] * (also == "gm")
        if also == "rating":
            return "text", names + _ratings_of(now, viewer, seen)
        return ("some" if field.many else "one"), names
    options = candidates(now.state, field.word.names, who, seen) if field.word.names else []
    if also == "rating" and who:
        options = _ratings_of(now, viewer, [each for each in seen if each.side == who.side])
    if options and field.word.names in ("weapon", "side"):
        return ("some" if field.many else "one"), options
    return ("texts" if field.many else "text"), options


def _ratings_of(now: Snapshot, viewer: Viewer, creatures: list[Creature]) -> list[str]:
    known = [each for each in creatures if is_open(each, viewer)]
    return [f"{each.name}.{rating}" for each in known for rating in candidates(now.state, "rating", each, ())]


def suits(now: Snapshot, command: type[Command], who: Creature) -> bool:
    """Whether it is this creature's to give: one with no spells has no use for `cast`."""
    fields = fields_of(command)
    kinds = [field.word.names for field in fields if field.required and field.word.names not in ("", "creature")]
    return any(field.name == "name" for field in fields) and all(candidates(now.state, kind, who, ()) for kind in kinds)


def quick_commands(now: Snapshot, who: Creature) -> tuple[str, ...]:
    """Those that get a button on a player's own card."""

    def find() -> tuple[str, ...]:
        known = {words: each for words, each in now.state.rules.commands.items() if each.for_players}
        return tuple(words for words in _ON_A_CARD if words in known and suits(now, known[words], who))[:5]

    return now.until_changed(who, "commands", find)


def menu(now: Snapshot, viewer: Viewer, who: Creature | None) -> dict[str, list[tuple[str, str, str]]]:
    """By group: each command's words, title and summary."""
    groups: dict[str, list[tuple[str, str, str]]] = {name: [] for name in ("Fight", "Roll", "Decide", "Time")}
    for words, command in sorted(commands_for(now, viewer).items()):
        if words not in _ELSEWHERE and (who is None or suits(now, command, who)):
            groups.setdefault(command.group, []).append((words, title_of(words), summary_of(command)))
    return {group: commands for group, commands in groups.items() if commands}


def usual_dice(words: str) -> tuple[str, ...]:
    """The labels that get a box of their own."""
    return {"attack": ("attack", "damage"), "heal": ("healing",)}.get(words, (words,))
