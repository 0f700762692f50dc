"""A creature's spells by level, each with the figures that casting it would have."""

from collections.abc import Iterator
from typing import NamedTuple

from tablelaw.engine.state.creature import Creature
from tablelaw.rules.d20.magic.casting import Aim
from tablelaw.rules.d20.magic.repertoire.casters import slots_of, training_for
from tablelaw.rules.d20.magic.repertoire.lists import Listing, listings
from tablelaw.rules.d20.magic.repertoire.sources import Wish, as_listed, from_class
from tablelaw.rules.d20.magic.spellbook import key_of, look_up

_POWERS, _UNKNOWN = 10, 11  # their rows come after the levels


class Known(NamedTuple):
    name: str
    details: list[str]  # "DC 15", "1/2 left"
    played: str
    spent: bool = False

    def __str__(self) -> str:
        return self.name + f" ({', '.join(self.details)})" * bool(self.details)


class Row(NamedTuple):
    title: str
    slots: str  # "2/4 slots"
    spells: list[Known]


def spells_by_level(who: Creature) -> list[Row]:
    if not who.stats.rules.has("casting"):
        return []
    slots = slots_of(who.stats)
    rows: dict[int, list[Known]] = {level: [] for level in slots if level}
    for level, known in _all(who):
        if known not in rows.setdefault(level, []):
            rows[level].append(known)
    return [
        Row(
            {_POWERS: "spell-like", _UNKNOWN: "other"}.get(level, f"level {level}"),
            f"{who[f'slot.{level}']}/{who.stats[f'slot.{level}']} slots" if level and level in slots else "",
            spells,
        )
        for level, spells in sorted(rows.items())
    ]


def _all(who: Creature) -> Iterator[tuple[int, Known]]:
    printed = listings(who.stats.base)
    yield from (_listed(who, each) for each in printed)
    listed = {key_of(each.title) for each in printed}
    for name in (each for each in who.sheet.spells if key_of(each) not in listed):
        if spell := look_up(who.stats, name):
            plan = from_class(who, name, spell, training_for(who.stats, spell), Aim(), Wish())
            yield plan.level, Known(name, [f"DC {plan.dc}"] * bool(spell.save and not spell.harmless), spell.played)
        else:
            yield _UNKNOWN, Known(name, [], "text")


def _listed(who: Creature, listing: Listing) -> tuple[int, Known]:
    listed, pool, spell = listing.spell, listing.pool, look_up(who.stats, listing.spell.name)
    dc = listed.dc
    if spell and (dc or (spell.save and not spell.harmless)):
        dc = as_listed(who, listing, spell, Aim(), Wish()).dc
    details = [listed.variant, dc and f"DC {dc}"]
    if pool and (listing.is_power or who.stats[pool] > 1 or who[pool] < 1):
        details.append(f"{who[pool]}/{who.stats[pool]} left" + f" this {listed.per}" * (listed.per != "day"))
    elif listing.is_power:
        details.append("constant" if listed.constant else "at will")
    level = _POWERS if listing.is_power else _UNKNOWN if listed.level is None else listed.level
    played = spell.played if spell else "text"
    return level, Known(listing.title, [str(each) for each in details if each], played, bool(pool) and who[pool] < 1)
