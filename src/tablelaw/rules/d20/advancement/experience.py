"""A creature is worth XP by its CR, and a PC gains a level when its XP reach that level's mark."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import ENLIST
from tablelaw.rules.d20.advancement.levelling import LEVEL_UP, MAX_LEVEL, Gain
from tablelaw.toml_text import shipped

rule = Rule(
    "experience",
    __doc__,
    needs=["abilities"],
    rulings=[
        "A PC starts at its level's minimum XP, unless its sheet states them.",
        "A level that is given without the XP for it brings them up to its mark.",
        "Companions and summoned creatures neither earn XP nor are worth any.",
    ],
)
rule.declares(stats=["xp", "starting_xp", "attendance", "journal"])
NEEDED = rule.setting("needed", True, "Whether a level needs its XP. Switch it off to level by milestones.")
# Starfinder has one track, which is Pathfinder's fast one.
TRACK: Slot[Callable[[Ruleset], str]] = Slot("the XP track", lambda rules: "fast")


@cache
def _tables() -> dict[str, Any]:
    return shipped("d20/experience")


def track_of(rules: Ruleset) -> str:
    return rules[TRACK](rules)


def mark(rules: Ruleset, level: int) -> int:
    """The XP that a level needs."""
    marks: list[int] = _tables()["levels"][track_of(rules)]
    return marks[max(1, min(level, MAX_LEVEL)) - 1]


def xp_for(cr: str) -> int:
    xp: int = _tables()["worth"].get(cr, 0)
    return xp


def cr_for(xp: int) -> str | None:
    """The highest CR that is worth no more than this."""
    return next((cr for cr, worth in reversed(_tables()["worth"].items()) if worth <= xp), None)


def raised_cr(cr: str, steps: int) -> int | str:
    """A whole CR is a number. Under 1, each step is the next fraction."""
    ladder = list(_tables()["worth"])
    if cr.isdecimal():
        return int(cr) + steps
    found: str = ladder[ladder.index(cr) + steps] if cr in ladder else cr
    return int(found) if found.isdecimal() else found


def earn(table: Table, who: Creature, xp: int, why: str) -> None:
    """`why` follows the amount: " for a journal entry"."""
    who["xp"] += xp
    level = who.stats.base["level"]
    due = level < MAX_LEVEL and who["xp"] >= mark(table.rules, level + 1)
    enough = f": enough for level {level + 1}" if due else ""
    table.tell(f"{who.name} earns {xp:,} XP{why}, and has {who['xp']:,}{enough}.", who)


@rule.derives("xp_value")
def worth(stats: Stats, total: Sum) -> None:
    sheet = stats.sheet
    if sheet.xp_value is not None:
        total.add(sheet.xp_value, "on the sheet")
    elif sheet.cr:
        total.add(xp_for(sheet.cr), f"CR {sheet.cr}")


@rule.on(ENLIST, when=lambda stats: stats.pc)
def start(table: Table, who: Creature) -> None:
    """Its XP follow the sheet and the track until it has earned any, and afterwards only a newly stated figure."""
    stated, began = who.sheet.xp, who["starting_xp"] - 1  # a tally of 0 is none
    opening = mark(table.rules, who.stats.base["level"]) if stated is None else stated
    if began < 0 or who["xp"] == began or stated not in (None, began):
        who["xp"], who["starting_xp"] = opening, opening + 1


@rule.on(LEVEL_UP, order=Phase.EARLIER, when=lambda stats: stats.pc)
def qualify(table: Table, gain: Gain) -> None:
    who, needed = gain.who, mark(table.rules, gain.level)
    if who["xp"] < needed:
        if table.rules[NEEDED]:
            table.forbid(f"Level {gain.level} needs {needed:,} XP, and {who.name} has {who['xp']:,}", rule.name)
        else:
            table.require_gm("A level without its XP")
        who["xp"] = needed


@rule.shows(Section.REWARDS)
def show(who: Creature) -> Iterator[Figure]:
    level = who.stats.base["level"]
    if who.pc:
        why = f"level {level + 1} at {mark(who.stats.rules, level + 1):,}" if level < MAX_LEVEL else ""
        yield Figure("xp", "XP", who["xp"], pool="xp", why=why)
    else:
        yield Figure("xp", "", None)
    if who.pc or who.owner:
        yield Figure("xp_value", "", None)
    elif who.stats["xp_value"] or who.sheet.cr:
        yield figures.stat(who, "xp_value", "worth in XP")
    else:
        yield Figure("xp_value", "", None, stat="xp_value")
