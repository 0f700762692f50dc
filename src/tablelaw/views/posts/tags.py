"""What a player copies into a post: a line of status, and each attack as the rules would roll it now."""

from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Command
from tablelaw.engine.figures import figures
from tablelaw.engine.rehearsal import Rehearsal
from tablelaw.engine.rolls import Roll
from tablelaw.engine.state.creature import Creature
from tablelaw.errors import Refusal
from tablelaw.sheets.sheet import Sheet
from tablelaw.views.posts.markup import Markup
from tablelaw.views.posts.status import condition_list, in_brief, place_of, written
from tablelaw.views.projection import ANYONE

_STURDY = 100_000  # hit points, so that the stand-in outlasts every blow
_ALIGNMENTS = {"evil": "NE", "good": "NG"}
_AT_A_GLANCE = (
    ("ac", "defense", "touch", "flat_footed", "cmd", "eac", "kac"),
    ("saves.fort", "saves.ref", "saves.will"),
    ("init", "skills.perception"),
)


class Tag(NamedTuple):
    label: str
    dice: str


class Routine(NamedTuple):
    title: str
    tags: list[Tag]


class _DryRun(Rehearsal):
    """Every blow hits a stand-in that has no figures, so nothing comes of a real foe's. Nobody spends a point."""

    def __init__(self, state: State, who: Creature, target: Creature | None, kind: str) -> None:
        super().__init__(state.world, state.rules)
        world, self.rolls, self.roller = self.world, list[Roll](), who.id
        sheet = Sheet(name=target.name if target else "Target", game=who.sheet.game, hp=_STURDY)
        sheet = replace(sheet, type=kind, subtypes=(kind,), alignment=_supposed_alignment(who, target))
        self.mark = Creature(target.id if target else "?", sheet, f"against {who.side}")
        self.mark.bind(state.rules)
        world.fight = world.grid = None
        world.creatures = {key: each for key, each in world.creatures.items() if not each.hidden or key == who.id}
        world.creatures[self.mark.id] = self.mark
        for each in world.creatures.values():
            each.square, each.used = None, {}

    def throw(self, roll: Roll) -> None:
        super().throw(roll)
        if roll.who.id == self.roller:
            roll.sure = True
            self.rolls.append(roll)

    def weighs(self, roll: Roll) -> bool:
        return False


def _supposed_alignment(who: Creature, target: Creature | None) -> str:
    """One who smites a foe takes it to be what the smite is for."""
    marks = [each.origin for each in who.effects if target and each.against == target.id and each.origin]
    return next((_ALIGNMENTS[foe] for each in marks if (foe := str(each.values.get("foe"))) in _ALIGNMENTS), "")


def tagline(state: State, who: Creature) -> str:
    shown = [each for each in figures(who) if each.label and each.value is not None]
    groups = [[f"{each.label} {written(each)}" for each in shown if each.key in keys] for keys in _AT_A_GLANCE]
    parts = [in_brief(who), *groups, condition_list(state, who, None), [place_of(state, who, ANYONE)]]
    return " | ".join(filter(None, map(", ".join, parts)))


def routines(
    state: State, who: Creature, weapons: list[str], target: Creature | None, kind: str, options: dict[str, object]
) -> list[Routine]:
    """One attack with each weapon, and a full attack where that is more.

    `kind` is the type or subtype that the target is said to be of, and `options` are fields of `attack`.
    """
    attack, found, refusals = state.rules.commands["attack"], list[Routine](), list[Refusal]()
    if unknown := [name for name in options if name not in attack.__struct_fields__]:
        raise Refusal(f"In these rules an attack has no {{--{unknown[0]}}}.")
    for weapon in weapons:
        single: list[Tag] = []
        for full in [{}, {"full": True}] if "full" in attack.__struct_fields__ else [{}]:
            table = _DryRun(state, who, target, kind)
            fields = {"name": who.id, "targets": (table.mark.id,), "weapon": weapon}
            try:
                tags = _tags(table, attack(**fields, **options, **full), weapon, target)
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            if not full:
                single = tags
            if tags and tags not in [each.tags for each in found] and not (full and tags == single):
                found.append(Routine(f"Full attack, {weapon}" if full else weapon[:1].upper() + weapon[1:], tags))
    if refusals and not found and options:
        raise refusals[0]
    return found


def _tags(table: _DryRun, attack: Command, weapon: str, target: Creature | None) -> list[Tag]:
    table.perform(attack)
    declared = [*getattr(attack, "using", ()), *["flanking"] * getattr(attack, "flanking", False)]
    tags, last = [], ""
    for roll in table.rolls:
        if roll.kind == "attack" and not getattr(roll, "maneuver", ""):
            name = roll.weapon.name if hasattr(roll, "weapon") else weapon
            label = ", ".join([name[:1].upper() + name[1:], *declared]) + (f" on {target.name}" if target else "")
        elif roll.kind == "damage" and last == "attack":
            label = "Damage"
        elif roll.kind == "extra" and last and not roll.power:
            label = "Extra damage"
        elif roll.kind == "skill":
            label = roll.stat.partition(".")[2].replace("-", " ").title()
        else:
            last = ""
            continue
        last = roll.kind
        if roll.dice.count:
            tags.append(Tag(label, roll.dice.plus(roll.bonus).text))
    return tags


def write_tags(name: str, status: str, attacks: list[Routine], markup: Markup) -> list[str]:
    blocks = [markup.ooc(markup.text(f"{name}: {status}"))]
    for title, tags in attacks:
        blocks.append(markup.lines([markup.bold(markup.text(title)), *(markup.dice(*tag) for tag in tags)]))
    return markup.split(blocks)
