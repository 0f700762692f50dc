"""What wands and potions share: each holds one spell, at the least caster level and DC that could make it."""

import re
from collections.abc import Iterable, Iterator, Mapping

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Sum
from tablelaw.errors import Refusal
from tablelaw.rules.d20.magic.casting import Aim, Plan
from tablelaw.rules.d20.magic.spellbook import Spell
from tablelaw.text import pick, slug

_CASTER_LEVEL = re.compile(r"\b(?:cl|caster level) ?([0-9]{1,2})", re.IGNORECASE)


def find_item(who: Creature, kind: str, carried: Mapping[str, int], typed: str) -> str:
    if not carried:
        raise Refusal(f"{who.name} has no {kind}s on the sheet.")
    words = set(slug(typed).split("-")) - {kind, "of"}
    fitting = [item for item in carried if words and words <= set(slug(item).split("-")) and "serum" in item]
    if len(fitting) == 1:  # the words of a serum's name come in any order
        return fitting[0]
    return pick(slug(typed).removeprefix(f"{kind}-of-"), carried, f"{kind} of {who.name}'s called")


def stated_caster_level(lines: Iterable[str]) -> int | None:
    return next((int(found[1]) for line in lines if (found := _CASTER_LEVEL.search(line))), None)


def plan_item(who: Creature, kind: str, item: str, spell: Spell, aim: Aim) -> Plan:
    """A better caster level is stated in the item's name or its line of gear, as `fireball (CL 9)`."""
    level, name = spell.usual_level, item.partition("(")[0].strip()
    lines = [item, *(line for line in who.sheet.gear if re.search(rf"{kind}s? of {re.escape(item)}", line.lower()))]
    caster_level = stated_caster_level(lines) or max(1, 2 * level - 1)
    return Plan(who, name, spell, kind, level, caster_level, level // 2, aim, pool=f"{kind}.{slug(item)}")


def carried_title(kind: str, item: str) -> str:
    return item if "serum" in item else f"{kind} of {item}"


def add_carried(carried: Mapping[str, int], total: Sum) -> None:
    total.add(sum(number for item, number in carried.items() if slug(item) == total.detail), "on the sheet")


def show_carried(who: Creature, kind: str, carried: Mapping[str, int]) -> Iterator[Figure]:
    """With no maximum, so that the GM can `set` any number."""
    for item in carried:
        yield figures.pool(
            who, f"{kind}.{slug(item)}", carried_title(kind, item), key=f"{kind}s.{slug(item)}", maximum=None, why=""
        )
