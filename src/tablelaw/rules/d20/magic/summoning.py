"""A summoning brings the creature that its caster names, from the GM's bestiary, until the spell ends.

It is one creature from the list of the spell's level, 1d3 from the level below, or 1d4+1 from any lower one.
"""

from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.fields import Amount, Span, Text
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, tell_the_gm
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.creatures.roster import Add, fits
from tablelaw.rules.core.own_entries import among
from tablelaw.rules.core.time.durations import roll_span
from tablelaw.rules.d20.magic.casting import PLAN, Plan
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import slug

rule = Rule(
    "summoning",
    __doc__,
    only_with=["casting"],
    rulings=[
        "Where the bestiary has no such creature, or none is named, the spell is paid for and the GM adds it.",
        "The celestial and fiendish templates are the GM's to put in the bestiary's creature.",
        "Where a spell has no lists, as in Starfinder, only the GM can name its creature.",
    ],
)

SUMMONS = Book("summons", dict[str, tuple[str, ...]], large=True)  # for each family of spells, its lists by level
rule.fills(SUMMONS, {})
_KINDS = {"air", "earth", "fire", "water", "celestial", "fiendish"}
_NUMBERS = ("1", "1d3", "1d4+1")  # by how far below the spell's the creature's list is


@SUMMONS.checks
def check_lists(rules: Ruleset, name: str, lists: dict[str, tuple[str, ...]]) -> None:
    for level in lists:
        among(level, list("123456789"), "spell level")


def _words(name: str) -> set[str]:
    return set(slug(name).split("-"))


def _level_of(lists: dict[str, tuple[str, ...]], creature: str) -> int | None:
    """A small fire elemental is a small elemental, and a celestial dog is a dog."""
    named = _words(creature)
    for level, names in lists.items():
        for words in map(_words, names):
            if words <= named and (named - words <= _KINDS or words == {"mephit"}):
                return int(level)
    return None


def _number(table: Table, plan: Plan, creature: str) -> str:
    family, _, level = plan.spell.summons.rpartition(" ")
    if family not in table.rules[SUMMONS] or not level.isdecimal():
        table.require_gm("The creature that this spell brings")
        return "1"
    listed = _level_of(table.rules[SUMMONS][family], creature)
    if listed is None or listed > int(level):
        table.forbid(f"{plan.name.capitalize()} cannot bring that creature", rule.name)
        return "1"
    return _NUMBERS[min(int(level) - listed, 2)]


@rule.on(PLAN)
def choose_the_creature(table: Table, plan: Plan) -> None:
    if not plan.spell.summons:
        return
    if plan.targets:
        raise Refusal(f"{plan.name.capitalize()} has no target.", "Name its creature with {--at}.")
    sheet, named = plan.aim.summoned, plan.aim.at
    summon: dict[str, Any] = {"summon": "{at}", "number": _number(table, plan, named) if named else "1"}
    if sheet:
        fits(table, sheet)
        summon["sheet"] = to_builtins(sheet, str_keys=True)
    plan.targets, plan.spell = [plan.who], replace(plan.spell, harmless=True, do=(*plan.spell.do, summon))


@rule.defines(VERBS, "summon")
class Summon(Outcome, frozen=True):
    """It stays as long as the effect around this outcome, or else for its span."""

    summon: Text
    number: Amount = 1
    for_: Span = ""
    sheet: dict[str, Any] = {}

    def befall(self, scene: Scene, who: Creature) -> None:
        table, dice, caller = scene.table, scene.dice(self.number), scene.who
        number = int(table.roll(dice, "damage", caller)) if dice.count else dice.maximum
        if not self.sheet:
            named = scene.text(self.summon)
            tell_the_gm(scene, f"add {f'{number} {named}' if named else 'what is summoned'}, owned by {caller.name}")
            return
        before = set(table.world.creatures)
        Add((convert(self.sheet, Sheet, str_keys=True),), number, owner=caller.id).perform(table)
        ends = table.world.after(roll_span(table, scene.text(self.for_), caller)) if self.for_ else None
        for each in [each for key, each in table.world.creatures.items() if key not in before]:
            each.add(Effect("summoned", ends=ends, parent=scene.parent))
            if caller.sheet.has("augment summoning") and scene.origin.kind == "spell":
                boons = tuple(map(table.rules.modifier, ("+4 enhancement str", "+4 enhancement con")))
                each.add(Effect("augment summoning", modifiers=boons))
