"""The weapons of an sfrpg actor."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tablelaw.sheets.foundry.bonuses import Bonuses
from tablelaw.sheets.foundry.common import items_of, usual_words, with_range
from tablelaw.sheets.foundry.formulas import written
from tablelaw.sheets.foundry.node import Node
from tablelaw.sheets.lines.attack_effects import with_effect
from tablelaw.sheets.lines.weapons import weapon
from tablelaw.sheets.sheet import Attack, ExtraDamage

# The system has no field for these, so its bestiary keeps them in the name: `[MultiATK] 2 Slams (plus grab)`.
MULTIATTACK = re.compile(r"\[multi[a-z ]*\] ?|multiattack:? ", re.IGNORECASE)
_COUNT = re.compile(r"^(?:x?(\d{1,3}) ?x?|\(x?(\d{1,3})x?\)) | \(?x ?(\d{1,3})\)?$| \((\d{1,3})x?\)$", re.IGNORECASE)
_PLUS = re.compile(r" \((plus [^()]*)\)", re.IGNORECASE)
_UNROLLED = re.compile(r"\b(?:swarm|troop)\b", re.IGNORECASE)
_RANGED, _MELEE = ("rwak", "rsak"), ("mwak", "msak")


def read_attacks(actor: Node, bonuses: Bonuses, bab: int | None) -> dict[str, Any]:
    """A character has a base attack bonus to add; a creature's weapons state their whole bonus."""
    lines: dict[str, list[Attack]] = {"melee": [], "ranged": [], "multiattack": []}
    for item in items_of(actor, "weapon"):
        name, stated = item["name"].text, item.system
        reach = "ranged" if stated["actionType"].text in _RANGED else "melee"
        named = {f"item.properties.{quality}": 1.0 for quality in stated["properties"].words()}
        own = bonuses.of_weapon(named | {"item.level": stated["level"].number()})
        attack = _named(MULTIATTACK.sub("", name) or name, reach)
        attack = _with_damage(_with_roll(attack, stated, reach, own, bab), stated, reach, own)
        if reach == "ranged":
            attack = with_range(_with_area(attack, stated, own), stated["range"])
        lines["multiattack" if MULTIATTACK.search(name) else reach].append(attack)
    # The first weapon is the one that `attack` uses, so grenades and bare hands go last.
    for reach in ("melee", "ranged"):
        ordered = sorted(lines[reach], key=lambda attack: attack.grip == "unarmed" or "grenade" in attack.name.lower())
        lines[reach] = [replace(attack, routine=index) for index, attack in enumerate(ordered)]
    return {key: tuple(attacks) for key, attacks in lines.items()}


def _named(name: str, reach: str) -> Attack:
    plus = _PLUS.search(name)
    name = _PLUS.sub("", name)
    counted = _COUNT.search(name)
    attack = replace(weapon(_COUNT.sub("", name) or name, reach == "ranged"), enhancement=0)
    if counted:
        attack = replace(attack, count=int(next(filter(None, counted.groups()))))
    return with_effect(attack, f"0 {plus[1].lower()}") if plus else attack


def _with_roll(attack: Attack, stated: Node, reach: str, bonuses: Bonuses, bab: int | None) -> Attack:
    qualities = stated["properties"].words()
    ability = bonuses.values.get(f"abilities.{stated['ability'].text}.mod", 0)
    if "operative" in qualities and bab is not None:
        ability = max(ability, bonuses.values["abilities.dex.mod"])
    bonus = stated["attackBonus"].number() + (bab or 0) + int(ability)
    bonus += bonuses.total("all-attacks", f"{reach}-attacks", f"weapon-attacks {stated['weaponType'].text}")
    is_rolled = stated["actionType"].text in (*_RANGED, *_MELEE) and (bonus or bab is not None)
    hits_unrolled = "swarm" in qualities or (_UNROLLED.search(attack.name) and not is_rolled)
    properties = [*attack.properties, *usual_words(stated["specialMaterials"])]
    properties += ["unwieldy"] if "unwieldy" in qualities else []
    return replace(
        attack,
        bonuses=() if hits_unrolled else (bonus,),
        nonlethal="nonlethal" in qualities,
        properties=tuple(dict.fromkeys(properties)),
        critical=_critical(attack.name, stated["critical"], bonuses),
    )


def _with_area(attack: Attack, stated: Node, bonuses: Bonuses) -> Attack:
    qualities = stated["properties"].words()
    if "explode" not in qualities:
        return replace(attack, riders=(*attack.riders, *(each for each in ("blast", "line") if each in qualities)))
    if not (feet := stated["area.value"].number()):
        bonuses.warn(attack.name, "it explodes, but states no radius. 5 feet is used.")
    dc = bonuses.figure(attack.name, stated["save.dc"].text)
    harm = f"{attack.damage} {' & '.join(attack.types)}".strip() if attack.damage else ""
    parts = filter(None, (f"{feet or 5} ft.", harm, f"DC {dc}" * bool(dc)))
    return replace(attack, riders=(f"explode [{', '.join(parts)}]", *attack.riders))


def _critical(name: str, stated: Node, bonuses: Bonuses) -> str:
    """An effect's dice may stand in its own words, or apart from them."""
    effect = stated["effect"].text.lower()
    formula = next((part["formula"].text for part in stated["parts"].each() if part["formula"].text), "")
    if not formula or re.search(r"\dd\d", effect):
        return effect
    words, bracket, remark = effect.partition(" (")
    return f"{words} {written(*bonuses.damage(name, formula))}{bracket}{remark}".strip()


def _with_damage(attack: Attack, stated: Node, reach: str, bonuses: Bonuses) -> Attack:
    parts, group = list(_rolled_together(stated["damage.parts"])), stated["weaponType"].text
    if not parts:
        return replace(attack, damage=None)
    dice, flat = bonuses.damage(attack.name, parts[0]["formula"].text)
    if group != "grenade":
        flat += bonuses.total("all-damage", f"{reach}-damage", f"weapon-damage {group}")
    types = usual_words(parts[0]["types"])
    extra = tuple(
        ExtraDamage(written(*bonuses.damage(attack.name, part["formula"].text)), (*usual_words(part["types"]), "")[0])
        for part in parts[1:]
    )
    return replace(
        attack,
        damage=written(dice, flat),
        types=tuple(kind for kind in types if kind != "nonlethal"),
        nonlethal=attack.nonlethal or "nonlethal" in types,
        extra=extra or attack.extra,
    )


def _rolled_together(parts: Node) -> Iterator[Node]:
    """Parts of one group are a weapon's modes, and the first is taken. A boost costs an action, so it is left out."""
    groups: set[str] = set()
    for index, part in enumerate(parts.each()):
        group = part["group"].text
        is_boost = index and "boost" in part["name"].text.lower()
        if part["formula"].text and group not in groups and not is_boost:
            yield part
        if group:
            groups.add(group)
