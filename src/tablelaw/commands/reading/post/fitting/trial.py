"""A dry run of a command, to learn which dice it would call for and with what bonuses."""

from msgspec import Struct

from tablelaw.campaign.storage.state import State
from tablelaw.dice import Dice
from tablelaw.engine.commands import Command
from tablelaw.engine.rolls import Roll
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.d20.attack.blow import Blow
from tablelaw.rules.d20.attack.weapons import Weapon


class Wanted(Struct, eq=False):
    label: str
    dice: Dice
    bonus: int  # with any that is in its dice
    blow: int  # counted from 1, or 0 before any attack roll
    weapon: Weapon | None = None

    @property
    def sides(self) -> list[int]:
        return [pool.die.sides for pool in self.dice.term.pools() for _ in range(pool.count)]


class _Trial(Table):
    """All that the actor tries succeeds, with no threat, and nobody drops. Whatever the rules forbid is let pass."""

    def __init__(self, state: State, actor: str) -> None:
        super().__init__(state.world.copy(), state.rules)
        self.actor, self.blows = actor, 0
        self.wanted: list[Wanted] = []

    def _want(self, dice: Dice, label: str, who: Creature, bonus: int = 0, weapon: Weapon | None = None) -> None:
        if who.id == self.actor:
            self.wanted.append(Wanted(label, dice, bonus + dice.minimum - dice.count, self.blows, weapon))

    def roll(self, dice: Dice, label: str, who: Creature) -> int:
        self._want(dice, label, who)
        return dice.maximum if label == "miss" else dice.minimum

    def throw(self, roll: Roll) -> None:
        own = roll.who.id == self.actor
        if isinstance(roll, Blow):
            rider = bool(roll.maneuver and self.blows)
            self.blows += own and not rider
            self._want(roll.dice, "rider" if rider else roll.label, roll.who, roll.bonus, roll.weapon)
            roll.die, roll.sure = 2, own and not rider
            return
        self._want(roll.dice, roll.label, roll.who, roll.bonus)
        if roll.kind in ("damage", "extra"):
            roll.die, roll.bonus = 1, 0
        else:
            roll.die, roll.sure = roll.dice.maximum - 1 if own else 2, own

    def weighs(self, roll: Roll) -> bool:
        return False

    def forbid(self, reason: str, rule: str) -> None:
        if rule == "attack-options":
            super().forbid(reason, rule)


def wanted_by(state: State, command: Command, actor: str) -> list[Wanted]:
    """It raises the Refusal of a command that makes no sense, but not of one that comes out of turn."""
    trial = _Trial(state, actor)
    for who in trial.world.creatures.values():
        if who.id != actor and not who.has("down"):
            who.tally["hp"] = who.tally.get("hp", 0) + 1000 * (who.side != trial.world.creatures[actor].side)
    trial.perform(command)
    return trial.wanted
