"""A magic weapon has the properties in its name, each of which is the ability called `PROPERTY weapon`.

Dice that its attack line prints, as in `plus 1d6 fire`, are not added again.
"""

import re
from collections.abc import Iterator

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import DESCRIBE, NUMBERS, TAGS, Described, tags_of
from tablelaw.rules.abilities.powers import ABILITIES, GRANTS, Entry
from tablelaw.rules.d20.attack.blow import Blow
from tablelaw.rules.pf1.gear.ammunition import loaded, special_lots
from tablelaw.sheets.sheet import Attack
from tablelaw.text import slug

rule = Rule(
    "magic-weapons",
    __doc__,
    only_with=["attacks"],
    rulings=[
        "A weapon's energy is always on. Dice that a line prints for a holy or a bane weapon count against everyone.",
        "A bane weapon's +2 does not help it past DR. Wielding a weapon of the wrong alignment is left to the GM.",
    ],
)
_TAGS = {
    "property.": "the weapon has this property; `property.bane` only against its foe",
    "printed.": "the attack line prints this property's dice",
    "weapon.multiplier": "the weapon's critical multiplier",
    "weapon.bow": "the weapon is a bow",
}
rule.fills(TAGS, _TAGS)
_NARROWED = ("outsider", "humanoid", "beast")  # a bane of these has one more word


@rule.defines(NUMBERS, "bleeding")
def bleeding(who: Creature) -> int:
    amounts = [effect.amount or "1" for effect in who.effects if effect.name == "bleed"]
    return max((int(amount) for amount in amounts if amount.isdecimal()), default=0)


def _properties(rules: Ruleset, name: str) -> list[str]:
    """Two words come before one, so that a flaming burst is not flaming as well."""
    if not re.search(r"\+\d", name):
        return []
    words, found = slug(name).split("-"), []
    while words:
        length = next((n for n in (2, 1) if f"{' '.join(words[:n])} weapon" in rules[ABILITIES]), 0)
        found += [" ".join(words[:length])] * bool(length)
        del words[: length or 1]
    return found


@derived
def _by_weapon(base: Stats) -> dict[str, list[str]]:
    names = [each.name for each in (*base.sheet.melee, *base.sheet.ranged)] + [each.name for each in special_lots(base)]
    named = {name: _properties(base.rules, name) for name in names}
    return {name: properties for name, properties in named.items() if properties}


@rule.defines(GRANTS, "magic weapons")
def of_its_weapons(stats: Stats) -> Iterator[tuple[str, Entry]]:
    for properties in _by_weapon(stats).values():
        yield from ((f"{name} weapon", {}) for name in properties)


def _foe(name: str) -> list[str]:
    """From `evil outsider-bane sword` or `bane sword (undead)`."""
    before = slug(name).partition("-bane")[0].split("-")
    aside = re.search(r"[(\[]([a-z -]+)[)\]]", name.lower())
    words = slug(aside[1]).split("-") if aside else before[-2 if before[-1] in _NARROWED else -1 :]
    words = [word.removesuffix("s") if word != "monstrous" else word for word in words if not word.isdecimal()]
    return ["-".join(words)] if words[:1] in (["magical"], ["monstrous"]) else words


def _is_printed(rules: Ruleset, attack: Attack, name: str) -> bool:
    values = rules[ABILITIES].stated(f"{name} weapon").get("values", {})
    kinds = (values.get("type"), "", name, *attack.properties, "nonlethal")
    return any(each.dice == values.get("dice") and each.type in kinds for each in attack.extra)


@rule.on(DESCRIBE)
def describe(table: Table, described: Described) -> None:
    blow, facts = described
    if not isinstance(blow, Blow) or blow.weapon.origin:
        return
    attack = blow.weapon.attack
    facts |= {
        "weapon.multiplier": blow.weapon.multiplier,
        "weapon.bow": bool(re.search(r"(?<!cross)bow\b", attack.name.lower())),
    }
    magic = _by_weapon(blow.who.stats.base)
    lot = loaded(blow.who, blow.weapon) if magic else None
    for item in (attack.name, *([lot.name] if lot else [])):
        for name in magic.get(item, ()):
            foe = _foe(item) if name == "bane" else None
            if foe is None or (foe and tags_of(blow.target.stats).issuperset(foe)):
                facts[f"property.{slug(name)}"] = True
                facts[f"printed.{slug(name)}"] = _is_printed(table.rules, attack, name)
