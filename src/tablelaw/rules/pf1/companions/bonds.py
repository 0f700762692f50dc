"""An animal companion, a mount, an eidolon or a familiar advances when its master gains a level.

It is added with an owner. A sheet with only a name and `special = ["animal companion (wolf)"]` is filled in for the
master's level, and one with `familiar` in `special` is made a familiar.
"""

from tablelaw.engine.figures import figures
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.tags import tags_of
from tablelaw.rules.core.steps import ENLIST
from tablelaw.rules.d20.advancement.levelling import LEVEL_UP, MAX_LEVEL, Gain, changes
from tablelaw.rules.d20.scores import size_step
from tablelaw.rules.pf1.classes.choices import chosen
from tablelaw.rules.pf1.classes.paths import paths
from tablelaw.rules.pf1.companions.growth import Breed, Kind, advanced, as_familiar, newborn
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import listed, slug
from tablelaw.toml_text import CONTENT

rule = Rule(
    "companions",
    __doc__,
    only_with=["class-features", "advancement"],
    rulings=[
        "Where no sheet says what it is, a master's one animal is the companion, and its one Tiny animal the familiar.",
        "A companion's hit points are the average. Its feats, skills, score increases and evolutions are the player's.",
    ],
)
KINDS = Book("companions", Kind, large=True)
BREEDS = Book("breeds", Breed, large=True)
rule.fills(KINDS, CONTENT / "pf1/companions.toml")
rule.fills(BREEDS, CONTENT / "pf1/breeds.toml")
FAMILIAR = "familiar"
_MARKS = {"animal companion": "animal companion", "mount": "animal companion", "eidolon": "eidolon", FAMILIAR: FAMILIAR}


def _marked(sheet: Sheet) -> str:
    return next((kind for mark, kind in _MARKS.items() if sheet.has(mark) or mark in sheet.subtypes), "")


def _level_for(master: Stats, kind: str) -> int:
    """The master's level, as far as this kind of companion goes."""
    classes = master.sheet.classes
    levels = classes | {path.name: classes[path.taken_by] for path in paths(master)}
    if kind == FAMILIAR:
        keepers = ("witch", "wizard", "arcane bloodline", *["magus"] * master.sheet.has(FAMILIAR))
        return sum(levels.get(name, 0) for name in keepers)
    if "animal domain" in levels:
        levels.pop("druid", None)
    masters = master.rules[KINDS][kind].masters.items()
    return min(MAX_LEVEL, sum(levels[name] - lag for name, (first, lag) in masters if levels.get(name, 0) >= first))


def _breed(who: Creature, kind: str) -> Breed | None:
    """By the first of its mark, its name and its notes to name one."""
    sheet = who.sheet
    marks = [text for text in sheet.special if text.partition("(")[0].strip().lower() in _MARKS]
    for text in (*marks, sheet.species, sheet.name, *sheet.notes):
        for name, breed in who.stats.rules[BREEDS].items():
            if breed.kind == kind and any(f"-{slug(each)}-" in f"-{slug(text)}-" for each in (name, *breed.also)):
                return breed
    return None


def _could_be(who: Creature, kind: str) -> bool:
    if kind == FAMILIAR:
        return who.sheet.type in ("animal", "magical beast", "vermin") and size_step(who.stats) <= -2
    return who.sheet.type == who.stats.rules[KINDS][kind].type and size_step(who.stats) > -2


def _has_another_bond(master: Stats) -> bool:
    """With a weapon, with allies or with a domain, so that an animal of its is only an animal."""
    sheet = master.sheet
    by_domain = any(path.taken_by == "druid" and path.name != "animal domain" for path in paths(master))
    chose = chosen(sheet, "divine bond|hunter's bond")
    return by_domain or (bool(chose) and tags_of(master).isdisjoint(("bond-mount", "bond-animal")))


def _bonded(table: Table, master: Creature, kind: str, gain: Gain) -> list[Creature]:
    owned = [each for each in table.world.creatures.values() if each.owner == master.id and not each.has("summoned")]
    marked = [each for each in owned if _marked(each.sheet) == kind]
    if kind == "animal companion" and _has_another_bond(gain.before):
        owned = []
    likely = marked or [each for each in owned if not _marked(each.sheet) and _could_be(each, kind)]
    if len(likely) > 1 and not marked:
        names = listed((each.name for each in likely), "or")
        gain.reminders.append(f"Neither {names} advances, since no sheet has '{kind}' in `special`.")
        return []
    return [each for each in likely if not each.has("dead")]


def _restate(table: Table, who: Creature, sheet: Sheet) -> None:
    who.sheet = sheet
    who.bind(table.rules)


def _choices(kind: Kind, old: int, new: int) -> str:
    feats = (kind.hit_dice[new - 1] + 1) // 2 - ((kind.hit_dice[old - 1] + 1) // 2 if old else 0)
    increases = sum(old < due <= new for due in kind.increases)
    left = [f"{number} {what}{'s' * (number > 1)}" for number, what in ((feats, "feat"), (increases, "score increase"))]
    left = [each for each in left if not each.startswith("0")]
    return f" It has {listed(left)} to choose." if left else ""


@rule.on(LEVEL_UP, order=Phase.LAST)
def advance(table: Table, gain: Gain) -> None:
    if not any(each.owner == gain.who.id for each in table.world.creatures.values()):
        return
    master = Stats(table.rules, gain.sheet, gain.before.pc)
    for name in (*table.rules[KINDS], FAMILIAR):
        old, new = _level_for(gain.before, name), _level_for(master, name)
        for who in _bonded(table, gain.who, name, gain) if old and (new > old or name == FAMILIAR) else ():
            shown, more = figures(who), ""
            if name == FAMILIAR:
                _restate(table, who, as_familiar(who.stats.base, master, new, old))
            else:
                kind, breed = table.rules[KINDS][name], _breed(who, name)
                _restate(table, who, advanced(who.stats.base, kind, breed or Breed(), old, new))
                more = _choices(kind, old, new)
                if not breed and name != "eidolon" and new in (4, 7):
                    more += " Its sheet names no breed, so any growth in size is for you to set."
            gain.reminders.append(f"{who.name} advances too. {changes(shown, figures(who))}{more}")


@rule.on(ENLIST, order=Phase.FIRST, when=lambda stats: _marked(stats.sheet))
def fill_in(table: Table, who: Creature) -> None:
    sheet, name, master = who.sheet, _marked(who.sheet), table.world.creatures.get(who.owner or "")
    blank = not (sheet.hit_dice or sheet.classes or sheet.melee or sheet.hp or sheet.abilities)
    level = _level_for(master.stats.base, name) if master else 0
    if name == FAMILIAR and blank:
        raise Refusal(f"{who.name} needs the figures of its animal, from which a familiar's are made.")
    if name == FAMILIAR and master and level and not sheet.has("improved evasion"):
        _restate(table, who, as_familiar(who.stats.base, master.stats.base, level, 0))
    elif blank:
        kind, breed = table.rules[KINDS][name], _breed(who, name)
        if not level:
            raise Refusal(f"{who.name} needs a master whose class has an {name}.", "Name one with {--owner}.")
        if not breed:
            known = listed((each for each, breed in table.rules[BREEDS].items() if breed.kind == name), "or")
            raise Refusal(f"{who.name}'s `special` needs a breed in brackets after '{name}': {known}.")
        _restate(table, who, newborn(who.stats.base, kind, breed))
        _restate(table, who, advanced(who.stats.base, kind, breed, 1, level))
        table.tell(
            f"{who.name} is made for level {level}.{_choices(kind, 0, level)}",
            who,
            secret=who.player is None,
            kind="books",
        )
