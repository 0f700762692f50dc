"""A sheet from an actor of Foundry's pf1 system."""

import re
from typing import Any

from tablelaw.sheets.blocks.labels import TYPES
from tablelaw.sheets.blocks.sections.gear import read_consumables
from tablelaw.sheets.checks import MAX_ENTRIES
from tablelaw.sheets.foundry.common import challenge_rating, items_of, names, usual_words
from tablelaw.sheets.foundry.magic import read_pf1_magic
from tablelaw.sheets.foundry.node import Node
from tablelaw.sheets.foundry.pf1_attacks import read_attacks
from tablelaw.sheets.foundry.pf1_totals import Totals, enhancement, level, subtype
from tablelaw.sheets.lines.armor import find_armor
from tablelaw.sheets.lines.defenses import read_reductions, read_resistances, read_words
from tablelaw.sheets.lines.phrases import aside, unbracketed
from tablelaw.sheets.sheet import SIZES, Reduction, Sheet

# Sheets label a feat with where it came from: `(Feat 3) Dodge`, `Fighter 2: Cleave`.
_ORIGIN = re.compile(r"^\([^()]*\) |^[\w ]+ \d+: (?!\()")
_PRINTED = {
    "hp": r"(?:Hit Points|\bhp) (\d{1,4})",
    "AC": r"\bAC (\d{1,3})",
    "melee bonus": r"Melee [^(]{1,60}? \+(\d{1,3})\b",
}


def read_pf1(actor: Node) -> tuple[Sheet, list[str]]:
    totals = Totals(actor)
    fields = totals.figures() | read_attacks(actor, totals) | _identity(actor, totals) | _defenses(actor, totals)
    sheet = Sheet(**fields, **_features(actor), **_gear(actor, totals), **read_pf1_magic(actor, totals))
    if not totals.classes:
        totals.bonuses.warn(sheet.name, "it has no class or racial hit dice, so its totals may be wrong.")
    _compare_with_notes(actor, sheet, totals)
    return sheet, totals.bonuses.warnings


def _identity(actor: Node, totals: Totals) -> dict[str, Any]:
    details = actor.system["details"]
    races = items_of(actor, "race")
    racial = [item["name"].text.lower() for item in items_of(actor, "class") if subtype(item) == "racial"]
    said = " ".join(
        [
            *racial,
            *(word for race in races for key in ("creatureType", "creatureTypes") for word in race.system[key].words()),
        ]
    )
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", said).lower()
    subtypes = [
        word.lower() for race in races for key in ("subTypes", "creatureSubtypes") for word in race.system[key].words()
    ]
    classes: dict[str, int] = {}
    for item in totals.classes:
        if subtype(item) != "racial":
            name = unbracketed(item["name"].text.lower())
            classes[name] = classes.get(name, 0) + level(item)
    return {
        "name": actor["name"].text.rstrip("* "),
        "alignment": details["alignment"].text.upper().replace("TN", "N"),
        "size": SIZES[totals.size],
        "type": next((kind for kind in TYPES if kind in spaced), "humanoid"),
        "subtypes": tuple(dict.fromkeys([*subtypes, *(word for name in racial for word in read_words(aside(name)))])),
        "cr": challenge_rating(details["cr.total"] or details["cr.base"]),
        "xp": details["xp.value"].number() or None if actor["type"].text == "character" else None,
        "classes": classes,
        "hit_dice": tuple((level(item), item.system["hd"].number(8)) for item in totals.classes),
    }


def _defenses(actor: Node, totals: Totals) -> dict[str, Any]:
    traits = actor.system["traits"]
    reductions = list(read_reductions(traits["dr"].text or traits["dr.custom"].text))
    for entry in traits["dr.value"].each():
        words = usual_words(entry["types"])
        either = tuple((word,) for word in words)
        reductions.append(Reduction(entry["amount"].number(), (words,) if words and not entry["operator"] else either))
    resist = read_resistances(traits["eres"].text or traits["eres.custom"].text)[0]
    resist |= {
        kind: entry["amount"].number() for entry in traits["eres.value"].each() for kind in usual_words(entry["types"])
    }
    regeneration = traits["regen"].text.lower()
    return {
        "dr": tuple(reductions),
        "resist": resist,
        "immune": usual_words(traits["di"]) + usual_words(traits["ci"]),
        "vulnerable": usual_words(traits["dv"]),
        "sr": totals.bonuses.figure("SR", totals.attributes["sr.formula"].text) or None,
        "fast_healing": _first_number(traits["fastHealing"].text),
        "regeneration": _first_number(regeneration),
        "regeneration_stopped_by": read_words(aside(regeneration).replace(" or ", ", ")),
    }


def _features(actor: Node) -> dict[str, Any]:
    kinds: dict[str, list[Node]] = {"feat": [], "trait": [], "": []}
    for item in items_of(actor, "feat"):
        if not item.system["disabled"] and item["name"].text not in ("Ecology", "Miscellaneous Notes"):
            kinds.get(subtype(item) or "feat", kinds[""]).append(item)
    special = tuple(name.lower() for name in names(kinds[""]))
    sneak = next((dice for name in special if (dice := re.match(r"sneak attack\D{1,3}(\d{1,2})d6", name))), None)
    return {
        "feats": tuple(_ORIGIN.sub("", name).partition(" > ")[0] for name in names(kinds["feat"])),
        "traits": names(kinds["trait"]),
        "special": special,
        "sneak_attack": int(sneak[1]) if sneak else None,
    }


def _gear(actor: Node, totals: Totals) -> dict[str, Any]:
    fields: dict[str, Any] = {"gear": names(items_of(actor, "weapon", "equipment", "consumable", "loot"))[:MAX_ENTRIES]}
    equipped = [item for item in items_of(actor, "equipment") if item.system["equipped"].value is not False]
    fields["worn"] = dict.fromkeys(names(equipped)[:MAX_ENTRIES], "printed")
    for slot, item in totals.worn.items():
        plus = f"+{enhancement(item)} " if enhancement(item) else ""
        material = item.system["armor.material.normal.value"].text
        for name in (item["name"].text, *item.system["baseTypes"].words()):
            if (known := find_armor(name)) and (known.category == "shield") == (slot == "shield"):
                fields[slot] = f"{'' if known.enhancement else plus}{'' if known.material else material} {name}".lower()
                fields[slot] = " ".join(fields[slot].split())
                break
    entries = []
    for item in items_of(actor, "consumable"):
        charges = item.system["uses.value"].number(50)
        amount = f"{charges} charges" if subtype(item) == "wand" else item.system["quantity"].number(1)
        entries.append(f"{unbracketed(item['name'].text)} ({amount})")
    return fields | read_consumables(entries)


def _compare_with_notes(actor: Node, sheet: Sheet, totals: Totals) -> None:
    """Importers leave the published block in the notes, and the items can drift from it."""
    notes = actor.system["details.notes.value"].value
    text = " ".join(re.sub("<[^<>]*>", " ", notes[:100_000]).split()) if isinstance(notes, str) else ""
    own = {"hp": sheet.hp, "AC": sheet.ac, "melee bonus": sheet.melee[0].bonuses[0] if sheet.melee else None}
    for what, pattern in _PRINTED.items():
        if (printed := re.search(pattern, text)) and own[what] not in (None, int(printed[1])):
            problem = f"its notes print {what} {printed[1]}, but its items add up to {own[what]}, which is used."
            totals.bonuses.warn(sheet.name, problem)


def _first_number(text: str) -> int:
    found = re.search(r"\d{1,3}", text)
    return int(found[0]) if found else 0
