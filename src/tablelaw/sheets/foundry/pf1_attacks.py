"""A pf1 actor's attacks, from its attack and weapon items."""

from typing import Any

from msgspec.structs import replace

from tablelaw.sheets.foundry.common import items_of, usual_words, with_range
from tablelaw.sheets.foundry.formulas import written
from tablelaw.sheets.foundry.node import Node
from tablelaw.sheets.foundry.pf1_totals import Totals, subtype
from tablelaw.sheets.lines.phrases import ENERGIES
from tablelaw.sheets.lines.weapons import weapon
from tablelaw.sheets.sheet import PHYSICAL, Attack, ExtraDamage

_RANGED = {"mwak": False, "msak": False, "rwak": True, "rsak": True, "twak": True}
_MATERIALS = ("adamantine", "cold iron", "silver", "good", "evil", "lawful", "chaotic")


def read_attacks(actor: Node, totals: Totals) -> dict[str, Any]:
    """Natural weapons make one full attack together, and each other weapon makes its own."""
    found: dict[bool, dict[str, Attack]] = {False: {}, True: {}}
    for item in items_of(actor, "attack") + items_of(actor, "weapon"):  # a weapon often has an attack of its name
        actions = item.system["actions"].each() or [item.system]
        for action in sorted(actions, key=lambda action: not _is_primary(item, action)):
            if (ranged := _RANGED.get(action["actionType"].text)) is not None and item["name"].text not in found[
                ranged
            ]:
                found[ranged][item["name"].text] = _attack(item, action, ranged, totals)
    lines = {}
    for key, ranged in (("melee", False), ("ranged", True)):
        attacks = found[ranged].values()
        routines = [[attack for attack in attacks if attack.grip == "natural" and not ranged]]
        routines += [[attack] for attack in attacks if attack.grip != "natural" or ranged]
        numbered = enumerate(filter(None, routines))
        lines[key] = tuple(replace(attack, routine=index) for index, routine in numbered for attack in routine)
    return lines


def _is_primary(item: Node, action: Node) -> bool:
    flags = (action["naturalAttack.primary"], action["naturalAttack.primaryAttack"], item.system["primaryAttack"])
    return subtype(item) != "natural" or next((bool(flag) for flag in flags if flag.value is not None), True)


def _attack(item: Node, action: Node, ranged: bool, totals: Totals) -> Attack:
    name = item["name"].text
    attack = weapon(name, ranged)
    natural, secondary = subtype(item) == "natural", not _is_primary(item, action)
    plus = action["enh.value"].number(item.system["enh"].number())
    usual = totals.attributes["attack.rangedAbility" if ranged else "attack.meleeAbility"].text
    bonus = (
        totals.bab
        + totals.size_bonus
        + totals.modifier(action["ability.attack"], usual or ("dex" if ranged else "str"))
        + (plus or bool(item.system["masterwork"]))
        + totals.bonuses.figure(name, action["attackBonus"].text)
        + totals.bonuses.total("attack", "rattack" if ranged else "mattack", "nattack" if natural else "wattack")
        + (action["naturalAttack.secondary.attackBonus"].number(-5) if secondary else 0)
        - 4 * (item.system["proficient"].value is False and item["type"].text == "attack" and not natural)
    )
    further = _further_attacks(name, action, totals)
    made_of = usual_words(item.system["material.normal.value"]) + usual_words(item.system["material.addon"])
    made_of += usual_words(item.system["alignments"])
    properties = [*attack.properties, *["magic"] * bool(plus), *(word for word in made_of if word in _MATERIALS)]
    repeats = natural and not any(further)  # `2 claws` is kept as a second attack at the same bonus
    attack = replace(
        attack,
        bonuses=(bonus,) if repeats else tuple(sorted((bonus + step for step in (0, *further)), reverse=True)),
        count=1 + len(further) if repeats else 1,
        threat=action["ability.critRange"].number(20) or 20,
        multiplier=action["ability.critMult"].number(2) or 2,
        touch=bool(action["touch"]) or action["actionType"].text.endswith("sak"),
        nonlethal=bool(action["nonlethal"]),
        grip="natural" if natural else "two-handed" if item.system["held"].text == "2h" and not ranged else attack.grip,
        secondary=secondary,
        enhancement=plus,
        properties=tuple(dict.fromkeys(properties)),
        riders=tuple(note.removeprefix("plus ") for note in item.system["effectNotes"].words()),
    )
    attack = with_range(attack, action["range"]) if ranged else attack
    return _with_damage(attack, item, action, ranged, totals)


def _further_attacks(name: str, action: Node, totals: Totals) -> list[int]:
    """How far each attack after the first is from it."""
    manual = action["extraAttacks.manual"].each() or action["attackParts"].each()
    steps = [totals.bonuses.figure(name, (part.each() or [part["formula"]])[0].text) for part in manual]
    counted = action["extraAttacks.formula.count"].text or action["formulaicAttacks.count.formula"].text
    if action["extraAttacks.type"].text in ("standard", "advanced") or "bab" in counted:
        steps += [-5 * extra for extra in range(1, min((totals.bab + 4) // 5, 4))]
    elif counted:
        each = action["extraAttacks.formula.bonus"].text or action["formulaicAttacks.bonus.formula"].text
        for extra in range(1, min(totals.bonuses.figure(name, counted), 20) + 1):
            steps.append(totals.bonuses.figure(name, each, {"formulaicAttack": extra, "attackCount": extra}))
    return steps


def _with_damage(attack: Attack, item: Node, action: Node, ranged: bool, totals: Totals) -> Attack:
    parts = [_part(part) for part in action["damage.parts"].each() + action["damage.nonCritParts"].each()]
    if not parts:
        return attack
    (formula, types), *others = parts
    dice, bonus = totals.bonuses.damage(attack.name, formula)
    held = action["held"].text or item.system["held"].text
    share = action["naturalAttack.secondary.damageMult" if attack.secondary else "ability.damageMult"].real
    if share is None:
        share = 0.5 if attack.secondary or held == "oh" else 1.5 if held == "2h" else 1
    strength = totals.modifier(action["ability.damage"], "")
    strength = min(strength, action["ability.max"].number(strength))
    bonus += (int(strength * share) if strength > 0 else strength) + attack.enhancement
    bonus += totals.bonuses.total("damage", "wdamage", "rwdamage" if ranged else "mwdamage")
    extra = []
    for formula, kinds in others:
        more, flat = totals.bonuses.damage(attack.name, formula)
        if more or set(kinds) & set(ENERGIES):
            extra.append(ExtraDamage(written(more, flat), kinds[0] if kinds else ""))
        else:
            bonus += flat
    return replace(attack, damage=written(dice, bonus), types=types or attack.types, extra=tuple(extra))


def _part(part: Node) -> tuple[str, tuple[str, ...]]:
    """A formula and its damage types, kept as a pair in old versions."""
    formula, types = [*part.each(), Node(None)][:2] if part.each() else (part["formula"], part["types"] or part["type"])
    return formula.text, tuple(word for word in (*PHYSICAL, *ENERGIES) if word in usual_words(types))
