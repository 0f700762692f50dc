"""Rogues and ninjas add 1d6 for each odd class level when they flank, or when the target is denied Dexterity."""

from tablelaw.dice import parse
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import DESCRIBE, NUMBERS, TAGS, Described
from tablelaw.rules.d20.attack.blow import HIT, Blow
from tablelaw.rules.d20.kinds.traits import has_weak_spots, is_fortified

rule = Rule("sneak-attack", __doc__, needs=["attacks"], rulings=["Any miss chance prevents it."])
_SNEAK = "sneak"
rule.fills(TAGS, {_SNEAK: "the blow is a sneak attack"})
rule.defines(NUMBERS, "sneak_dice")(lambda who: who.stats["sneak_attack"])


@rule.derives("sneak_attack")
def dice(stats: Stats, total: Sum) -> None:
    sheet = stats.sheet
    by_class = sum((sheet.classes.get(name, 0) + 1) // 2 for name in ("rogue", "ninja"))
    total.add(by_class if sheet.sneak_attack is None else sheet.sneak_attack, "d6s")


@rule.on(HIT, when=lambda stats: stats["sneak_attack"] > 0)
def strike_a_weak_spot(table: Table, blow: Blow) -> None:
    stats = blow.target.stats
    open_to_it = blow.exposed or "denied-dex" in stats.flags or (blow.how.flanking and not blow.weapon.ranged)
    precise = open_to_it and blow.weapon.dice and not blow.miss_chance
    if precise and has_weak_spots(blow, precision=True) and not is_fortified(table, blow):
        blow.extra += ((parse(f"{blow.who.stats['sneak_attack']}d6"), ""),)
        blow.descriptors += (_SNEAK,)
        table.tell("It is a sneak attack.", blow.who, blow.target, kind="flourish", brief="a sneak attack")


@rule.on(DESCRIBE)
def describe(table: Table, described: Described) -> None:
    if _SNEAK in described.roll.descriptors:
        described.facts[_SNEAK] = True
