"""A sheet with some fields changed, and the fields that repeat or were read from them brought into line."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tablelaw.sheets.powers.printed import with_printed
from tablelaw.sheets.sheet import ListedSpell, Sheet
from tablelaw.text import slug


def bare(entry: str) -> str:
    """What a feat, a special or a spell is known by, without its brackets."""
    return slug(entry.partition("(")[0])


def in_line(old: Sheet, new: Sheet) -> Sheet:
    """`new` is `old` with the changes that were typed."""
    lost = old.ratings.items() - new.ratings.items() | old.items.items() - new.items.items()
    outdated = {slug(name) for name, _ in lost if old.cp.get(name) == new.cp.get(name)}  # CP count over a rating
    return replace(
        _spells_in_line(old, new),
        powers=_powers(old, new),
        worn={line: how for line, how in new.worn.items() if line in new.gear or line not in old.gear},
        speeds=new.speeds | {"land": new.speed} if new.speed != old.speed and "land" in new.speeds else new.speeds,
        cp={name: points for name, points in new.cp.items() if slug(name) not in outdated},
    )


def _powers(old: Sheet, new: Sheet) -> dict[str, dict[str, Any]]:
    """Only a power whose printed words have changed is read again, so the rest keep what levels gave them."""
    before, after = (with_printed(replace(sheet, powers={})).powers for sheet in (old, new))
    dropped = {*map(bare, old.special)} - {*map(bare, new.special)}
    own = {name: power for name, power in new.powers.items() if not power.get("printed")}
    reread = {name: power for name, power in after.items() if before.get(name) != power}
    gone = before.keys() - after.keys() | {name for name in new.powers if slug(name) in dropped}
    return {name: power for name, power in (new.powers | reread | own).items() if name in own or name not in gone}


def _title(spell: ListedSpell) -> str:
    return " ".join((*spell.metamagic, spell.name))


def _listed(sheet: Sheet) -> Iterable[tuple[ListedSpell, bool]]:
    """Each, and whether `daily` counts it where `spells` would name it."""
    for within in sheet.spell_lists:
        for spell in within.spells:
            if within.kind != "spell-like" or spell.uses is None or spell.per == "day":
                yield spell, within.kind == "spell-like" and spell.uses is not None


def _spells_in_line(old: Sheet, new: Sheet) -> Sheet:
    struck = {*old.spells, *old.daily} - {*new.spells, *new.daily}
    lists = [replace(each, spells=tuple(s for s in each.spells if _title(s) not in struck)) for each in new.spell_lists]
    new = replace(new, spell_lists=tuple(lists))
    had, has = ({_title(spell) for spell, daily in _listed(sheet) if not daily} for sheet in (old, new))
    was, now = ({_title(spell): spell.uses or 0 for spell, daily in _listed(sheet) if daily} for sheet in (old, new))
    spells = dict.fromkeys([*(name for name in new.spells if name not in had - has), *sorted(has - had)])
    daily = {name: uses for name, uses in new.daily.items() if name not in was.keys() - now.keys()}
    return replace(new, spells=tuple(spells), daily=daily | {k: n for k, n in now.items() if was.get(k) != n})
