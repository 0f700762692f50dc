"""What the two in a hold can do: keep it, hurt, move, pin, tie and release; or escape and reverse it."""

from typing import NamedTuple

from tablelaw.engine.abilities import Origin
from tablelaw.engine.narration import veil
from tablelaw.engine.rolls import Roll, attempt
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import GRANTED
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.lasting import end
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.abilities.triggers import MOMENTS, Moment, cues, fire, set_off
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.time.actions import take_action
from tablelaw.rules.d20.attack.attacks import ready_to_attack
from tablelaw.rules.d20.attack.blow import Blow, How
from tablelaw.rules.d20.attack.weapons import Weapon, find_weapon, weapons
from tablelaw.rules.d20.checks import skill_check
from tablelaw.rules.d20.outcomes.maneuvers import SHIFT
from tablelaw.rules.d20.outcomes.weapon_dice import deal_with
from tablelaw.rules.d20.scores import D20
from tablelaw.rules.pf1.attack.maneuvers import BARE_HANDS, attempt_at, rule, succeeds
from tablelaw.rules.pf1.grapple.holds import GRIPS, hold_on, keep_hold, let_go, manner_of, take_hold, weapon_of

MOVES = ("damage", "move", "pin", "tie", "release", "escape", "reverse")
TIED = "tied up"
rule.defines(MOMENTS, "escape")(Moment())


def begin_hold(table: Table, who: Creature, target: Creature, weapon: Weapon) -> None:
    """After a successful check. One who grabs holds with a weapon that can."""
    grab = powers(who.stats).get("grab")
    name = grab.weapons[0] if grab and grab.weapons and weapon.name not in grab.weapons else weapon.name
    if hold_on(who, target):
        keep_hold(table, who, target)
    else:
        take_hold(table, who, target, "grappled", name)
    fire(table, who, "grapple", target, {"kept": _is_kept(who, target)})


def _is_kept(who: Creature, target: Creature) -> bool:
    return hold_on(who, target) is not None and f"seized {target.id}" not in who.used


def holding_fast(blow: Blow) -> None:
    if _is_kept(blow.who, blow.target):
        blow.add(5, "keeping hold")


class Struggle(NamedTuple):
    who: Creature
    other: Creature
    move: str
    weapon: str  # as typed
    how: How
    by_skill: bool

    def play(self, table: Table) -> None:
        who, other = self.who, self.other
        if self.move in ("escape", "reverse"):
            self._break_out(table)
        elif hold := hold_on(who, other):
            if self.move == "release":
                take_action(table, who, "free")
                table.tell(f"{who.name} lets go of {other.name}.", who, other)
                let_go(table, who, hold)
            else:
                self._keep(table, hold)
        else:
            raise Refusal(f"{who.name} is not holding {other.name}. A hold begins with `grapple`.")

    def _keep(self, table: Table, hold: Effect) -> None:
        who, other, move = self.who, self.other, self.move
        weapon, deft = self._weapon(hold), who.sheet.has("greater grapple")
        ready_to_attack(table, who, BARE_HANDS, "move" if deft else "standard")
        blow = attempt_at(table, who, other, "grapple", BARE_HANDS, How(bonus=self.how.bonus))
        if table.listening:
            aim = {"grapple": "keep hold of", "damage": "hurt", "tie": "tie up"}.get(move, move)
            blow.title = f"{who.name}'s grapple check to {aim} {other.name}"
        holding_fast(blow)
        if move == "tie" and not (other.has("pinned") or other.has("helpless")):
            blow.add(-10, "tying one who is not pinned")
        if not succeeds(table, blow):
            if GRIPS[manner_of(hold)].lapses and not (deft and table.world.fight):
                let_go(table, who, hold)
            return
        keep_hold(table, who, other)
        kept = _is_kept(who, other)
        if move == "damage" or (who.has("grabs") and kept):
            deal_with(table, who, other, weapon, How(nonlethal=self.how.nonlethal))
        if hold_on(who, other):
            self._achieve(table, hold)
        if hold_on(who, other):
            fire(table, who, "grapple", other, {"kept": kept})

    def _weapon(self, hold: Effect) -> Weapon:
        who = self.who
        fit = [
            each for each in weapons(who.stats) if each.held and not each.ranged and each.attack.grip != "two-handed"
        ]
        usual = next((each for each in fit if each.name == weapon_of(hold)), fit[0] if fit else BARE_HANDS)
        weapon = find_weapon(who, self.weapon) if self.weapon else usual
        if self.move == "damage" and (weapon not in fit or weapon.dice is None):
            raise Refusal(f"Damage in a grapple needs a natural, unarmed, light or one-handed attack of {who.name}'s.")
        return weapon

    def _achieve(self, table: Table, hold: Effect) -> None:
        who, other = self.who, self.other
        if self.move == "move":
            table.rules[SHIFT](table, who, other, "carry", who.stats["speed"] // 10 * 5)
        elif self.move == "pin" and not other.has("pinned"):
            afflict(table, other, Effect("pinned", against=who.id, id=hold.id))
            who.add(Effect("pinning", conditions=("denied-dex",), quiet=True, id=hold.id))
        elif self.move == "tie":
            let_go(table, who, hold)
            bonds = Effect(TIED, conditions=("pinned",), origin=Origin(who.id, TIED))
            other.add(bonds)
            other.recount(bonds, {"dc": 20 + who.stats["cmb.grapple"]})
            table.tell(f"{other.name} is tied up.", other)

    def _break_out(self, table: Table) -> None:
        who, holder = self.who, self.other
        hold, bonds = hold_on(holder, who), who.effect(TIED)
        loose = [each for each in who.effects if each.name in ("grappled", "pinned") and not (each.id or each.parent)]
        if self.move == "reverse" and not (hold and GRIPS[manner_of(hold)].lapses):
            raise Refusal(f"{holder.name} has no hold on {who.name} that could be reversed.")
        if not (hold or bonds or loose):
            self._tear_free(table)
            return
        take_action(table, who, "standard", openly=True)
        if not self._escapes(table, bonds.counts["dc"] if bonds and not hold else None):
            return
        if hold is None:  # ropes, or a condition that the GM put on by hand
            end(table, who, lambda effect: effect is bonds or (bonds is None and effect in loose))
        elif self.move == "reverse":
            take_hold(table, who, holder, "grappled", "")
        elif manner_of(hold) == "swallowed":
            table.tell(f"{who.name} struggles back up into the mouth.", who, holder)
            take_hold(table, holder, who, "grappled", weapon_of(hold))
            holder.used.pop(f"seized {who.id}")
        else:
            table.tell(f"{who.name} breaks free of {holder.name}.", who, holder)
            let_go(table, holder, hold)

    def _escapes(self, table: Table, bonds: int | None) -> bool:
        """Against the holder's CMD, or the DC of bonds, from which a natural 20 is no sure escape."""
        who, holder = self.who, self.other
        if bonds is None and not self.by_skill:
            roll: Roll = attempt_at(table, who, holder, "grapple", BARE_HANDS, How(bonus=self.how.bonus))
        elif self.by_skill:
            roll = skill_check(table, who, "escape-artist", bonds or holder.stats["cmd.grapple"])
        else:
            roll = Roll(who, "attack", "attack", D20, who.stats["cmb.grapple"], bonds, stat="cmb.grapple")
        if who.has("grabs") and "grab" in powers(who.stats) and not self.by_skill:
            roll.add(-4, "grab is no help")
        if table.listening:
            way = "Escape Artist check" if self.by_skill else "grapple check"
            roll.title = f"{who.name}'s {way} to escape {'the bonds' if bonds else holder.name}"
        if isinstance(roll, Blow):
            return succeeds(table, roll)
        if self.how.bonus:
            roll.add(self.how.bonus, GRANTED)
        dc, roll.dc = roll.dc or 0, None  # so that the story does not give a foe's CMD away
        attempt(table, roll)
        won = roll.success = roll.reaches(dc)
        if table.listening:
            table.verdict(roll, ("success" if won else "failure") + veil(holder, f" (DC {dc})"))
        return won

    def _tear_free(self, table: Table) -> None:
        """From a web or the like, whose effect says how."""
        who, other = self.who, self.other
        ways = [cue for cue in cues(who) if "escape" in cue.ability.on]
        way = next(
            (cue for cue in ways if cue.effect and cue.effect.origin and cue.effect.origin.who == other.id), None
        )
        if way is None:
            raise Refusal(f"{other.name} is not holding {who.name}.")
        take_action(table, who, "full" if way.ability.cost.action == "full" else "standard")
        set_off(way.scene(table, who, who, {"skill": self.by_skill}), way)
