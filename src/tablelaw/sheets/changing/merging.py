"""A new sheet for a creature whose old one has changed in play.

There are three: the sheet as it was `filed`, as play has left it, and the new one. Whatever the new sheet says as the
filed one did stays as play has left it, and whatever it says differently is taken from it.
"""

from collections import Counter
from typing import Any

from msgspec.structs import asdict, replace

from tablelaw.sheets.sheet import Attack, Sheet, SpellList

_ATTACKS = ("melee", "ranged", "multiattack")
_WORN = ("armor", "shield")
_BY_ARMOR = ("ac", "touch", "flat_footed", "ac_parts", "eac", "kac", "speed", "skills")
_TOTALS = ("hp", "init", "bab", "cmb", "cmd", "saves", "skills", "slots", "caster_level", "stamina", "resolve")


def merged(filed: Sheet, played: Sheet, new: Sheet, adding: bool | None = None) -> Sheet:
    """`adding` says whether a total that both have moved takes both moves, where the caller knows."""

    def unheard_of(*keys: str) -> bool:
        """Play changed one of these, and the new sheet does not know."""
        return any(getattr(new, key) == getattr(filed, key) != getattr(played, key) for key in keys)

    # Totals that rest on such a change have moved for two reasons, and take both.
    behind = unheard_of("classes", "abilities") if adding is None else adding
    rearmored = adding is None and unheard_of(*_WORN)
    added = {*(_TOTALS if behind else ()), *(_BY_ARMOR if behind or rearmored else ())}
    fields: dict[str, Any] = {}
    for key in Sheet.__struct_fields__:
        three = getattr(filed, key), getattr(played, key), getattr(new, key)
        if key in _ATTACKS:
            fields[key] = _attacks(*three, behind)
        elif key == "spell_lists":
            fields[key] = _spell_lists(*three)
        elif isinstance(three[2], tuple):
            fields[key] = _entries(*three)
        else:
            fields[key] = _value(*three, key in added)
    for place in _WORN:
        worn = getattr(played, place)
        if worn not in (None, getattr(filed, place), fields[place], *fields["gear"]):
            fields["gear"] += (worn,)  # gained in play, and the new sheet wears another
    return Sheet(**fields)


def _value(filed: Any, played: Any, new: Any, adding: bool = False) -> Any:
    if new == filed:
        return played
    if played in (filed, new):
        return new
    if all(isinstance(each, dict) for each in (filed, played, new)):
        parts = {key: _value(filed.get(key), played.get(key), new.get(key), adding) for key in played | new}
        return {key: part for key, part in parts.items() if part is not None or new.get(key, 0) is None}
    if adding and all(isinstance(each, int) for each in (filed, played, new)):
        return new + played - filed
    return new


def _entries(filed: tuple[Any, ...], played: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[Any, ...]:
    if played == filed or new in (filed, played):
        return _value(filed, played, new)  # type: ignore[no-any-return]
    was, now, said = map(Counter, (filed, played, new))
    entries = dict.fromkeys((*new, *played))
    return tuple(entry for entry in entries for _ in range(_value(was[entry], now[entry], said[entry])))


def _spell_lists(*three: tuple[SpellList, ...]) -> tuple[SpellList, ...]:
    filed, played, new = three
    if played == filed or new in (filed, played):
        return _value(filed, played, new)  # type: ignore[no-any-return]
    was, now, said = ({(each.kind, each.source): each for each in lists} for lists in three)
    lists = [each for key, each in now.items() if key not in was | said]
    for key, each in reversed(said.items()):
        if key in was and key in now:
            spells = _entries(was[key].spells, now[key].spells, each.spells)
            each = replace(SpellList(**_fields(was[key], now[key], each)), spells=spells)
        lists.insert(0, each)
    return tuple(lists)


def _by_name(attacks: tuple[Attack, ...]) -> dict[tuple[str, int], Attack]:
    seen: Counter[str] = Counter()
    found = {}
    for attack in attacks:
        found[attack.name, seen[attack.name]] = attack
        seen[attack.name] += 1
    return found


def _attacks(
    filed: tuple[Attack, ...], played: tuple[Attack, ...], new: tuple[Attack, ...], behind: bool
) -> tuple[Attack, ...]:
    if played == filed or new in (filed, played):
        return _value(filed, played, new)  # type: ignore[no-any-return]
    was, now, said = map(_by_name, (filed, played, new))
    attacks = []
    for key, attack in said.items():
        if key in was and key in now:
            attacks.append(_attack(was[key], now[key], attack, behind))
        elif key not in was:  # or else it was given away
            attacks.append(attack)
    spare = 1 + max((each.routine for each in new), default=-1)
    attacks += [replace(each, routine=spare + each.routine) for key, each in now.items() if key not in was | said]
    if played and filed and played[0].name != filed[0].name:  # what was drawn in play stays in hand
        drawn = next((each.routine for each in attacks if each.name == played[0].name), None)
        attacks.sort(key=lambda each: each.routine != drawn)
    return tuple(attacks)


def _attack(filed: Attack, played: Attack, new: Attack, behind: bool) -> Attack:
    attack = replace(Attack(**_fields(filed, played, new)), routine=new.routine)
    if behind and filed.bonuses and new.bonuses and played.bonuses not in ((), filed.bonuses, new.bonuses):
        return replace(attack, bonuses=tuple(each + new.bonuses[0] - filed.bonuses[0] for each in played.bonuses))
    return attack


def _fields(*three: Attack | SpellList) -> dict[str, Any]:
    filed, played, new = map(asdict, three)
    return {key: _value(filed[key], played[key], new[key]) for key in new}
