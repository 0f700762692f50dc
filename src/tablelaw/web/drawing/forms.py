"""A form for any command, a plug-in's too, from its typed fields. A deed settles some, and lists its choices."""

from collections.abc import Mapping
from math import inf
from typing import Literal, NamedTuple

from tablelaw.commands.fields import Field, candidates, fields_of
from tablelaw.engine.commands import Command
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.core.creatures.fiat import settable
from tablelaw.rules.map.field import Field as MapField
from tablelaw.rules.map.layout import on_map
from tablelaw.rules.map.squares import space_of
from tablelaw.views.projection import Viewer, is_open, visible
from tablelaw.views.repertoire import ratings
from tablelaw.views.repertoire.asking import Asking
from tablelaw.views.repertoire.deeds import ANY_NUMBER, Choice, Deed, capital, plain_choices
from tablelaw.views.repertoire.powers import purchases
from tablelaw.web.drawing.wording import worded
from tablelaw.web.giving import fields_for
from tablelaw.web.live.snapshot import Snapshot

Widget = Literal[
    "switch", "number", "text", "texts", "actor", "one", "some", "joined", "pair", "options", "menu", "counts", "shares"
]
GM = "GM"
_UP_FRONT = {  # the optional fields that are not folded away
    "award": ("xp", "split", "gold", "point", "reason"),
    "cast": ("wand", "defensive"),
    "check": ("dc", "stack", "bonus"),
    "effect": ("rounds", "off"),
    "fight start": ("first",),
    "move": ("to", "step", "stand", "pick_up", "withdraw", "run"),
    "boost": (),
    "damage": ("type", "nonlethal"),
}
_FEW = 4  # any other command shows its optional fields at once if it has so few
_DRAWN_OTHERWISE = ("attack.on", "attack.power_attack", "maneuver.power_attack")  # with the blows, or among the options
_OF_THE_MAP = ("square", "move.to", "move.via", "move.height")
_SEEN_ON_A_MAP = ("flanking",)  # so the GM's own word on it is folded away
_FROM_A_LIST = {"weapon", "side", "save", "action", "damage type", "ability score", "ground", "sin spell", "equipment"}
_FROM_A_LIST |= {"maneuver", "score"}
_MOST_TO_TAP = 12  # more choices than this drop down


class Control(NamedTuple):
    field: Field
    widget: Widget
    label: str
    help: str
    options: list[Choice]
    chosen: list[str]
    up_front: bool


class Form(NamedTuple):
    now: Snapshot
    viewer: Viewer
    command: type[Command]
    who: Creature | None
    deed: Deed | None = None
    settled: bool = False  # who acts, as the form was opened from its card

    def controls(self, given: Mapping[str, list[str]]) -> list[Control]:
        """In the order that they are drawn. `given` is what is chosen to begin with."""
        fields, key = self._offered(), self.command.key
        few = key not in _UP_FRONT and sum(not field.positional for field in fields) <= _FEW
        found = []
        for field in fields:
            widget, options = self._widget(field)
            if not options and widget not in ("switch", "number", "text", "texts") and not field.required:
                continue
            chosen = given.get(field.name, [])
            if self.who and widget == "actor" and field.required:
                chosen = [self.who.name]
            elif self.deed and field.name in ("weapon", "ability") and field.name in self.deed.asks:
                chosen = chosen or [each.value for each in options if not each.why][:1]
            if self.deed:
                seen = field.name in _SEEN_ON_A_MAP and bool(self._distances())
                up_front = field.required or (field.name in self.deed.asks and not seen)
            else:
                up_front = field.positional or few or field.name in _UP_FRONT.get(key, ())
            label, help = worded(self.command, field)
            if self.deed and field.name == "targets" and 1 < self.deed.most < ANY_NUMBER:
                help = f"Up to {self.deed.most}."
            found.append(Control(field, widget, label, help, options, chosen, up_front))
        asked = ("name", *self.deed.asks) if self.deed else ()
        return sorted(found, key=lambda each: (*asked, each.field.name).index(each.field.name))

    def _offered(self) -> list[Field]:
        deed, state = self.deed, self.now.state
        left_out = {*_DRAWN_OTHERWISE, *(deed.fields if deed else ()), *["name"] * self.settled}
        left_out |= {*(() if state.world.grid or self.command.key == "place" else _OF_THE_MAP)}
        left_out |= set() if state.rules.has("charge") else {"charge"}
        return [
            field
            for field in fields_for(self.now, self.command, self.viewer)
            if left_out.isdisjoint((field.name, f"{self.command.key}.{field.name}"))
            and (not deed or deed.extras is None or field.name in ("name", *deed.asks, *deed.extras))
        ]

    def _widget(self, field: Field) -> tuple[Widget, list[Choice]]:
        deed, kind = self.deed, field.word.names
        if deed and field.name in deed.choices:
            options = deed.choices[field.name]
            if kind == "attack option":
                return "options", options
            if len(options) > _MOST_TO_TAP and field.name == "at" and field.name not in deed.several:
                return "menu", options
            if options or field.many or field.type is int or kind == "weapon":
                return ("some" if field.many else "joined" if field.name in deed.several else "one"), options
            return "text", []
        if field.type is not str:
            return ("switch" if field.type is bool else "number"), []
        if kind == "creature":
            return self._creatures(field)
        if kind == "rating" and self.who:
            return (
                ("one", ratings.stacks_of(self.who))
                if "stack" in field.name
                else ("pair", ratings.ratings_of(self.who))
            )
        if field.word.also == "rating":
            return "shares", self._shares()
        if counts := self._counts(field):
            return "counts", counts
        names = self._named(kind)
        if names and kind in _FROM_A_LIST:
            return ("some" if field.many else "one"), [
                Choice(name, capital(name.replace("-", " ") if kind == "maneuver" else name)) for name in names
            ]
        if names and kind == "class":  # its own come first
            return "menu", plain_choices(names)
        names = [name.replace("-", " ") for name in names] if kind == "skill" else names
        return ("texts" if field.many else "text"), [Choice(name, name) for name in names]

    def _named(self, kind: str) -> list[str]:
        state = self.now.state
        if self.command.key == "spend" and self.who:  # only the rules know which purchases are the GM's
            bought = [each.fields for each in purchases(Asking(state, self.who, self.viewer))]
            return [*filter(None, dict.fromkeys(each.get("point" if kind == "point" else "use") for each in bought))]
        return candidates(state, kind, self.who, visible(state, self.viewer)) if kind else []

    def _creatures(self, field: Field) -> tuple[Widget, list[Choice]]:
        who, also, gm = self.who, field.word.also, self.viewer is None
        if field.name == "name":
            names = [each.name for each in self.now.commanded_by(self.viewer)] + [GM] * (gm and also == "gm")
            return ("joined" if gm and also == "several" else "actor"), [Choice(name, name) for name in names]
        seen, feet = visible(self.now.state, self.viewer), self._distances()
        if who and any(each.name == "name" for each in fields_of(self.command)):
            friendly = bool(self.deed and self.deed.aim == "allies") and field.name not in ("against", "provokes")
            seen.sort(key=lambda each: (each.has("down") and not friendly, feet.get(each.id, inf)))
            seen.sort(key=lambda each: (each.has("dead"), (each.side == who.side) != friendly, each is who))
        if self.command.key in ("attack", "maneuver") or field.name in ("provokes", "against", "helper", "feed", "to"):
            seen = [each for each in seen if each is not who and not each.has("dead")]
        options = [Choice(each.name, each.name, f"{feet[each.id]} feet" if each.id in feet else "") for each in seen]
        options += [Choice(GM, GM)] * (also == "gm")
        if also == "rating":  # only the GM says what another defends with
            rated = [(each, rating) for each in seen for rating in ratings.ratings_of(each) if gm]
            return "menu", options + [Choice(f"{each.name}.{r.value}", f"{each.name}'s {r.value}") for each, r in rated]
        one = not field.many or (field.name == "targets" and self.deed and self.deed.most == 1)
        return ("one" if one else "some"), options

    def _distances(self) -> dict[str, int]:
        """From the one who acts, to each other whose square the viewer knows."""
        who, world = self.who, self.now.state.world
        if not (world.grid and who and who.square and any(each.name == "name" for each in fields_of(self.command))):
            return {}
        known = on_map(world) if self.viewer is None else MapField(world, for_gm=False).seen
        return {each.id: space_of(who).feet_to(space_of(each)) for each in known if each is not who}

    def _shares(self) -> list[Choice]:
        """Each ally whose sheet is known, with its ratings for degrees."""
        side = self.who and self.who.side
        known = [each for each in visible(self.now.state, self.viewer) if is_open(each, self.viewer)]
        allies = [each for each in known if each.side == side and not each.has("dead")]
        return [Choice(each.name, each.name, degrees=tuple(ratings.boostable(each))) for each in allies]

    def _counts(self, field: Field) -> list[Choice]:
        """What a field wants a number for each of."""
        creatures = self.now.commanded_by(self.viewer)
        match f"{self.command.key}.{field.name}":
            case "attendance.counts":
                return [Choice(each.id, each.name) for each in creatures if each.pc]
            case "award.point":
                return [Choice(name, capital(name.replace("-", " "))) for name in self._named("point")]
            case "set.changes" if self.who:
                return [Choice(key, capital(each.label)) for key, each in settable(self.who).items() if each.label]
        return []

    def dice(self) -> tuple[list[str], list[str]]:
        """The labels of the dice that it usually rolls, and of the others."""
        known, words = self.now.state.rules.labels, self.command.key
        usual = self.deed.dice if self.deed else ({"heal": "healing", "fight start": "init"}.get(words, words),)
        return [label for label in usual if label in known], sorted(known.keys() - set(usual))
