"""What a new sheet would do to a creature that is in play."""

from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.storage import changes
from tablelaw.campaign.storage.state import revive
from tablelaw.campaign.storage.store import Store
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.core.creatures.numbering import player_named, short_name
from tablelaw.rules.core.creatures.roster import Update, fits, read_rank
from tablelaw.sheets.changing.merging import merged
from tablelaw.sheets.sheet import Sheet
from tablelaw.sheets.writing import differences
from tablelaw.text import one_line


class Revision(NamedTuple):
    command: Update
    differences: list[str]  # from the creature as it stands
    kept: list[str]  # from play, though the new sheet says otherwise

    def lines(self) -> list[str]:
        changed = self.differences or ["The sheet is as it was."]
        return [*changed, *(f"Kept from play: {line}" for line in self.kept)]


def revise(
    campaign: Campaign,
    typed: str,
    sheet: Sheet,
    *,
    name: str | None = None,
    player: str | None = None,
    pc: bool = False,
    side: str | None = None,
    rank: str = "",
    hidden: bool = False,
    overwrite: bool = False,
) -> Revision:
    """Nothing changes until its command is submitted. With `overwrite`, nothing of the old sheet is kept."""
    with campaign.store.transaction():
        state = campaign.state()
        who, table = state.world.find(typed), Table(state.world, state.rules)
        old, filed = replace(who.sheet, side=who.side), _as_filed(campaign.store, who)
    fits(table, sheet)
    sheet = replace(  # a stat block says nothing of these
        sheet, player=sheet.player or filed.player, side=sheet.side or filed.side, rank=sheet.rank or filed.rank
    )
    new = sheet if overwrite else merged(filed, old, sheet)
    called = one_line(name or old.name)
    stated = {
        "name": called,
        "player": player_named(table, player or new.player or old.player or (called if pc else None), who),
        "side": short_name(side or new.side or who.side, "a side").lower(),
        "rank": read_rank(table, rank) or new.rank or old.rank,
    }
    new = replace(new, **stated)
    changed = differences(old, new) + ["hidden: no -> yes"] * (hidden and not who.hidden)
    return Revision(Update(who.id, new, hidden, sheet), changed, differences(replace(sheet, **stated), new))


def _read_again(sheet: Sheet) -> Sheet:
    """One that was added in format 1 is in the log without its powers."""
    from tablelaw.sheets.powers.printed import with_printed

    return with_printed(sheet)


def _as_filed(store: Store, who: Creature) -> Sheet:
    """The sheet that it was last given, before play changed it. Only the log has that."""
    key, undone = f"sheet/{who.id}", store.undone()
    value = store.stored().get(key)
    for entry in reversed([each for each in store.entries() if key in each.changes or each.command == Update.key]):
        change, stands = entry.changes.get(key), entry.id not in undone
        earlier = changes.before(value, change) if change else value
        if stands and entry.command == Update.key and (change or entry.fields["name"] == who.id):
            return revive(entry.fields.get("filed") or entry.fields["sheet"], Sheet)
        if stands and value and (entry.command == "add" or (entry.command == "amend" and earlier is None)):
            return _read_again(revive(value, Sheet))
        value = earlier
    return who.sheet
