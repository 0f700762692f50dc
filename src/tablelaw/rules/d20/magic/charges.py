"""A melee touch spell that misses, or that has touches left, is held by its caster."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tablelaw.engine.abilities import Ability, Outcomes
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.rules.d20.magic.each_target import Casting
from tablelaw.rules.d20.magic.spellbook import count, key_of

_CHARGE = "a charge of "


def is_charge(effect: Effect) -> bool:
    return effect.name.startswith(_CHARGE) and effect.origin is not None


def holds_charge(who: Creature, key: str) -> bool:
    return any(is_charge(each) and key_of(each.name.removeprefix(_CHARGE)) == key for each in who.effects)


def _after_touch(outcomes: Outcomes, hit: Outcomes, miss: Outcomes) -> Outcomes:
    """The same, with more to follow each melee attack."""

    def extended(outcome: dict[str, Any]) -> dict[str, Any]:
        if outcome.get("attack") == "melee":
            return outcome | {"hit": (*outcome.get("hit", ()), *hit), "miss": (*outcome.get("miss", ()), *miss)}
        return outcome | {key: _after_touch(outcome[key], hit, miss) for key in ("then", "else") if key in outcome}

    return tuple(map(extended, outcomes))


def holding(casting: Casting, ability: Ability) -> Ability:
    if casting.spell.attack != "melee" or casting.spell.bolts or casting.spell.again:
        return ability
    spent = {"count": "touches", "last": [{"end": True}]}
    again = {
        "on": ["use"],
        "cost": {"action": "standard"},
        "targets": {"if": ability.targets.if_},
        "do": to_builtins(_after_touch(ability.do, (spent,), ())),
    }

    def held(touches: int) -> Outcomes:
        charge = {"apply": _CHARGE + casting.name, "to": "self", "ends": ["self:down", "rest"], "triggers": [again]}
        return (charge | {"counts": {"touches": touches}},) * (touches > 0)

    touches = max(1, count(casting.spell.touches, casting.values))
    return replace(ability, do=_after_touch(ability.do, held(touches - 1), held(touches)))
