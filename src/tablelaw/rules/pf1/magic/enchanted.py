"""A spell can give one weapon an enhancement bonus or a keen edge, or make weapons strike as if of another size.

The bonus does not add to the weapon's own, or to a masterwork weapon's. It passes DR as magic, and no other kind.
"""

import re

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Part
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.fields import Number, Text
from tablelaw.rules.abilities.outcomes import VERBS, Outcome
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.d20.attack.blow import Blow
from tablelaw.rules.d20.attack.weapons import find_weapon, weapons
from tablelaw.rules.d20.magic.casting import PLAN, Plan

rule = Rule(
    "enchanted-weapons",
    __doc__,
    only_with=["casting", "attacks"],
    rulings=[
        "A spell for a weapon is cast on its holder, and takes the first that fits unless `--at` names another.",
        "Damage dice that the table of sizes does not list stay as they are.",
    ],
)

_LARGER = {"1": "1d2", "1d2": "1d3", "1d3": "1d4", "1d4": "1d6", "1d6": "1d8", "1d8": "2d6", "1d10": "2d8"}
_LARGER |= {"2d6": "3d6", "2d8": "3d8", "2d10": "4d8"}
_SMALLER = {larger: dice for dice, larger in _LARGER.items()} | {"2d6": "1d10", "1d10": "1d8", "1d12": "1d10"}
_SMALLER |= {"2d4": "1d6", "2d10": "2d8", "2d8": "2d6"}
_LARGER |= {"1d12": "3d6", "2d4": "2d6"}


@rule.on(PLAN, order=Phase.LAST)
def choose_the_weapon(table: Table, plan: Plan) -> None:
    spell, holder = plan.spell, plan.targets[0] if plan.targets else plan.who
    if not spell.weapon:
        return
    named = [find_weapon(holder, plan.aim.at)] if plan.aim.at and not spell.choices else weapons(holder.stats)
    fitting = [each for each in named if each.dice and each.made == (spell.weapon == "made")]
    if not fitting:
        kind = "natural weapon" if spell.weapon == "natural" else "weapon"
        raise Refusal(f"{holder.name} has no {'such ' * bool(plan.aim.at)}{kind} for {plan.name}.")
    name = fitting[0].name
    triggers = tuple(replace(each, weapons=(name,)) for each in spell.triggers)
    plan.spell = replace(spell, triggers=triggers, note="; ".join(filter(None, (f"on its {name}", spell.note))))


def enhance(blow: Blow, bonus: int, source: str) -> None:
    """Raise its weapon's enhancement bonus to this."""
    attack = blow.weapon.attack
    masterwork = bool(re.search(r"\b(mwk|masterwork)\b", attack.name.lower()))
    if (gain := bonus - attack.enhancement) > 0:
        blow.add(gain - (masterwork and not attack.enhancement), source)
        blow.damage_parts += (Part(gain, source),)
        blow.weapon = replace(blow.weapon, attack=replace(attack, enhancement=bonus))


@rule.defines(VERBS, "enchant")
class Enchant(Outcome, frozen=True):
    """On `attack`: the weapon's enhancement bonus is at least this."""

    enchant: Number
    keen: bool = False
    qualities: tuple[Text, ...] = ()

    def befall(self, scene: Scene, who: Creature) -> None:
        blow, name, bonus = scene.roll, scene.origin.name, scene.number(self.enchant)
        if not isinstance(blow, Blow):
            return
        enhance(blow, bonus, name)
        weapon, attack = blow.weapon, blow.weapon.attack
        doubled = "keen" in attack.name.lower() or blow.who.sheet.has("improved critical")
        threat = min(weapon.threat, 2 * attack.threat - 21) if self.keen and not doubled else weapon.threat
        qualities = weapon.qualities.union(map(scene.text, self.qualities), ["magic"] * (bonus > 0))
        blow.weapon = replace(weapon, threat=threat, qualities=qualities)


@rule.defines(VERBS, "resize")
class Resize(Outcome, frozen=True):
    """On `attack`: the weapon's dice are those of one so many sizes larger."""

    resize: Number

    def befall(self, scene: Scene, who: Creature) -> None:
        blow, sizes = scene.roll, scene.number(self.resize)
        if not isinstance(blow, Blow) or blow.weapon.origin or not blow.weapon.dice:
            return
        if found := re.fullmatch(r"([0-9]+d[0-9]+)([-+].*)?", blow.weapon.dice.text.replace(" ", "")):
            dice = found[1]
            for _ in range(min(abs(sizes), len(_LARGER))):
                dice = (_LARGER if sizes > 0 else _SMALLER).get(dice, dice)
            blow.weapon = replace(blow.weapon, dice=parse(dice + (found[2] or "")))
