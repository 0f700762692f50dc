"""The `maneuver` command and the free maneuvers of abilities, with what each achieves."""

from typing import Annotated

from tablelaw.engine.commands import Command, Task, Who, Word
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.table import Table, Void
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.harm import living
from tablelaw.rules.d20.attack.attacks import PREPARE, Assault, ready_to_attack, target_and_maneuver
from tablelaw.rules.d20.attack.blow import Blow, How, roll_damage
from tablelaw.rules.d20.attack.opportunity import provoke_target
from tablelaw.rules.d20.attack.options import Using, choose_options, finish_attack, take_options
from tablelaw.rules.d20.attack.weapons import drop_weapon, find_weapon, in_hand, weapons
from tablelaw.rules.d20.outcomes import maneuvers as free
from tablelaw.rules.map.ground import ground
from tablelaw.rules.pf1.attack.maneuvers import (
    BARE_HANDS,
    attempt_at,
    first_melee,
    in_words,
    is_proof,
    plain_obstacle,
    rule,
    succeeds,
)
from tablelaw.rules.pf1.attack.ruses import RUSES, try_ruse
from tablelaw.rules.pf1.gear.items import breakable, damage_item, pick_item, worn
from tablelaw.rules.pf1.grapple.holds import hold_on
from tablelaw.rules.pf1.grapple.struggle import MOVES, Struggle, begin_hold, holding_fast
from tablelaw.sheets.sheet import MANEUVERS
from tablelaw.text import slug

KINDS = (*MANEUVERS, *MOVES, *RUSES)
rule.names("maneuver")(lambda who: KINDS)


@rule.command("maneuver", group="Fight", example="maneuver ayla brute sunder --item armor", for_players=True)
class Maneuver(Command, frozen=True):
    """Bull rush, dirty trick, disarm, drag, grapple, overrun, reposition, steal, sunder or trip; feint or demoralize.

    In a grapple the holder can also damage, move, pin, tie or release, and the held one escape or reverse.
    """

    name: Who
    target: Who
    kind: Annotated[str, Word(names="maneuver")]
    weapon: Annotated[str, Word("The weapon, for a disarm, sunder, trip or damage.", flag="with", names="weapon")] = ""
    item: Annotated[str, Word("To disarm or sunder: armor, shield or a weapon; otherwise the one in hand.")] = ""
    spare: Annotated[bool, Word("Leave a sundered item with 1 HP.")] = False
    skill: Annotated[bool, Word("Escape by Escape Artist.")] = False
    nonlethal: Annotated[bool, Word("Deal nonlethal damage in a grapple.")] = False
    using: Using = ()
    charge: Annotated[bool, Word("At the end of a charge.")] = False
    flanking: Annotated[bool, Word("The attacker flanks the target.")] = False
    power_attack: Annotated[bool, Word("Use Power Attack until the next turn.")] = False
    bonus: Annotated[int, Word("Any other bonus or penalty.", overrules=True)] = 0

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        target, kind = target_and_maneuver(table, self.target, self.kind, KINDS)
        how = How(charge=self.charge, flanking=self.flanking, nonlethal=self.nonlethal, bonus=self.bonus)
        if self.skill and kind not in ("escape", "reverse"):
            raise Refusal("--skill is for an escape.")
        if kind in RUSES:
            try_ruse(table, who, target, kind, self.bonus)
            return
        if kind in MOVES or (kind == "grapple" and hold_on(who, target)):
            self._ready(table, Assault(who, first_melee(who), how, False, (target,), maneuver=kind), held=True)
            Struggle(who, target, kind, self.weapon, how, self.skill).play(table)
            return
        weapon = find_weapon(who, self.weapon) if self.weapon else first_melee(who)
        if weapon.ranged or (kind == "sunder" and weapon.dice is None):
            raise Refusal(f"A {kind} needs a melee weapon.")
        if reason := plain_obstacle(who, target, kind):
            table.forbid(reason, rule.name)
        if table.knows(target) and is_proof(target, kind):
            table.forbid(f"A {in_words(kind)} cannot work on {target.name}", rule.name)
        item = _aimed_at(table, target, self.item, kind) if kind in ("disarm", "sunder") else ""
        assault = Assault(who, weapon, how, False, (target,), maneuver=kind)
        self._ready(table, assault)
        who.used.pop("aoo damage", None)
        if not (who.sheet.has(f"improved {in_words(kind)}") or (kind == "grapple" and who.has("grabs"))):
            provoke_target(table, who, target)
        table.then(Contest(who.id, target.id, kind, "" if weapon is BARE_HANDS else weapon.name, item, how, self.spare))
        finish_attack(table, assault)

    def _ready(self, table: Table, assault: Assault, held: bool = False) -> None:
        """In a hold, the struggle counts its own action, and habits are left aside."""
        options = choose_options(table, assault, (*self.using, *["none"] * held), self.power_attack)
        if not held:
            ready_to_attack(table, assault.who, assault.weapon, "full" if self.charge else "standard")
            PREPARE.run(table, assault.who, assault)
        elif self.charge:
            raise Refusal("There is no charging in a grapple.")
        take_options(table, assault, options)
        if not held:
            ground(table, assault.who).approach(assault)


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
        weapon = next((each for each in weapons(who.stats) if each.name == self.weapon and each.held), BARE_HANDS)
        if who.has("no-actions") and not table.forced:
            raise Void(f"{who.name} can no longer attempt the {self.kind}.")
        if not table.forced and ground(table, who).out_of_reach(who, target, weapon):
            raise Void(f"{who.name} is too far away for the {self.kind}.")
        blow = attempt_at(table, who, target, self.kind, weapon, self.how)
        blow.item = self.item
        if is_proof(target, self.kind) and not table.forced:
            blow.sure = False
        if succeeds(table, blow):
            _achieve(table, blow, self.spare)
        elif blow.dc is not None and blow.total <= blow.dc - 10:
            if self.kind == "disarm":
                drop_weapon(table, who, weapon)
            elif self.kind == "trip":
                _floor(table, who)


@rule.owns(free.CONTEST)
def free_maneuver(scene: Scene, target: Creature, stated: free.Maneuver) -> bool | None:
    """Only a usual one has the usual limit on size."""
    table, who, kind = scene.table, scene.who, scene.text(stated.maneuver)
    if plain_obstacle(who, target, kind if stated.usual else "") or is_proof(target, kind):
        table.tell(f"{who.name}'s {scene.origin.name} cannot work on {target.name}.", who, target, secret=True)
        return None
    name = scene.text("{weapon.name}") if "weapon.name" in scene.facts else ""
    weapon = next((each for each in weapons(who.stats) if each.name == name and not each.ranged), first_melee(who))
    blow = attempt_at(table, who, target, kind, weapon)
    if table.listening:
        blow.title = f"{who.name}'s {scene.origin.name} on {target.name}"
    if bonus := scene.number(stated.bonus):
        blow.add(bonus, scene.origin.name)
    if kind == "grapple":
        holding_fast(blow)
    if kind in ("disarm", "sunder"):
        blow.item = next((each.name.lower() for each in in_hand(target)), "")
    won = succeeds(table, blow)
    if won and stated.usual:
        _achieve(table, blow)
    return won


def _floor(table: Table, who: Creature) -> None:
    if not who.has("prone"):
        afflict(table, who, Effect("prone"))


def _by(blow: Blow, margin: int) -> bool:
    return blow.dc is not None and blow.total >= blow.dc + margin


def _achieve(table: Table, blow: Blow, spare: bool = False) -> None:
    who, target, kind = blow.who, blow.target, blow.maneuver
    if kind == "grapple":
        begin_hold(table, who, target, blow.weapon)
    elif kind == "trip" or (kind == "overrun" and _by(blow, 5)):
        _floor(table, target)
    elif kind in ("bull-rush", "drag"):
        feet = 5 + 5 * (max(0, int(blow.total) - (blow.dc or 0)) // 5)
        table.rules[free.SHIFT](table, who, target, "push" if kind == "bull-rush" else "pull", feet)
    elif kind == "disarm":
        taken = [each for each in weapons(target.stats) if each.name.lower() == blow.item]
        for weapon in taken + (in_hand(target) if _by(blow, 10) else []):
            drop_weapon(table, target, weapon)
        if blow.item in ("armor", "shield"):
            table.tell(f"{target.name}'s {blow.item} is torn loose, for the GM to apply.", target)
    elif kind == "sunder" and (item := breakable(target.stats).get(pool := f"item.{slug(blow.item)}")):
        hardness = 0 if "adamantine" in blow.weapon.attack.properties and item[1] < 20 else item[1]
        amount = max(0, roll_damage(table, blow) - hardness)
        damage_item(table, target, pool, min(amount, max(0, target[pool] - 1)) if spare else amount, blow.item)
