"""A spell's attack uses the bonus that a stat block prints with its list. Some can be aimed with the key ability.

Some do more when the caster chooses a full action: magic missile then has three missiles.
"""

from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.phases import Layer
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.rules.d20.magic.casting import PLAN, Plan
from tablelaw.rules.d20.magic.spellbook import Spell
from tablelaw.text import slug
from tablelaw.toml_text import CONTENT, converted

rule = Rule(
    "sf1-castings",
    __doc__,
    only_with=["casting", "gates"],
    rulings=[
        "A stat block that prints no bonus for its spells uses its best attack of that reach.",
        "A mystic cure of level 4 or more takes its extra dice. Reviving, and moving HP to or from the caster, are the "
        "GM's.",
    ],
)


class Manner(Struct, frozen=True, forbid_unknown_fields=True):
    keyed: bool = False
    full: dict[str, Any] = {}


CASTINGS = Book("castings", Manner)
rule.fills(CASTINGS, CONTENT / "sf1/castings.toml")


def _printed_aim(stats: Stats, reach: str) -> int | None:
    sheet = stats.sheet
    printed = [bonus for each in sheet.spell_lists for kind, bonus in each.attacks.items() if kind == reach]
    lines = (sheet.ranged if reach == "ranged" else sheet.melee) or (*sheet.melee, *sheet.ranged)
    return max(printed or [each.bonuses[0] for each in lines if each.bonuses and sheet.cr], default=None)


@rule.derives("aim", order=Layer.FINAL)
def as_printed(stats: Stats, total: Sum) -> None:
    if (printed := _printed_aim(stats, total.detail)) is not None:
        total.add(printed - total.total, "as printed")


@rule.on(PLAN)
def cast_in_its_manner(table: Table, plan: Plan) -> None:
    manner, stats, reach = table.rules[CASTINGS].get(plan.name), plan.who.stats, plan.spell.attack
    if manner is None:
        return
    if manner.full and slug(plan.aim.at) == "full":
        plan.spell, plan.action = converted(to_builtins(plan.spell) | manner.full, Spell), "full"
    better = plan.modifier - stats["mod.dex" if reach == "ranged" else "mod.str"]
    if manner.keyed and better > 0 and _printed_aim(stats, reach) is None:
        plan.aim = plan.aim._replace(how=replace(plan.aim.how, bonus=plan.aim.how.bonus + better))
