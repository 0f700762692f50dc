"""In bright light a creature with light sensitivity is dazzled, and one with light blindness first blinded for a round.

In sunlight, which is bright too, one with sunlight powerlessness is staggered and cannot attack.
"""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.core.steps import AFFLICTED, SETTLE, Marked

rule = Rule(
    "light",
    __doc__,
    only_with=["conditions"],
    rulings=["The GM says who stands in the light, with the conditions `in bright light` and `in sunlight`."],
)
BRIGHT, SUN = "in bright light", "in sunlight"
rule.fills(
    CONDITIONS,
    {
        BRIGHT: {"text": "Bright light hurts some eyes.", "tacit": True},
        SUN: {"text": "Sunlight leaves some creatures powerless.", "implies": [BRIGHT]},
        "powerless": {"text": "Staggered, and cannot attack.", "implies": ["staggered"], "flags": ["no-attacks"]},
    },
)
rule.fills(
    FLAGS,
    {
        "light-shy": "is dazzled in bright light",
        "light-blind": "is blinded for a round by bright light",
        "sun-struck": "is powerless in sunlight",
    },
)


@rule.on(AFFLICTED, when=flagged("light-blind"))
def blind(table: Table, marked: Marked) -> None:
    who = marked.who
    if [effect for effect in who.effects if effect.name in (BRIGHT, SUN)] == [marked.effect]:
        afflict(table, who, Effect("blinded", ends=table.world.after(1)))


@rule.on(SETTLE, when=flagged("light-shy", "sun-struck"))
def suffer_the_light(table: Table, who: Creature) -> None:
    dazzled, powerless = who.has("light-shy") and who.has(BRIGHT), who.has("sun-struck") and who.has(SUN)
    who.keep(rule.name, *["dazzled"] * dazzled, *["powerless"] * powerless)
