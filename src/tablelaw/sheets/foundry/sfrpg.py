"""A sheet from an actor of Foundry's sfrpg system. A creature states its totals; a character's are added up."""

from collections.abc import Iterator
from typing import Any

from tablelaw.sheets.checks import MAX_ENTRIES
from tablelaw.sheets.foundry.bonuses import Bonuses, Change
from tablelaw.sheets.foundry.common import challenge_rating, items_of, modifier, names
from tablelaw.sheets.foundry.magic import read_sfrpg_magic
from tablelaw.sheets.foundry.node import Node
from tablelaw.sheets.foundry.sfrpg_attacks import MULTIATTACK, read_attacks
from tablelaw.sheets.foundry.sfrpg_defenses import read_defenses, standing_modifiers
from tablelaw.sheets.lines.defenses import read_words
from tablelaw.sheets.lines.phrases import aside, unbracketed
from tablelaw.sheets.sheet import ABILITIES, SIZES, Sheet

_SAVES = {"fort": ("fort", "con"), "ref": ("reflex", "dex"), "will": ("will", "wis")}
_SKILLS = {
    "acr": "acrobatics", "ath": "athletics", "blu": "bluff", "com": "computers", "cul": "culture", "dip": "diplomacy",
    "dis": "disguise", "eng": "engineering", "int": "intimidate", "lsc": "life science", "med": "medicine",
    "mys": "mysticism", "per": "perception", "phs": "physical science", "pil": "piloting", "pro": "profession",
    "sen": "sense motive", "sle": "sleight of hand", "ste": "stealth", "sur": "survival",
}  # fmt: skip


def read_sfrpg(actor: Node) -> tuple[Sheet, list[str]]:
    is_character = actor["type"].text == "character"
    bonuses = Bonuses(_changes(actor) if is_character else ())
    fields = _character(actor, bonuses) if is_character else _creature(actor, bonuses)
    details, traits = actor.system["details"], actor.system["traits"]
    feats = [
        item
        for item in items_of(actor, "feat")
        if is_character and item.system["details.category"].text in ("feat", "")
    ]
    carried = names(items_of(actor, "weapon", "equipment", "consumable", "technological", "goods"))
    subtypes = read_words(f"{aside(details['type'].text)}, {details['subtype'].text.strip('()')}")
    sheet = Sheet(
        name=actor["name"].text,
        game="sf1",
        alignment=details["alignment"].text,
        size=traits["size"].text if traits["size"].text in SIZES else "medium",
        type=unbracketed(details["type"].text.lower()) or "humanoid",
        subtypes=tuple(dict.fromkeys(subtypes)),
        speed=actor.system["attributes.speed.land.base"].number(30),
        feats=tuple(map(unbracketed, names(feats))),
        special=tuple(name.lower() for name in names(items_of(actor, "feat")) if name not in names(feats))[
            :MAX_ENTRIES
        ],
        gear=tuple(name for name in carried if not MULTIATTACK.search(name))[:MAX_ENTRIES],
        **fields,
        **read_sfrpg_magic(actor),
        **read_defenses(actor, bonuses),
        **read_attacks(actor, bonuses, fields.get("bab")),
    )
    return sheet, bonuses.warnings


def _creature(actor: Node, bonuses: Bonuses) -> dict[str, Any]:
    system = actor.system
    # The newer sheet type keeps each stated figure under `base`.
    new = actor["type"].text == "npc2"
    scores = {
        name: max(10 + 2 * system[f"abilities.{name}.{'base' if new else 'mod'}"].number(), 0) for name in ABILITIES
    }
    bonuses.values |= {f"abilities.{name}.mod": modifier(score) for name, score in scores.items()}
    bonuses.values["details.cr"] = system["details.cr"].real or 0
    stated = system["attributes"]
    return {
        "cr": challenge_rating(system["details.cr"]),
        "abilities": scores,
        "hp": stated["hp.max"].number(),
        "stamina": stated["sp.max"].number() or None,
        "resolve": stated["rp.max"].number() or None,
        "init": stated["init.value" if new else "init.total"].number(),
        "saves": {save: stated[f"{key}.{'base' if new else 'bonus'}"].number() for save, (key, _) in _SAVES.items()},
        "skills": {
            name: system[f"skills.{key}.{'ranks' if new else 'mod'}"].number()
            for key, name in _SKILLS.items()
            if system[f"skills.{key}.enabled"]
        },
    } | {key: stated[f"{key}.{'base' if new else 'value'}"].number(10) for key in ("eac", "kac")}


def _character(actor: Node, bonuses: Bonuses) -> dict[str, Any]:
    classes = [(item.system, item.system["levels"].number(1)) for item in items_of(actor, "class")]
    levels = {item["name"].text.lower(): item.system["levels"].number(1) for item in items_of(actor, "class")}
    level = sum(levels.values())
    bonuses.values |= {"details.level.value": level} | {
        f"classes.{name}.levels": count for name, count in levels.items()
    }
    scores = {ability: _score(actor, ability, bonuses) for ability in ABILITIES}
    mods = {ability: modifier(score) for ability, score in scores.items()}
    bab = sum(count if stated["bab"].text == "full" else count * 3 // 4 for stated, count in classes)
    bonuses.values |= {f"abilities.{name}.mod": mod for name, mod in mods.items()} | {
        "attributes.baseAttackBonus.value": bab
    }
    race = next(iter(items_of(actor, "race")), Node(None))
    armor = next((item.system["armor"] for item in items_of(actor, "equipment") if item.system["equipped"]), Node(None))
    dex = min(mods["dex"], armor["dex"].number(mods["dex"]))
    key_ability = classes[0][0]["kas"].text if classes else ""
    species_hp = race.system["hp.value"].number()
    return {
        "classes": levels,
        "abilities": scores,
        "species": race["name"].text.lower(),
        "species_hp": species_hp,
        "key_ability": key_ability if key_ability in ABILITIES else None,
        "xp": actor.system["details.xp.value"].number() or None,
        "hp": species_hp
        + sum(stated["hp.value"].number() * count for stated, count in classes)
        + bonuses.total("hit-points"),
        "stamina": sum(max(stated["sp.value"].number() + mods["con"], 0) * count for stated, count in classes)
        + bonuses.total("stamina-points"),
        "resolve": max(max(level // 2, 1) + mods.get(key_ability, 0), 1) + bonuses.total("resolve-points"),
        "bab": bab,
        "init": mods["dex"] + bonuses.total("initiative"),
        "saves": {
            save: sum(2 + count // 2 if stated[save].text == "fast" else count // 3 for stated, count in classes)
            + mods[ability]
            + bonuses.total(f"save {key}", "saves")
            for save, (key, ability) in _SAVES.items()
        },
        "skills": dict(_skills(actor, mods, abs(armor["acp"].number()), bonuses)),
    } | {key: 10 + armor[key].number() + dex + bonuses.total(f"ac {key}", "ac both") for key in ("eac", "kac")}


def _score(actor: Node, ability: str, bonuses: Bonuses) -> int:
    score = actor.system[f"abilities.{ability}.base"].number(10)
    for race in items_of(actor, "race"):
        parts = (part.each() for part in race.system["abilityMods.parts"].each())
        score += sum(part[0].number() for part in parts if part[1:] and part[1].text == ability)
    for theme in items_of(actor, "theme"):
        score += theme.system["abilityMod.mod"].number() * (theme.system["abilityMod.ability"].text == ability)
    for increase in items_of(actor, "asi"):
        if increase.system[f"abilities.{ability}"]:
            score += 2 if score < 17 else 1
    return score + bonuses.total(f"ability-score {ability}")


def _skills(actor: Node, mods: dict[str, int], check_penalty: int, bonuses: Bonuses) -> Iterator[tuple[str, int]]:
    for key, name in _SKILLS.items():
        skill = actor.system[f"skills.{key}"]
        if ranks := skill["ranks"].number():
            total = ranks + skill["value"].number() + skill["misc"].number() + mods.get(skill["ability"].text, 0)
            total += bonuses.total(f"skill {key}", "all-skills", f"ability-skills {skill['ability'].text}")
            yield name, total - check_penalty * bool(skill["hasArmorCheckPenalty"])


def _changes(actor: Node) -> Iterator[Change]:
    for owner, entry in standing_modifiers(actor):
        target = f"{entry['effectType'].text} {entry['valueAffected'].text}".strip()
        yield Change(owner, target, entry["type"].text, entry["modifier"].text, {})
