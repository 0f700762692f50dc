"""Changing a sheet where it stands: its lists and words by `set`, and any of it by the web table's editor."""

from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.core.creatures.roster import Update, rule
from tablelaw.rules.core.steps import EDITED, ENLIST, Editing
from tablelaw.sheets.sheet import Sheet

Change = tuple[str, str, str]  # a key, a sign and words


@rule.task("edit")
class Edit(Update, frozen=True):
    """Unlike a sheet from a file it is a change in play, which the next such sheet keeps."""


def settled(table: Table, who: Creature, sheet: Sheet, follow: bool = True) -> Sheet:
    """An edit of this creature's sheet, with all that follows from it. With `follow`, its stated totals move too."""
    from tablelaw.sheets.changing.editing import in_line
    from tablelaw.sheets.checks import check_sheet

    editing = Editing(who, in_line(who.sheet, check_sheet(sheet)), follow)
    EDITED.announce(table, editing)
    return check_sheet(editing.sheet)


def set_on_the_sheet(table: Table, who: Creature, changes: list[Change]) -> list[str]:
    """Returns what changed, in words."""
    from tablelaw.sheets.changing.typed import changed
    from tablelaw.sheets.writing import differences

    old = sheet = who.sheet
    for key, sign, text in changes:
        sheet = changed(sheet, key, sign, text)
    who.sheet = settled(table, who, sheet)
    who.bind(table.rules)
    ENLIST.run(table, who, who)
    lines = [
        line.replace(": gains", ": to include", 1).replace(": loses", ": to lack", 1)
        for line in differences(old, who.sheet)
    ]
    return [line.replace(":", "", 1).replace("->", "→") for line in lines] or ["sheet as it was"]
