"""Saves, skill checks and ability checks are a d20 and a bonus against a DC.

On a save a natural 1 fails and a natural 20 succeeds. On a check neither is special.
"""

from collections.abc import Iterator
from typing import Annotated

from tablelaw.engine import figures
from tablelaw.engine.commands import BonusFor, Command, Task, Whoever, Word
from tablelaw.engine.figures import Figure
from tablelaw.engine.rolls import Roll, attempt
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import GRANTED, Stats, Sum, derived
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.naming import several
from tablelaw.rules.core.harm import living
from tablelaw.rules.core.own_entries import among
from tablelaw.rules.d20.scores import D20, LONG_NAMES, add_ability, hardiness
from tablelaw.sheets.sheet import SAVES
from tablelaw.text import one_line, pick, slug

rule = Rule(
    "checks",
    __doc__,
    needs=["abilities"],
    rulings=["A skill that is not on the sheet is rolled with its ability modifier and any armor check penalty."],
)
rule.rolls(save=20, check=20)

SKILLS = Book("skills", str)  # and the ability of each
SKILLS.checks(lambda rules, skill, ability: among(ability, LONG_NAMES, "ability"))
SAVE_NAMES = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}
_SAVE_ABILITIES = {"fort": "con", "ref": "dex", "will": "wis"}
_SAVE_FEATS = {"fort": "great fortitude", "ref": "lightning reflexes", "will": "iron will"}
rule.fills(STATS, {word: stat for stat in ("save", "skill", "check") for word in (stat, f"{stat}s", f"all-{stat}s")})
rule.fills(STATS, {"saving-throws": "save", "skill-checks": "skill", "ability-checks": "check"})
rule.fills(STATS, {name.lower(): f"save.{save}" for save, long in SAVE_NAMES.items() for name in (save, long)})
rule.names("save")(lambda who: SAVES)


@derived
def skills(stats: Stats) -> dict[str, int]:
    """The sheet's totals, by slug."""
    return {slug(name): total for name, total in stats.sheet.skills.items()}


@rule.names("skill")
def checkable(who: Creature) -> list[str]:
    return list(dict.fromkeys([*skills(who.stats), *who.stats.rules[SKILLS], *LONG_NAMES]))


def save_ability(stats: Stats, save: str) -> str:
    return hardiness(stats) if save == "fort" else _SAVE_ABILITIES[save]


@rule.derives("save")
def save_bonus(stats: Stats, total: Sum) -> None:
    if (save := total.detail) in SAVES:
        stated = stats.sheet.saves.get(save)
        if stated is None:
            total.add(stats[f"base_save.{save}"], "class")
            total.add(2 * stats.sheet.has(_SAVE_FEATS[save]), _SAVE_FEATS[save].title())
        add_ability(stats, total, save_ability(stats, save), stated)


@rule.derives("skill")
def skill_bonus(stats: Stats, total: Sum) -> None:
    book, stated = stats.rules[SKILLS], skills(stats).get(total.detail)
    ability = book.get(total.detail) or book.get(total.detail.partition("-")[0], "int")
    add_ability(stats, total, ability, stated)
    if ability in ("str", "dex"):
        total.add(stats["armor_check"] - (0 if stated is None else stats.base["armor_check"]), "armor")
        total.add(stats["physical_skill"], "conditions")


@rule.derives("check")
def check_bonus(stats: Stats, total: Sum) -> None:
    if total.detail in LONG_NAMES:
        add_ability(stats, total, total.detail, None)


def saving_throw(table: Table, who: Creature, save: str, dc: int) -> Roll:
    """Ready to be attempted."""
    roll = Roll(who, "save", "save", D20, who.stats[f"save.{save}"], dc, naturals=True, stat=f"save.{save}")
    if table.listening:
        roll.title = f"{who.name}'s {SAVE_NAMES[save]} save"
    return roll


def skill_check(table: Table, who: Creature, skill: str, dc: int | None, label: str = "check") -> Roll:
    """Ready to be attempted. The skill is a slug, or an ability such as `con`."""
    kind, stat = ("ability", f"check.{skill}") if skill in LONG_NAMES else ("skill", f"skill.{skill}")
    roll = Roll(who, kind, label, D20, who.stats[stat], dc, stat=stat)
    if table.listening:
        roll.title = f"{who.name}'s {LONG_NAMES.get(skill) or skill.replace('-', ' ').title()} check"
    return roll


def read_skill(who: Creature, typed: str) -> str:
    abilities = {long.lower(): short for short, long in LONG_NAMES.items()}
    if slug(typed).partition("-")[0] in ("craft", "knowledge", "perform", "profession") and "-" in slug(typed):
        return next((name for name in checkable(who) if name.startswith(slug(typed))), slug(typed))
    found = pick("use magic device" if slug(typed) == "umd" else typed, [*checkable(who), *abilities], "skill")
    return abilities.get(found, found)


@rule.command("save", group="Roll", example="save ayla,pim ref --dc 15", for_players=True, holds_turn=False)
class Save(Command, frozen=True):
    """Roll a saving throw: fort, ref or will."""

    name: Whoever
    save: Annotated[str, Word(names="save")]
    dc: Annotated[int | None, Word("What it must reach.")] = None
    bonus: Annotated[int, Word("For the circumstances.", overrules=True)] = 0
    bonus_for: BonusFor = ""

    def perform(self, table: Table) -> None:
        save = pick(self.save, SAVE_NAMES.values(), "save").lower()
        short = next(each for each in SAVES if save.startswith(each))
        table.then(*[Trial(who.id, short, self.dc, self.bonus, 0, self.bonus_for) for who in several(table, self.name)])


@rule.command("check", group="Roll", example="check heroes perception --dc 18", for_players=True, holds_turn=False)
class Check(Command, frozen=True):
    """Roll a skill or ability check."""

    name: Whoever
    skill: Annotated[str, Word(names="skill")]
    dc: Annotated[int | None, Word("What it must reach.")] = None
    bonus: Annotated[int, Word("For the circumstances.", overrules=True)] = 0
    take: Annotated[int, Word("Take 10 or 20 in place of the die.")] = 0
    bonus_for: BonusFor = ""

    def perform(self, table: Table) -> None:
        if self.take not in (0, 10, 20):
            raise Refusal("One can take 10 or take 20.")
        group = several(table, self.name)
        able = [who for who in group if not who.has("down")]
        if not able:
            table.forbid(f"{group[0].name} is unconscious", rule.name)
        terms = (self.dc, self.bonus, self.take, self.bonus_for)
        table.then(*[Trial(who.id, read_skill(who, self.skill), *terms) for who in able or group])


@rule.task("trial")
class Trial(Task, frozen=True):
    who: str
    of: str  # a save, a skill or an ability
    dc: int | None = None
    bonus: int = 0
    take: int = 0
    bonus_for: str = ""

    def perform(self, table: Table) -> None:
        who = living(table, self.who)
        roll = saving_throw(table, who, self.of, 0) if self.of in SAVES else skill_check(table, who, self.of, None)
        roll.dc = self.dc
        if self.bonus:
            roll.add(self.bonus, one_line(self.bonus_for) or GRANTED)
        if self.take:
            roll.kind, roll.die, roll.fixed = "take", self.take, True
        attempt(table, roll)


@rule.shows(Section.CHECKS)
def show(who: Creature) -> Iterator[Figure]:
    for save in SAVES:
        yield figures.stat(who, f"save.{save}", save.capitalize(), key=f"saves.{save}", signed=True)
    for skill in skills(who.stats):
        yield figures.stat(who, f"skill.{skill}", skill.replace("-", " "), key=f"skills.{skill}", signed=True)
