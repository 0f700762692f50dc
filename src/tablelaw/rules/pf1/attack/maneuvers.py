"""A maneuver is a d20 and CMB against CMD. It provokes from its target unless the attacker has the Improved feat.

Damage from that attack is a penalty on the roll. A maneuver always works on the helpless, and is +4 on the stunned.
A disarm takes one item, or both hands' if it succeeds by 10, and drops the attacker's weapon if it fails by 10.
A sunder deals the weapon's damage, less hardness, to an item. A trip that fails by 10 floors the attacker.
A bull rush moves its target 5 feet, and 5 more for each 5 by which it succeeds. An overrun by 5 knocks it prone.

A grapple leaves both grappled. The holder must keep it each round with a check at +5, and with that check can `damage`,
`move`, `pin` or `tie` the other. The held one can `escape` by CMB or Escape Artist, or `reverse` the hold.
"""

from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats, Sum, modifiers
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import size_of
from tablelaw.rules.core.immunities import immunities
from tablelaw.rules.d20.attack.blow import PLAIN, Blow, How, aim, blow_at, miss
from tablelaw.rules.d20.attack.weapons import Weapon, weapons
from tablelaw.rules.d20.scores import add_ability, size_step
from tablelaw.rules.pf1.armor_class import size_modifier
from tablelaw.sheets.sheet import Attack

rule = Rule(
    "maneuvers",
    __doc__,
    needs=["attacks", "items"],
    rulings=[
        "A maneuver is a standard action here. The GM can force one in place of a blow of a full attack.",
        "What a reposition, steal or dirty trick achieves is for the GM to narrate.",
        "A player who tries what a foe is proof against spends the action and fails, and is not told why.",
        "Outside a fight a hold lasts until it is broken or released. An escape from a pin ends the whole hold.",
        "The -4 for a humanoid without two free hands, and the -20 for holding with one limb, are for the GM to add.",
        "Damage in a grapple is no hit: it is never a critical, and carries no rider.",
        "Damage from inside counts both toward the way out and against the swallower's hit points.",
        "One who is trampled or engulfed always takes the save. For an attack of opportunity instead, use `provoke`.",
    ],
)
rule.fills(STATS, {"cmb": "cmb", "cmd": "cmd"})

_BY_SIZE = ("bull-rush", "drag", "overrun", "reposition", "trip")
_FROM_AC = ("circumstance", "deflection", "dodge", "insight", "luck", "morale", "profane", "sacred")
BARE_HANDS = Weapon(Attack("bare hands", (0,), grip="unarmed"), False, (0,), None)


@rule.derives("cmb")
def bonus(stats: Stats, total: Sum) -> None:
    sheet = stats.sheet
    if sheet.cmb is None:
        total.add(stats["bab"], "BAB")
        total.add(stats.base["mod.dex" if size_step(stats) <= -2 else "mod.str"], "ability")
        total.add(-size_modifier(stats), "size")
    total.add(sheet.cmb or 0, "on the sheet")
    for part in stats.parts("attack.melee"):
        total.add(*part)
    if total.detail in sheet.cmb_for:
        total.add(sheet.cmb_for[total.detail] - stats.base["cmb"], f"for a {in_words(total.detail)}")
        return
    for grade in ("improved", "greater"):
        total.add(2 * sheet.has(f"{grade} {in_words(total.detail)}"), f"{grade} feat")


@rule.derives("cmd")
def defense(stats: Stats, total: Sum) -> None:
    sheet = stats.sheet
    if sheet.cmd is None:
        total.add(10 + stats["bab"] - size_modifier(stats), "base, BAB and size")
        for part in stats.base.parts("ac"):
            total.add(part.value * (part.type in _FROM_AC), part.source, part.type)
    add_ability(stats, total, "str", sheet.cmd)
    add_ability(stats, total, "dex", None if sheet.cmd is None else 0)
    for source, modifier in modifiers(stats):
        if modifier.stat == "ac" and (modifier.value < 0 or modifier.type in _FROM_AC):
            total.add(modifier.value, source, modifier.type)
    if "denied-dex" in stats.flags:
        dodge = sum(part.value for part in stats.parts("ac") if part.type == "dodge" and part.value > 0)
        total.add(-max(0, stats["mod.dex"]) - dodge, "denied Dex")
    if total.detail in sheet.cmd_against:
        total.add(sheet.cmd_against[total.detail] - stats.base["cmd"], f"against a {in_words(total.detail)}")
    else:
        total.add(2 * sheet.has(f"improved {in_words(total.detail)}"), "improved feat")


def first_melee(who: Creature) -> Weapon:
    return next((each for each in weapons(who.stats) if each.held and each.bonuses and not each.ranged), BARE_HANDS)


def plain_obstacle(who: Creature, target: Creature, kind: str) -> str:
    """Why a maneuver cannot be tried, as its maker can see for itself."""
    if who is target:
        return f"{who.name} cannot make a maneuver against itself"
    if not who.sheet.makes_maneuvers or who.bears("no-maneuvers"):
        return f"{who.name} cannot make combat maneuvers"
    if kind in _BY_SIZE and size_of(target.stats) > size_of(who.stats) + 1:
        return f"{target.name} is more than one size larger than {who.name}, and too big for a {in_words(kind)}"
    return ""


def is_proof(target: Creature, kind: str) -> bool:
    proofs = {*target.sheet.immune_to_maneuvers, *immunities(target.stats)}
    return not proofs.isdisjoint((kind, "all", "maneuvers")) or target.bears(f"no-{kind}")


def in_words(kind: str) -> str:
    return kind.replace("-", " ")


def attempt_at(table: Table, who: Creature, target: Creature, kind: str, weapon: Weapon, how: How = PLAIN) -> Blow:
    """The roll for a maneuver, ready to be made."""
    blow = blow_at(who, target, weapon if weapon.bonuses else BARE_HANDS, who.stats[f"cmb.{kind}"], how)
    blow.maneuver, blow.stat, blow.touch = kind, f"cmb.{kind}", False
    if table.listening:
        blow.title = f"{who.name}'s {in_words(kind)} on {target.name}"
    for value, source in (
        (-who.used.pop("aoo damage", 0), "damage taken"),
        (4 * target.has("stunned"), "stunned target"),
        (-4 * (kind == "disarm" and weapon.attack.grip == "unarmed"), "unarmed"),
        (weapon.attack.enhancement * (kind in ("disarm", "sunder", "trip")), "enhancement"),
    ):
        if value:
            blow.add(value, source)
    if target.has("helpless"):
        blow.sure = True
    return blow


def succeeds(table: Table, blow: Blow) -> bool:
    if aim(table, blow):
        return True
    miss(table, blow)
    return False


@rule.shows(Section.TACTICS)
def show(who: Creature) -> Iterator[Figure]:
    yield figures.stat(who, "cmb", "CMB", signed=True)
    yield figures.stat(who, "cmd", "CMD")
