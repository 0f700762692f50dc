"""Armor gives damage reduction: worn armor its bonus plus 1 for every 5 class levels, and natural armor its bonus.

Mundane armor is bypassed by a magic weapon or a Huge attacker, magic armor by an adamantine weapon or a Gargantuan
attacker, and adamantine armor only by a Colossal one. For a Large wearer each of those sizes is one step larger.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import MITIGATE, Harm
from tablelaw.rules.d20.scores import size_step
from tablelaw.rules.pf1.gear.items import worn, worn_bonus

rule = Rule(
    "armor-dr",
    __doc__,
    needs=["defense"],
    rulings=[
        "A bypassed layer is ignored whole.",
        "There is one more step for each size above Large, and no step down for small wearers. A step past Colossal "
        "means that no size suffices.",
        "An adamantine weapon also bypasses mundane armor, and a +4 weapon counts as adamantine.",
        "The level bonus needs worn armor, and belongs to that layer. Racial hit dice are not class levels.",
        "Worn armor absorbs first, natural armor next, and then any printed DR; they add up.",
        "Energy damage, spells and touch attacks ignore both layers.",
        "Mage armor and bracers are magic armor that never wears.",
    ],
)
NATURAL = rule.setting("natural", "mundane", "The kind of armor that natural armor counts as.", "magic", "adamantine")

# For each kind of armor: the weapons that bypass it, and the least size that does, in steps above Medium.
_BYPASS = {"mundane": (("magic", "adamantine"), 2), "magic": (("adamantine",), 3), "adamantine": ((), 4)}
# How much of what an item would absorb it really does.
BEAR: Slot[Callable[[Table, Creature, int], int]] = Slot("what armor can bear", lambda table, who, amount: amount)


class Layer(NamedTuple):
    name: str
    dr: int
    weapons: tuple[str, ...]
    size: int
    worn: bool
    wears: bool


@derived
def layers(stats: Stats) -> tuple[Layer, ...]:
    def layer(name: str, dr: int, kind: str, worn: bool = False, wears: bool = False) -> Layer:
        return Layer(name, dr, _BYPASS[kind][0], _BYPASS[kind][1] + max(0, size_step(stats)), worn, wears)

    found, bonus, item = [], stats["ac_from.armor"], worn(stats).get("armor")
    dr = bonus + sum(stats.sheet.classes.values()) // 5
    if item and "destroyed armor" not in stats.flags and worn_bonus(stats, "armor") >= bonus:
        magic = item.enhancement or item.category == "force"
        kind = "adamantine" if item.material == "adamantine" else "magic" if magic else "mundane"
        found.append(layer(f"the {item.name}", dr, kind, worn=True, wears=item.hp > 0))
    elif bonus > 0:  # a spell's
        found.append(layer(stats.parts("ac_from.armor")[0].source, dr, "magic", worn=True))
    found.append(layer("natural armor", stats["ac_from.natural"], stats.rules[NATURAL]))
    return tuple(each for each in found if each.dr > 0)


@rule.on(MITIGATE, when=layers)
def absorb(table: Table, harm: Harm) -> None:
    if harm.touch:
        return
    size = size_step(harm.source.stats) if harm.source else 0
    for name, dr, weapons, least_size, is_worn, wears in layers(harm.who.stats):
        if harm.physical <= 0:
            return
        if size >= least_size or not harm.qualities.isdisjoint(weapons):
            if table.listening:
                harm.notes += (f"{name} is bypassed",)
            continue
        taken = dr if dr < harm.physical else harm.physical
        if wears:
            taken = table.rules[BEAR](table, harm.who, taken)
        harm.physical -= taken
        if is_worn:
            harm.record("armor", taken)
        if table.listening:
            harm.notes += (f"{taken} absorbed by {name}",)


@rule.shows(Section.ARMOR)
def show(who: Creature) -> Iterator[Figure]:
    if found := layers(who.stats):
        why = ", ".join(f"{each.dr} from {each.name}" for each in found)
        yield Figure("armor_dr", "armor DR", sum(each.dr for each in found), why=why)
