"""A maneuver is a standard action, and a melee attack roll against KAC + 8. It does not provoke.

A trip knocks prone, and a disarm makes the target drop an item. A grapple lasts through the attacker's next turn, and
pins on KAC + 13. A dirty trick lasts 1 round, and a bull rush or a reposition moves the target 5 feet; each does as
much again for every 5 by which it succeeds. Improved Combat Maneuver adds 4 to the one that it names.
"""

from typing import Annotated

from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.immunities import immunities
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.core.time.actions import take_action
from tablelaw.rules.d20.attack.attacks import ready_to_attack, target_and_maneuver
from tablelaw.rules.d20.attack.blow import MANEUVER_DEFENSE, PLAIN, Blow, How, aim, blow_at, miss, roll_damage
from tablelaw.rules.d20.attack.weapons import Weapon, drop_weapon, find_weapon, in_hand, in_sight, weapons
from tablelaw.rules.d20.outcomes.maneuvers import CONTEST, SHIFT
from tablelaw.rules.d20.outcomes.maneuvers import Maneuver as FreeManeuver
from tablelaw.rules.map.ground import ground
from tablelaw.rules.sf1.attack.feint import feint
from tablelaw.rules.sf1.attack.holds import escape, held_by, release, take_hold
from tablelaw.sheets.sheet import Attack
from tablelaw.text import pick, slug

rule = Rule(
    "sf1-maneuvers",
    __doc__,
    needs=["attacks", "sf1-conditions"],
    replaces=["maneuvers"],
    rulings=[
        "It uses the best melee bonus on the sheet, or else BAB and Strength.",
        "A sunder's damage is rolled, and the GM sets it against the item's hardness and hit points.",
    ],
)

KINDS = ("bull-rush", "dirty-trick", "disarm", "grapple", "reposition", "sunder", "trip")
TRICKS = ("off-target", "blinded", "deafened", "entangled", "shaken", "sickened")
TYPED = (*KINDS, "pin", "escape", "release", "feint")
rule.declares(flags=["charge-to-*"])
rule.fills(FLAGS, {"charge-to-trip": "can end a charge in a trip", "charge-to-bull-rush": "or in a bull rush"})
rule.owns(MANEUVER_DEFENSE)("KAC + 8:")
rule.names("maneuver")(lambda who: TYPED)
rule.names("dirty trick")(lambda who: TRICKS)


@rule.derives("cmd")
def defense(stats: Stats, total: Sum) -> None:
    total.add(stats["kac"] + 8, "KAC + 8")


def _bare_hands(stats: Stats) -> Weapon:
    bonus = stats["bab"] + stats.base["mod.str"] + stats["attack.melee"]
    return Weapon(Attack("bare hands", (bonus,), grip="unarmed"), False, (bonus,), None)


def _best_weapon(who: Creature) -> Weapon:
    ready = [each for each in weapons(who.stats) if each.held and each.bonuses and not each.ranged]
    return max(ready, key=lambda each: each.bonuses[0], default=None) or _bare_hands(who.stats)


def _is_proof(target: Creature, kind: str) -> bool:
    proofs = {*immunities(target.stats), *target.sheet.immune_to_maneuvers}
    return not proofs.isdisjoint((kind, "maneuvers", "all"))


@rule.command("maneuver", group="Fight", example="maneuver vex lurker dirty-trick --trick blinded", for_players=True)
class Maneuver(Command, frozen=True):
    """Bull rush, dirty trick, disarm, grapple, reposition, sunder or trip; escape a hold or release one; or feint."""

    name: Who
    target: Who
    kind: Annotated[str, Word(names="maneuver")]
    weapon: Annotated[str, Word("The melee weapon to use.", flag="with", names="weapon")] = ""
    item: Annotated[str, Word("The weapon to disarm; otherwise the one in hand.")] = ""
    trick: Annotated[str, Word("What a dirty trick causes; otherwise off-target.", names="dirty trick")] = TRICKS[0]
    flanking: Annotated[bool, Word("The attacker flanks the target.")] = False
    bonus: Annotated[int, Word("Any other bonus or penalty.", overrules=True)] = 0
    charge: Annotated[bool, Word("It ends a charge, where an ability allows that.")] = False

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        target, kind = target_and_maneuver(table, self.target, self.kind, TYPED)
        if kind == "escape":
            escape(table, who, target, self.bonus)
        elif kind == "release":
            release(table, who, target)
        elif kind == "feint":
            feint(table, who, target, self.bonus)
        else:
            self._roll(table, who, target, "grapple" if kind == "pin" else kind)

    def _roll(self, table: Table, who: Creature, target: Creature, kind: str) -> None:
        trick = pick(self.trick, TRICKS, "dirty trick")
        taken = self._to_take(table, target) if kind == "disarm" else None
        weapon = find_weapon(who, self.weapon) if self.weapon else _best_weapon(who)
        if weapon.ranged or not weapon.bonuses or (kind == "sunder" and weapon.dice is None):
            raise Refusal(f"A {kind} needs a melee weapon.")
        self._must_be_possible(table, who, target, kind)
        if reason := ground(table, who).out_of_reach(who, target, weapon):
            table.forbid(reason, rule.name)
        if kind == "grapple" and who.has("pinned"):  # the one attack that the pinned can make
            take_action(table, who, "standard", openly=True)
        else:
            ready_to_attack(table, who, weapon, "full" if self.charge and not who.has("quick-charge") else "standard")
        blow = _blow(table, who, target, kind, weapon, How(flanking=self.flanking, bonus=self.bonus))
        if _lands(table, blow):
            _succeed(table, blow, trick, taken)

    def _must_be_possible(self, table: Table, who: Creature, target: Creature, kind: str) -> None:
        if self.charge and (who.has("no-charge") or not who.has(f"charge-to-{kind}")):
            table.forbid(f"{who.name} cannot end a charge with a {kind.replace('-', ' ')}", rule.name)
        if who.bears("no-maneuvers"):
            table.forbid(f"{who.name} makes no maneuvers", rule.name)
        if table.knows(target) and _is_proof(target, kind):
            table.forbid(f"No {kind.replace('-', ' ')} works on {target.name}", rule.name)
        others = [each for each in held_by(table, who) if each is not target] if kind == "grapple" else []
        if others and "grab" not in powers(who.stats):
            table.forbid(f"{who.name} is holding someone else, and must release that one first", rule.name)

    def _to_take(self, table: Table, target: Creature) -> Weapon:
        held = in_hand(target)
        if self.item:
            held = [find_weapon(target, in_sight(table, target, self.item, {each.name: each.name for each in held}))]
        if not (held and held[0].held and held[0].made):
            raise Refusal(f"{target.name} holds no such weapon to drop.")
        return held[0]


def _blow(table: Table, who: Creature, target: Creature, kind: str, weapon: Weapon, how: How) -> Blow:
    blow = blow_at(who, target, weapon, weapon.bonuses[0], how)
    blow.maneuver = kind
    if table.listening:
        blow.title = f"{who.name}'s {kind.replace('-', ' ')} on {target.name}"
    if f"improved-combat-maneuver-{kind}" in map(slug, who.sheet.feats):
        blow.add(4, "Improved Combat Maneuver")
    if kind == "grapple" and "grappled" in who.stats.conditions:
        blow.add(2, "grappling back")
    return blow


def _lands(table: Table, blow: Blow) -> bool:
    if _is_proof(blow.target, blow.maneuver) and not table.forced:
        table.tell(f"{blow.title} has no effect.", blow.who, blow.target)
        return False
    if aim(table, blow):
        return True
    miss(table, blow)
    return False


def _succeed(table: Table, blow: Blow, trick: str = TRICKS[0], taken: Weapon | None = None) -> None:
    who, target, kind = blow.who, blow.target, blow.maneuver
    steps = 1 + max(0, int(blow.total) - (blow.dc or 0)) // 5
    if kind == "trip":
        if not target.has("prone"):
            afflict(table, target, Effect("prone"))
    elif kind == "grapple":
        take_hold(table, who, target, pin=steps > 1)
    elif kind == "disarm":
        for weapon in [taken] if taken else in_hand(target)[:1]:
            drop_weapon(table, target, weapon)
    elif kind == "dirty-trick":
        afflict(table, target, Effect(trick, ends=table.world.after(steps)))
    elif kind == "bull-rush":
        table.rules[SHIFT](table, who, target, "push", 5 * steps)
    elif kind == "sunder":
        roll_damage(table, blow)
        table.tell("For the GM to apply: that damage to the item, less its hardness.", who, target, kind="books")
    else:
        table.tell(f"{target.name} is moved {5 * steps} feet.", target)
        if kind == "bull-rush":
            ground(table, target).shove(who, target, 5 * steps)


@rule.owns(CONTEST)
def contest(scene: Scene, target: Creature, maneuver: FreeManeuver) -> bool:
    table, who = scene.table, scene.who
    blow = _blow(table, who, target, scene.text(maneuver.maneuver), _best_weapon(who), PLAIN)
    if bonus := scene.number(maneuver.bonus):
        blow.add(bonus, scene.origin.name)
    landed = _lands(table, blow)
    if landed and maneuver.usual:
        _succeed(table, blow)
    return landed
