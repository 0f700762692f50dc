"""What metamagic feats do to a spell's outcomes. Each outcome is rewritten, wherever it lies among the others."""

import re
from collections.abc import Callable
from typing import Any

from tablelaw.dice import parse
from tablelaw.rules.abilities.language.formulas import names_in, with_higher_caps, work_out
from tablelaw.rules.d20.magic.each_target import Casting

Stated = dict[str, Any]
_VARIABLE = ("damage", "heal", "temp_hp", "ability_damage", "drain", "negative_levels", "restore")
_DIE = re.compile(r"d[0-9{%]")  # a fixed amount does not vary
_ENERGY = ("acid", "cold", "electricity", "fire", "sonic")


def rewritten(value: Any, change: Callable[[Stated], Stated]) -> Any:
    if isinstance(value, dict):
        return change({key: rewritten(each, change) for key, each in value.items()})
    return tuple(rewritten(each, change) for each in value) if isinstance(value, list | tuple) else value


def altered(casting: Casting, outcome: Stated) -> Stated:
    feats, spell = casting.feats, casting.spell
    variable = (*_VARIABLE, *["roll"] * (outcome.get("label") == "damage"))
    changes: Stated = {key: _dice(casting, outcome[key]) for key in variable if _DIE.search(str(outcome.get(key)))}
    if "damage" in outcome and "empower" in feats and spell.bolts:  # so that it is rounded once, and not for each
        changes |= {"damage": _empowered_twice(casting, str(outcome["damage"])), "halved": True}
    if "heal" in outcome and (dice := _known(casting, str(outcome["heal"]))):
        changes["count"] = parse(dice).count
    for feat, key, change in (
        ("merciful", "damage", {"nonlethal": True}),
        ("persistent", "save", {"times": 2}),
        ("piercing", "resist", {"bonus": 5}),
        ("reach", "attack", {"attack": "ranged"}),
        ("focused", "save", {"dc": "{dc + 2*first}"}),
    ):
        changes |= change if feat in feats and key in outcome else {}
    if "elemental" in feats and outcome.get("type") in _ENERGY:
        changes["type"] = spell.type
    if "extend" in feats and "apply" in outcome and spell.span and outcome.get("for") == spell.span:
        changes["for"] = f"{spell.span} {spell.span}"
    return outcome | changes


def _known(casting: Casting, text: str) -> str:
    """The dice, if the caster alone settles them."""
    values = casting.origin.values
    return work_out(text, values.__getitem__) if values.keys() >= set(names_in(text)) else ""


def _empowered_twice(casting: Casting, text: str) -> str:
    dice = _known(casting, text)
    return f"{2 * parse(dice).maximum}+({dice})" if dice and "maximize" in casting.feats else f"({text})*3"


def _dice(casting: Casting, text: str) -> str:
    """Maximized and empowered is the maximum, and half of a roll."""
    feats = casting.feats
    text = with_higher_caps(text, "cl", 5) if "intensified" in feats else text
    if "maximize" in feats and (dice := _known(casting, text)):
        return f"{parse(dice).maximum}+({dice})/2" if "empower" in feats else str(parse(dice).maximum)
    return f"({text})*3/2" if "empower" in feats else text
