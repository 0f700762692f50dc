"""A sheet from a Starfinder character that Hephaistos exported, which states all of its totals."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tablelaw.errors import Refusal
from tablelaw.sheets.blocks.sections.gear import read_consumables
from tablelaw.sheets.checks import MAX_ENTRIES
from tablelaw.sheets.foundry.common import modifier
from tablelaw.sheets.foundry.node import Node
from tablelaw.sheets.lines.attack_effects import with_effect
from tablelaw.sheets.lines.defenses import read_reductions, usual_energies
from tablelaw.sheets.lines.weapons import weapon
from tablelaw.sheets.sheet import ABILITIES, SIZES, Attack, Sheet

_SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
# The rules want these with their choice in brackets. Any other choice, such as an improvisation, stands by itself.
_PATHS = re.compile(r"(?:fighting style|connection|specialization|intelligence|manifestation)$")


def is_export(root: Node) -> bool:
    return bool(root["version.major"].text and root["type"].text)


def read_export(root: Node) -> list[tuple[Sheet, list[str]]]:
    """The character, and its drone if it has one."""
    if root["type"].text != "character":
        raise Refusal(f"This Hephaistos export is a {root['type'].text[:40]}. Tablelaw reads characters.")
    if missing := [key for key in ("abilityScores", "vitals", "armorClass", "saves") if not root[key].pairs()]:
        raise Refusal(f"This Hephaistos export has no {missing[0]}. Export the character as JSON again.")
    sheets = [_character(root)]
    if root["drone.vitals"]:
        sheets.append(_drone(root["drone"]))
    return [(sheet, list(_left_out(root)) * (sheet is sheets[0])) for sheet in sheets]


def _character(root: Node) -> Sheet:
    classes = root["classes"].each()
    features = [*(each for one in classes for each in one["features"].each()), *root["race.selectedTraits"].each()]
    spells = [*(spell for one in classes for spell in one["spells"].each()), *root["additionalSpells"].each()]
    slots: dict[int, int] = {}
    for one in classes:
        for level, count in enumerate(one["spellsPerDay"].each()[1:7], 1):
            slots |= {level: slots.get(level, 0) + count.number()} if count.number() else {}
    key_ability = classes[0]["keyAbility"].text.lower()[:3] if classes else ""
    return replace(
        _body(root, root["race.size"], features),
        classes={one["name"].text.lower(): one["levels"].number(1) for one in classes},
        species=root["race.name"].text.lower(),
        species_hp=root["race.hitPoints"].number(),
        key_ability=key_ability if key_ability in ABILITIES else None,
        stamina=root["vitals.stamina.max"].number(),
        resolve=root["vitals.resolve.max"].number(),
        spells=tuple(dict.fromkeys(each["name"].text.lower() for each in spells if each["name"]))[:MAX_ENTRIES],
        slots=slots,
    )


def _drone(drone: Node) -> Sheet:
    features = [*drone["specialAbilities"].each(), *drone["mods.installedMods"].each()]
    sheet = _body(drone, drone["chassis.size"], features)
    return replace(
        sheet,
        name=drone["name"].text or "Drone",
        type="construct",
        subtypes=("technological",),
        abilities=sheet.abilities | {"con": None},
        hit_dice=((drone["level"].number(1), 10),),
    )


def _body(root: Node, size: Node, features: list[Node]) -> Sheet:
    """What a character and a drone state alike."""
    scores = {key[:3]: each["total"].number(10) for key, each in root["abilityScores"].pairs() if key[:3] in ABILITIES}
    carried = [item for item in root["inventory"].each() if item["name"] and not item["stashed"]][:MAX_ENTRIES]
    armor = next((item for item in carried if item["type"].text == "Armor" and item["isEquipped"]), None)
    gear = tuple(_in_gear(item) for item in carried if item["name"].text != "Unarmed Strike" and item is not armor)
    speeds = {kind: feet.number() for kind, feet in root["speed"].pairs() if feet.number() and kind != "notes"}
    reductions = (f"{each['value'].number()}/{_spaced(kind)}" for kind, each in root["resistances.dr"].pairs())
    return Sheet(
        name=root["name"].text,
        game="sf1",
        alignment=root["alignment"].text,
        size=size.text.lower() if size.text.lower() in SIZES else "medium",
        abilities=dict(scores),
        hp=root["vitals.health.max"].number(),
        eac=root["armorClass.eac.total"].number(10),
        kac=root["armorClass.kac.total"].number(10),
        armor=_in_gear(armor) if armor else None,
        init=root["initiative.total"].number(),
        speed=speeds.get("land", 0),
        speeds=speeds if len(speeds) > 1 else {},
        bab=root["attackBonuses.bab.total"].number(),
        saves={save: root[f"saves.{key}.total"].number() for save, key in _SAVES.items()},
        skills=dict(_skills(root)),
        feats=tuple(_with_choices(feat, feat["selectedOptions"]) for feat in root["feats.acquiredFeats"].each()),
        special=tuple(dict.fromkeys(name.lower() for each in features for name in _feature(each)))[:MAX_ENTRIES],
        dr=read_reductions(", ".join(reductions)),
        resist={usual_energies(_spaced(kind)): each["value"].number() for kind, each in root["resistances.er"].pairs()},
        sr=root["resistances.sr"].number() or None,
        gear=gear,
        potions=read_consumables(gear)["potions"],
        **_attacks(carried, modifier(scores.get("dex"))),
    )


def _spaced(key: str) -> str:
    words = re.sub("(?<=[a-z])(?=[A-Z])", " ", key).lower()
    return "-" if words in ("none", "") else words


def _in_gear(item: Node) -> str:
    name, count = item["name"].text, item["quantity"].number(1)
    if item["type"].text == "Armor":
        return f"{name} (EAC {item['eacBonus'].number():+}, KAC {item['kacBonus'].number():+})"
    return f"{name} ({count})" if count > 1 else name


def _skills(root: Node) -> Iterator[tuple[str, int]]:
    for skill in root["skills"].each():
        if skill["ranks"].number() or not skill["trainedOnly"]:
            name, kind = skill["skill"].text.lower(), skill["name"].text.lower()
            yield f"{name} ({kind})" if kind else name, skill["total"].number()


def _with_choices(feature: Node, options: Node) -> str:
    chosen = ", ".join(each["name"].text or each.text for each in options.each())
    return f"{feature['name'].text} ({chosen})" if chosen else feature["name"].text


def _feature(feature: Node) -> list[str]:
    name, options = feature["name"].text.lower(), feature["options"] or feature["selectedOptions"]
    if options and not _PATHS.search(name):
        return [each["name"].text for each in options.each() if each["name"]]
    return [_with_choices(feature, options)] if name else []


def _attacks(carried: list[Node], dexterity: int) -> dict[str, Any]:
    """The first weapon is the one that `attack` uses: so one in hand, with grenades and bare hands last."""
    lines: dict[str, list[Attack]] = {"melee": [], "ranged": []}
    weapons = [item for item in carried if item["type"].text == "Weapon"]
    for item in sorted(weapons, key=lambda item: (_is_last_resort(item), not item["isEquipped"])):
        reach = "melee" if "Melee" in item["weaponType"].text or not item["range"] else "ranged"
        attack = replace(weapon(item["name"].text.lower(), reach == "ranged"), enhancement=0, routine=len(lines[reach]))
        lines[reach].append(_stated(attack, item, dexterity))
    return {reach: tuple(attacks) for reach, attacks in lines.items()}


def _is_last_resort(item: Node) -> bool:
    return item["weaponType"].text == "Grenade" or item["name"].text == "Unarmed Strike"


def _stated(attack: Attack, item: Node, dexterity: int) -> Attack:
    special = {each["name"].text.lower(): each["additionalInfo"].text.strip("()") for each in item["special"].each()}
    dice, bonus = item["damage.dice"], item["damageBonus"].number()
    damage = f"{dice['count'].number()}d{dice['sides'].number()}{f'{bonus:+}' * bool(bonus)}" if dice else ""
    parts = [f"{damage} {' & '.join(item['damage.damage'].words())}".strip()]
    if "explode" in special:
        dc = 10 + item["level"].number() // 2 + dexterity - 4 * (item["proficient"].value is False)
        blast = special["explode"] if re.search(r"\dd\d", special["explode"]) else f"{parts[0]}, {special['explode']}"
        parts = [f"explode [{blast.strip(', ')}, DC {dc}]"]
    parts += [name for name in special if name in ("blast", "line", "unwieldy", "nonlethal", "reach")]
    parts += [f"range {item['range'].number()} ft."] * bool(item["range"].number())
    if item["critical"]:
        parts.append(f"critical {item['critical.name'].text.lower()} {item['critical.additionalInfo'].text}".strip())
    kinds = (item["weaponType"].text.lower(), *special)
    properties = (*attack.properties, *(kind for kind in kinds if kind in ("small arm", "longarm", "operative")))
    attack = with_effect(attack, "; ".join(filter(None, parts)))
    return replace(attack, bonuses=(item["toHit"].number(),), properties=properties)


def _left_out(root: Node) -> Iterator[str]:
    if active := [name for name, each in root["conditions"].pairs() if each["active"]]:
        yield f"{root['name'].text}: its totals may hold the conditions that were on at export: {', '.join(active)}."
