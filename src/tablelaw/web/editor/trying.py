"""What the changes in a form would make of a character. Nothing is changed until the command is submitted."""

from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.campaign.hosting.proposals import Draft
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.audit import AUDIT, Findings
from tablelaw.rules.core.creatures.editing import Edit, settled
from tablelaw.rules.core.creatures.numbering import free_name, player_named
from tablelaw.rules.core.creatures.roster import Add, read_rank
from tablelaw.rules.d20.magic.spellbook import SPELLS, look_up
from tablelaw.rules.d20.scores import CLASSES
from tablelaw.sheets.changing.merging import merged
from tablelaw.sheets.checks import check_sheet
from tablelaw.sheets.sheet import Sheet
from tablelaw.sheets.writing import differences
from tablelaw.text import suggestion
from tablelaw.views.projection import Viewer
from tablelaw.web.door.refusals import Forbidden
from tablelaw.web.editor.layout import layout
from tablelaw.web.live.snapshot import Snapshot

_NAMELESS = "The character"


class Tried(NamedTuple):
    old: Creature
    new: Creature  # as far as the form could be read
    slips: dict[str, str]  # by field; under "" if it is no one field's

    @property
    def differences(self) -> list[str]:
        return differences(self.old.sheet, self.new.sheet)

    def command(self) -> Add | Edit:
        if self.slips:
            raise Refusal(next(iter(self.slips.values())))
        if not self.old.id:
            return Add((self.new.sheet,))
        if not self.differences:
            raise Refusal("The sheet is as it was.")
        return Edit(self.old.id, self.new.sheet)


def subject(now: Snapshot, viewer: Viewer, name: str) -> Creature:
    """The one that is being edited. With no name it is a new one, which has no id."""
    if not name:
        blank = Creature("", Sheet(name="", game=now.state.rules.game, player=viewer), "heroes", viewer)
        blank.bind(now.state.rules)
        return blank
    who = now.find(name, viewer)
    if viewer not in (None, who.player):
        raise Forbidden(f"{who.name} is not your character.")
    return who


def tried(now: Snapshot, viewer: Viewer, draft: Draft) -> Tried:
    """Only what was changed in the form is changed on the sheet, so all that play has done meanwhile stays."""
    old, table = subject(now, viewer, draft.name), Table(now.state.world, now.state.rules)
    fields = {each.key: each for part in layout(table.rules, old.sheet, viewer is None) for each in part.fields}
    was = typed = current = replace(old.sheet, name=old.name or _NAMELESS)
    slips = {} if old.id or "name" in draft.changes else {"name": "Give the character a name."}
    for key, change in draft.changes.items():
        if (field := fields.get(key)) is None:
            raise Refusal(f"This sheet has no field '{key[:40]}' that you can change.")
        try:
            read = _at_the_table(table, old, typed, check_sheet(field.read(typed, field.filled(change.now))), viewer)
        except Refusal as slip:
            slips[key] = slip.cause
            continue
        try:
            was, typed = field.read(was, field.filled(change.was)) if key != "name" else was, read
        except Refusal:  # what the form cannot read back is replaced whole
            typed = read
    new = old.copy()
    try:
        sheet = merged(was, current, typed, adding=True)
        player = sheet.player or (None if old.id or draft.foe else typed.name)
        new.sheet = settled(table, old, replace(sheet, name=typed.name, player=player), draft.follow)
        new.player = new.sheet.player or old.player
        new.bind(table.rules)
    except Refusal as slip:
        return Tried(old, old, slips | {"": slip.cause})
    return Tried(old, new, slips)


def _at_the_table(table: Table, who: Creature, before: Sheet, sheet: Sheet, viewer: Viewer) -> Sheet:
    """A player is not told of a clash of names, which could be with a hidden creature."""
    if sheet.name != before.name and viewer is None and not free_name(table, sheet.name, who):
        raise Refusal(f"There is another {sheet.name} here already.")
    if sheet.player != before.player:
        if who.player and not sheet.player:
            raise Refusal("Name the player. To take a character from its player, overrule that on its sheet.")
        return replace(sheet, player=player_named(table, sheet.player, who))
    return replace(sheet, rank=read_rank(table, sheet.rank)) if sheet.rank != before.rank else sheet


def doubts(now: Snapshot, trial: Tried) -> dict[str, str]:
    """By field: new names that the books lack. They may be meant, so they stop nothing."""
    rules, old, new = now.state.rules, trial.old.sheet, trial.new.sheet
    found = {}
    for name in new.classes.keys() - old.classes.keys() - rules[CLASSES].keys():
        found["classes"] = f"The rules know no {name}, so type its totals.{suggestion(name, rules[CLASSES])}"
    for name in (each for each in new.spells if each not in old.spells and not look_up(trial.new.stats, each)):
        found["spells"] = f"The rules know no {name}, so it is left to the GM.{suggestion(name, rules[SPELLS])}"
    return found


def audited(now: Snapshot, who: Creature) -> Findings:
    found = Findings(who, [], [])
    AUDIT.run(Table(now.state.world, now.state.rules), who, found)
    return found
