"""The burning take fire damage at the start of their turn, 1d6 unless an amount is stated. Several burns add up.

At the end of the turn a Reflex save puts the fire out: DC 10 plus the damage just taken, with +2 for each earlier try.
Corroding and frostbite are the same with acid and cold.
"""

from typing import Any

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import CONDITIONS

rule = Rule(
    "burning",
    __doc__,
    needs=["checks"],
    only_with=["gates"],
    rulings=["Water, or rolling on the ground, is the GM's to apply."],
)

KINDS = {"burning": "fire", "corroding": "acid", "frostbitten": "cold"}


def _condition(name: str, kind: str) -> dict[str, Any]:
    burn = [
        {"damage": "{amount}", "type": kind},
        {"count": "taken", "by": "{dealt - count.taken}"},
        {"count": "turns", "by": 1},
    ]
    save = {"save": "ref", "dc": "{10 + count.taken}", "descriptors": [name], "success": [{"remove": [name]}]}
    earlier_tries = {"adjust_roll": "{2 * (count.turns - 1)}"}
    triggers = [
        {"on": ["turn-start"], "do": burn},
        {"on": ["turn-end"], "if": ["count.turns > 0"], "do": [save]},
        {"on": ["roll"], "if": [f"against.{name}", "count.turns > 1"], "do": [earlier_tries]},
    ]
    text = f"Takes {kind} damage each turn."
    return {"text": text, "spares": [kind], "amount": "1d6", "adds": True, "triggers": triggers}


rule.fills(CONDITIONS, {name: _condition(name, kind) for name, kind in KINDS.items()})
