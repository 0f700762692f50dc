"""A weapon's kind, such as small arm or operative, is told by its name, its line or its `properties`."""

import re

from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import DESCRIBE, Described, Facts
from tablelaw.rules.d20.attack.blow import Blow
from tablelaw.rules.d20.attack.weapons import Weapon
from tablelaw.toml_text import CONTENT

rule = Rule("weapon-kinds", __doc__, only_with=["attacks"])
WEAPON_KINDS = Book("weapon-kinds", tuple[str, ...])  # and the words of a name that tell each
rule.fills(WEAPON_KINDS, CONTENT / "sf1/weapon_kinds.toml")
AREAS = ("explode", "blast", "line")


def has_property(weapon: Weapon, name: str) -> bool:
    """In its `properties`, or in the brackets of its line."""
    return any(re.match(rf"{name}\b", word.lower()) for word in (*weapon.attack.properties, *weapon.attack.riders))


def is_a(rules: Ruleset, weapon: Weapon, kind: str) -> bool:
    return has_property(weapon, kind) or any(word in weapon.name.lower() for word in rules[WEAPON_KINDS].get(kind, ()))


def weapon_facts(rules: Ruleset, weapon: Weapon) -> Facts:
    kinds = (*rules[WEAPON_KINDS], *AREAS, "unwieldy")
    facts: Facts = {f"weapon.{kind.replace(' ', '_')}": is_a(rules, weapon, kind) for kind in kinds}
    return facts | {"weapon.area": any(has_property(weapon, kind) for kind in AREAS), "weapon.melee": not weapon.ranged}


@rule.on(DESCRIBE)
def describe(table: Table, described: Described) -> None:
    blow, facts = described
    if isinstance(blow, Blow):
        facts |= weapon_facts(table.rules, blow.weapon)
        facts["round"] = table.world.round
        facts["moved"] = f"moved past {blow.who.id}" in blow.target.used
