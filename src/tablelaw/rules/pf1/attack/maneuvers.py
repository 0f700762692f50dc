"""A maneuver is a d20 and CMB against CMD. It provokes from its target unless the attacker has the Improved feat.

Damage from that attack is a penalty on the roll. A maneuver always works on the helpless, and is +4 on the stunned.
A disarm takes one item, or both hands' if it succeeds by 10, and drops the attacker's weapon if it fails by 10.
A sunder deals the weapon's damage, less hardness, to an item. A trip that fails by 10 floors the attacker.
"""

from collections.abc import Iterator
from typing import Annotated

from tablelaw.engine import figures
from tablelaw.engine.commands import Command, Task, Who, Word
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import STATS, Effect
from tablelaw.engine.figures import Figure
from tablelaw.engine.phases import Section
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats, Sum, modifiers
from tablelaw.engine.table import Table, Void
from tablelaw.errors import Refusal
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.harm import living
from tablelaw.rules.d20.attack.attacks import PREPARE, Assault, ready_to_attack, target_and_maneuver
from tablelaw.rules.d20.attack.blow import Blow, How, aim, blow_at, miss, roll_damage
from tablelaw.rules.d20.attack.opportunity import provoke
from tablelaw.rules.d20.attack.weapons import Weapon, drop_weapon, find_weapon, in_hand, weapons
from tablelaw.rules.d20.scores import add_ability, size_step
from tablelaw.rules.pf1.armor_class import size_modifier
from tablelaw.rules.pf1.gear.items import breakable, damage_item, pick_item, worn
from tablelaw.sheets.sheet import Attack
from tablelaw.text import slug

rule = Rule(
    "maneuvers",
    __doc__,
    needs=["attacks", "items"],
    rulings=[
        "A maneuver is a standard action here. The GM can --force one in place of a blow of a full attack.",
        "What a bull rush, drag, overrun, reposition, steal or dirty trick achieves is for the GM to narrate.",
    ],
)
rule.fills(STATS, {"cmb": "cmb", "cmd": "cmd"})

KINDS = ("bull-rush", "dirty-trick", "disarm", "drag", "grapple", "overrun", "reposition", "steal", "sunder", "trip")
rule.names("maneuver")(lambda who: KINDS)
_FROM_AC = ("circumstance", "deflection", "dodge", "insight", "luck", "morale", "profane", "sacred")
_BARE_HANDS = Weapon(Attack("bare hands", (0,), grip="unarmed"), False, (0,), None)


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
    for grade in ("improved", "greater"):
        total.add(2 * sheet.has(f"{grade} {total.detail.replace('-', ' ')}"), f"{grade} feat")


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
    total.add(2 * sheet.has(f"improved {total.detail.replace('-', ' ')}"), "improved feat")


@rule.command("maneuver", group="Fight", example="maneuver ayla brute sunder --item armor", for_players=True)
class Maneuver(Command, frozen=True):
    """Bull rush, dirty trick, disarm, drag, grapple, overrun, reposition, steal, sunder or trip."""

    name: Who
    target: Who
    kind: Annotated[str, Word(names="maneuver")]
    weapon: Annotated[str, Word("The weapon, for a disarm, sunder or trip.", flag="with", names="weapon")] = ""
    item: Annotated[str, Word("To disarm or sunder: armor, shield or a weapon; otherwise the one in hand.")] = ""
    spare: Annotated[bool, Word("Leave a sundered item with 1 HP.")] = False
    charge: Annotated[bool, Word("At the end of a charge.")] = False
    flanking: Annotated[bool, Word("The attacker flanks the target.")] = False
    power_attack: Annotated[bool, Word("Use Power Attack until the next turn.")] = False
    bonus: Annotated[int, Word("Any other bonus or penalty.", overrules=True)] = 0

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        target, kind = target_and_maneuver(table, self.target, self.kind, KINDS)
        weapon = find_weapon(who, self.weapon) if self.weapon else _first_melee(who)
        if weapon.ranged or (kind == "sunder" and weapon.dice is None):
            raise Refusal(f"A {kind} needs a melee weapon.")
        item = _aimed_at(table, target, self.item, kind) if kind in ("disarm", "sunder") else ""
        how = How(charge=self.charge, flanking=self.flanking, power_attack=self.power_attack, bonus=self.bonus)
        ready_to_attack(table, who, weapon, "full" if self.charge else "standard")
        PREPARE.run(table, who, Assault(who, weapon, how, False))
        who.used.pop("aoo damage", None)
        if not who.sheet.has(f"improved {kind.replace('-', ' ')}"):
            provoke(table, who, [target.id])
        table.then(
            Contest(who.id, target.id, kind, "" if weapon is _BARE_HANDS else weapon.name, item, how, self.spare)
        )


def _first_melee(who: Creature) -> Weapon:
    return next((each for each in weapons(who.stats) if each.held and each.bonuses and not each.ranged), _BARE_HANDS)


def _aimed_at(table: Table, target: Creature, typed: str, kind: str) -> str:
    items = {name: name for name, _, _ in breakable(target.stats).values() if not target.has(f"destroyed {name}")}
    items |= {item.name: place for place, item in worn(target.stats).items() if place in items}
    if not typed:
        if not in_hand(target):
            raise Refusal(f"{target.name} holds no weapon to {kind}. Name something else with --item.")
        return in_hand(target)[0].name.lower()
    return items[pick_item(table, target, typed, items)]


@rule.task("contest")
class Contest(Task, frozen=True):
    who: str
    target: str
    kind: str
    weapon: str
    item: str
    how: How
    spare: bool = False

    def perform(self, table: Table) -> None:
        who, target = table.creature(self.who), living(table, self.target)
        weapon = next((each for each in weapons(who.stats) if each.name == self.weapon and each.held), _BARE_HANDS)
        if who.has("no-actions") and not table.forced:
            raise Void(f"{who.name} can no longer attempt the {self.kind}.")
        blow = blow_at(who, target, weapon, who.stats[f"cmb.{self.kind}"], self.how)
        blow.maneuver, blow.item, blow.stat, blow.touch = self.kind, self.item, f"cmb.{self.kind}", False
        if table.listening:
            blow.title = f"{who.name}'s {self.kind.replace('-', ' ')} on {target.name}"
        for value, source in (
            (-who.used.get("aoo damage", 0), "damage taken"),
            (4 * target.has("stunned"), "stunned target"),
            (-4 * (self.kind == "disarm" and weapon.attack.grip == "unarmed"), "unarmed"),
            (weapon.attack.enhancement * (self.kind in ("disarm", "sunder", "trip")), "enhancement"),
        ):
            if value:
                blow.add(value, source)
        if target.has("helpless") or target.bears(f"no-{self.kind}"):
            blow.sure = target.has("helpless")
        if aim(table, blow):
            self._succeed(table, blow)
            return
        miss(table, blow)
        if blow.dc is not None and blow.total <= blow.dc - 10:
            if self.kind == "disarm":
                drop_weapon(table, who, weapon)
            elif self.kind == "trip" and not who.has("prone"):
                afflict(table, who, Effect("prone"))

    def _succeed(self, table: Table, blow: Blow) -> None:
        who, target = blow.who, blow.target
        if self.kind == "disarm":
            both = blow.dc is not None and blow.total >= blow.dc + 10
            taken = [each for each in weapons(target.stats) if each.name.lower() == self.item]
            for weapon in taken + (in_hand(target) if both else []):
                drop_weapon(table, target, weapon)
            if self.item in ("armor", "shield"):
                table.tell(f"{target.name}'s {self.item} is torn loose, for the GM to apply.", target)
        elif self.kind == "sunder" and (item := breakable(target.stats).get(pool := f"item.{slug(self.item)}")):
            hardness = 0 if "adamantine" in blow.weapon.attack.properties and item[1] < 20 else item[1]
            amount = max(0, roll_damage(table, blow) - hardness)
            damage_item(table, target, pool, min(amount, max(0, target[pool] - 1)) if self.spare else amount, self.item)
        for victim in {"trip": [target], "grapple": [target, who]}.get(self.kind, []):
            if not victim.has(condition := "prone" if self.kind == "trip" else "grappled"):
                afflict(table, victim, Effect(condition))


@rule.shows(Section.TACTICS)
def show(who: Creature) -> Iterator[Figure]:
    yield figures.stat(who, "cmb", "CMB", signed=True)
    yield figures.stat(who, "cmd", "CMD")
