"""An ability can give temporary hit points, stabilize the dying and kill outright.

Temporary hit points do not add to others, and those that an effect gave end with it.
"""

from collections.abc import Iterator

from tablelaw.engine.narration import veil
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import Amount, Span
from tablelaw.rules.abilities.language.tags import KINDS, NUMBERS
from tablelaw.rules.abilities.outcomes import VERBS, Outcome
from tablelaw.rules.abilities.powers import ABILITIES, GRANTS, Entry
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.standing import IN_TOTAL
from tablelaw.rules.core.steps import EXPIRED, Marked
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.core.time.durations import roll_span
from tablelaw.rules.d20.health.hit_points import die, stabilize
from tablelaw.rules.d20.scores import LONG_NAMES, unliving
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import slug
from tablelaw.toml_text import CONTENT

rule = Rule("bodies", __doc__, only_with=["hit-points"])
rule.declares(flags=["temporary-hp"])
rule.fills(ABILITIES, CONTENT / "d20/abilities")
_ALIGNMENTS = {"l": "lawful", "c": "chaotic", "g": "good", "e": "evil"}


def _define_stat(word: str, stat: str) -> None:
    rule.defines(NUMBERS, word)(lambda who: who.stats[stat])


for _short, _long in LONG_NAMES.items():
    _define_stat(_short, f"mod.{_short}")
    _define_stat(_long.lower(), _short)
for _word, _stat in {"bab": "bab", "hp_max": "hp", "speed": "speed", "cl": "caster_level"}.items():
    _define_stat(_word, _stat)
rule.defines(NUMBERS, "hp")(lambda who: who["hp"])
rule.defines(NUMBERS, "cr")(
    lambda who: int(cr) if (cr := who.sheet.cr or "").isdecimal() else who.stats["level"] * (not cr)
)


@rule.defines(KINDS, "alignment and life")
def kinds(stats: Stats) -> Iterator[str]:
    written = stats.sheet.alignment.lower()
    yield from written.split() if len(written) > 2 else (_ALIGNMENTS.get(letter, "neutral") for letter in written)
    yield from ["living"] * (not unliving(stats))
    yield from filter(None, [stats.sheet.species])


@rule.defines(GRANTS, "mind")
def of_its_mind(stats: Stats) -> list[tuple[str, Entry]]:
    return [("mindless", {})] if stats.sheet.abilities.get("int", 10) is None else []


@rule.owns(IN_TOTAL)
def in_total(sheet: Sheet, stat: str) -> bool:
    root, _, detail = stat.partition(".")
    if root == "save":
        return detail in sheet.saves if detail else bool(sheet.saves)
    if root == "skill":
        return detail in map(slug, sheet.skills)
    if root in ("cmb", "cmd") and detail:
        return detail in (sheet.cmb_for if root == "cmb" else sheet.cmd_against)
    if root in ("ac", "natural"):
        return sheet.ac is not None or sheet.kac is not None
    if root in ("eac", "kac", "hp", "init", "cmb", "cmd", "sr", "stamina", "resolve"):
        return getattr(sheet, root) is not None
    return root in ("attack", "damage", "speed", *LONG_NAMES)


@rule.defines(VERBS, "temp_hp")
class TemporaryHp(Outcome, frozen=True):
    temp_hp: Amount
    for_: Span = ""  # otherwise as long as the effect that it comes with, if there is one
    adds: bool = False

    def befall(self, scene: Scene, who: Creature) -> None:
        table, dice = scene.table, scene.dice(self.temp_hp)
        gained = table.roll(dice, "healing", scene.source) if dice.count else dice.maximum
        who["temp_hp"] = who["temp_hp"] + gained if self.adds else max(who["temp_hp"], gained)
        if table.listening:
            news = f"{who.name} gains {veil(who, f'{gained} ')}temporary HP"
            working = veil(who, f": {table.shown()}") if dice.count else ""
            table.tell(f"{news}{working}.", who, kind="fate", brief=f"{news}.")
        if self.for_ or scene.parent:
            ends = table.world.after(roll_span(table, scene.text(self.for_), who)) if self.for_ else None
            who.add(Effect("temporary-hp", ends=ends, parent=scene.parent, quiet=True))


@rule.on(EXPIRED)
def lose_temporary_hp(table: Table, ended: Marked) -> None:
    if ended.effect.name == "temporary-hp" and not ended.who.has("temporary-hp"):
        ended.who["temp_hp"] = 0


@rule.defines(VERBS, "stabilize")
class Stabilize(Outcome, frozen=True):
    stabilize: bool

    def befall(self, scene: Scene, who: Creature) -> None:
        stabilize(scene.table, who)


@rule.defines(VERBS, "die")
class Die(Outcome, frozen=True):
    die: bool

    def befall(self, scene: Scene, who: Creature) -> None:
        before = who.stats.conditions
        die(who)
        settle(scene.table, who, before)
