"""A new level in any class raises base attack, saves and all that rests on them, up to level 20."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.engine.commands import MAX_LABEL, MAX_REMARK, Command, Who, Word
from tablelaw.engine.figures import Figure, figures
from tablelaw.engine.rulesets.parts import Step
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.steps import review
from tablelaw.rules.d20.advancement.totals import rearmed, restated
from tablelaw.rules.d20.scores import CLASSES, LONG_NAMES, Class
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import one_line, pick, slug

rule = Rule(
    "levelling",
    __doc__,
    needs=["abilities"],
    rulings=[
        "A total that the sheet states moves as far as a derived one would. Damage already taken stays.",
        "Skill ranks, new spells and chosen features are the player's, to set, or to bring in on a new sheet.",
    ],
)
rule.names("class")(lambda who: [*who.sheet.classes, *who.stats.rules[CLASSES]])
rule.names("score")(lambda who: LONG_NAMES)
MAX_LEVEL = 20


class Gain(Struct, eq=False):
    """Hooks replace `sheet`. Before order 0 they change what totals rest on; after it, the totals have moved."""

    who: Creature
    before: Stats  # without effects
    sheet: Sheet  # with the level and any feats added
    name: str  # of the class
    kind: Class
    level: int  # the character's, just reached
    abilities: tuple[str, ...]  # to raise
    asked: "Level"
    reminders: list[str]  # what is left to choose


LEVEL_UP = Step[Gain]("level up")


@rule.on(LEVEL_UP)
def move_totals(table: Table, gain: Gain) -> None:
    gain.sheet = rearmed(gain.before, restated(gain.before, gain.sheet))


@rule.command("level", group="Time", example="level ayla fighter --dice hp=6", for_players=True)
class Level(Command, frozen=True):
    """Gain a level in a class, old or new."""

    name: Who
    taken: Annotated[str, Word("The class.", flag="class", names="class", longest=MAX_LABEL)]
    ability: Annotated[tuple[str, ...], Word("Raise this ability score, if the level allows.", names="score")] = ()
    feat: Annotated[tuple[str, ...], Word("Add this feat.", longest=MAX_REMARK)] = ()
    favored: Annotated[bool, Word("Add a hit point for a favored class.")] = False
    average: Annotated[bool, Word("Take the average in place of rolling the hit die.")] = False

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        table.require_free(who)
        if not who.pc:
            table.require_gm(f"{who.name}'s level")
        if who.has("dead"):
            raise Refusal(f"{who.name} is dead.")
        before, name = who.stats.base, self._class(table, who)
        if sum(who.sheet.classes.values()) >= MAX_LEVEL:
            table.forbid(f"{who.name} has {MAX_LEVEL} class levels already", rule.name)
        classes = {**who.sheet.classes, name: who.sheet.classes.get(name, 0) + 1}
        sheet = replace(who.sheet, classes=classes, feats=(*who.sheet.feats, *filter(None, map(one_line, self.feat))))
        scores = tuple(pick(typed, LONG_NAMES.values(), "ability")[:3].lower() for typed in self.ability)
        kind, level = table.rules[CLASSES].get(name, Class()), before["level"] + 1
        gain, old = Gain(who, before, sheet, name, kind, level, scores, self, []), figures(who)
        career = ", ".join(f"{each} {levels}" for each, levels in classes.items())
        table.tell(f"{who.name} reaches level {level} ({career}).", who, secret=who.player is None)
        LEVEL_UP.run(table, who, gain)
        who.sheet = gain.sheet
        who.bind(table.rules)
        review(table, who)
        for line in (changes(old, figures(who)), *gain.reminders):
            table.tell(line, who, secret=who.player is None)

    def _class(self, table: Table, who: Creature) -> str:
        try:
            return pick(self.taken, [*who.sheet.classes, *table.rules[CLASSES]], "class")
        except Refusal as unknown:
            if not slug(self.taken):
                raise
            table.forbid(f"{unknown} An unknown class has a d8, 3/4 BAB and no good save", rule.name)
            return one_line(self.taken).lower()


def changes(old: list[Figure], new: list[Figure]) -> str:
    def written(figure: Figure) -> str:
        value = figure.value if figure.maximum is None else figure.maximum
        return "; ".join(value) if isinstance(value, list) else f"{value:+}" if figure.signed else str(value)

    def is_moved_by_levels(figure: Figure) -> bool:
        return figure.key == "attacks" or not isinstance(figure.value, list | dict)

    old, new = (list(filter(is_moved_by_levels, some)) for some in (old, new))
    before = {each.key: written(each) for each in old if each.value is not None}
    moved = [each for each in new if each.label and each.value is not None and before.get(each.key) != written(each)]
    numbers = [each for each in moved if (each.key in before or each.pool) and each.key not in ("level", "attacks")]
    told = ", ".join(f"{each.label} {before.get(each.key, 0)} → {written(each)}" for each in numbers)
    return f"Now: {told or 'no figure changes'}." + "".join(
        f" Attacks: {written(each)}." for each in moved if each.key == "attacks"
    )
