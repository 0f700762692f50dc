"""A feint is a Bluff check that denies a foe its Dexterity against the next melee attack, until the next turn ends.

Its DC is 10 + the foe's BAB and Wisdom, or 10 + its Sense Motive if that is trained and higher. It is 4 harder against
one who is no humanoid, 8 against an animal's Intelligence, and impossible against none. To demoralize is an Intimidate
check against 10 + hit dice + Wisdom, which leaves the foe shaken for a round, and another for each 5 over. Each is a
standard action, and with Improved Feint a feint is a move action.
"""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.tags import NUMBERS
from tablelaw.rules.abilities.limited import Use
from tablelaw.rules.abilities.powers import read_ability
from tablelaw.rules.abilities.triggers import Cue
from tablelaw.rules.abilities.using import use_power
from tablelaw.text import slug

rule = Rule(
    "ruses",
    __doc__,
    only_with=["checks", "class-features"],
    rulings=["A monstrous humanoid counts as a humanoid.", "A difference in size is the GM's, to give with `--bonus`."],
)
RUSES = ("feint", "demoralize")


@rule.defines(NUMBERS, "feint_dc")
def feint_dc(who: Creature) -> int:
    stats, sheet = who.stats, who.sheet
    trained = "sense-motive" in map(slug, sheet.skills)
    wits = max(stats["bab"] + stats["mod.wis"], stats["skill.sense-motive"] if trained else -99)
    alien = "humanoid" not in (sheet.type or "humanoid")
    return 10 + wits + (8 if (sheet.abilities.get("int") or 10) <= 2 else 4 * alien)


def try_ruse(table: Table, who: Creature, target: Creature, kind: str, bonus: int) -> None:
    if not table.rules.has(rule.name):
        raise Refusal(f"That needs the rule {rule.name}, which is not among these rules.")
    quick = kind == "feint" and who.sheet.has("improved feint")
    ability = read_ability(table.rules, kind, {"values": {"bonus": bonus}, "cost": {"action": "move"} if quick else {}})
    use_power(Cue(kind, ability), table, who, Use(who.id, kind, (target.id,)))
