"""When a fight ends, the XP and treasure for the defeated are offered, and `award` hands them out.

The GM can also award XP, money and points at any time.
"""

import re
from collections.abc import Callable
from typing import Annotated

from tablelaw.engine.commands import Anyone, Command, Several, Word
from tablelaw.engine.figures import figures
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import Fight
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.naming import named
from tablelaw.rules.core.steps import FIGHT_END, LEAVING, review
from tablelaw.rules.d20.advancement.experience import earn
from tablelaw.rules.d20.advancement.purse import COIN, Reason, because, not_negative, transact
from tablelaw.text import counted, listed, pick

rule = Rule(
    "rewards",
    __doc__,
    needs=["experience", "purse"],
    rulings=[
        "A foe that is dead or down counts as defeated, once. The GM names any that fled or gave up.",
        "XP are shared evenly among the living PCs who fought, rounded down. An offer stands until it is taken or "
        "declined, and later ones add to it.",
    ],
)
rule.declares(stats=["counted", "offered"])
# The money for a fight: what each defeated foe has, and what the party that won it is due.
FOES_TREASURE: Slot[Callable[[Creature], int]] = Slot("a foe's treasure", lambda foe: 0)
TREASURE: Slot[Callable[[Table, list[Creature]], int]] = Slot("a fight's treasure", lambda table, party: 0)
_OFFERED = "offered"  # a PC's tally of XP, and the world's of money
_POINT = re.compile(r"([^=]+?)\s*(?:=\s*([0-9]{1,6}))?")


def _party(creatures: list[Creature]) -> list[Creature]:
    return [who for who in creatures if who.pc and not who.has("dead")]


def _count(table: Table, foe: Creature) -> None:
    """Add a defeated foe to the spoils."""
    spoils, sides = table.world.tally, {who.side for who in table.world.creatures.values() if who.pc}
    if not (foe.side in sides or foe.owner or foe.has("summoned") or foe["counted"]):
        foe["counted"] = 1
        spoils["spoils.foes"] = spoils.get("spoils.foes", 0) + 1
        spoils["spoils.xp"] = spoils.get("spoils.xp", 0) + foe.stats["xp_value"]
        spoils["spoils.money"] = spoils.get("spoils.money", 0) + table.rules[FOES_TREASURE](foe)


def _take_spoils(table: Table) -> tuple[int, ...]:
    return tuple(table.world.tally.pop(f"spoils.{what}", 0) for what in ("foes", "xp", "money"))


@rule.on(LEAVING)
def carried_off(table: Table, who: Creature) -> None:
    if table.world.fight and who.id in table.world.fight.members and who.has("down"):
        _count(table, who)


@rule.on(FIGHT_END)
def offer(table: Table, fight: Fight) -> None:
    fighters = [table.world.creatures[key] for key in fight.members]
    for who in fighters:
        if who.has("down"):
            _count(table, who)
    (foes, xp, carried), party = _take_spoils(table), _party(fighters)
    if not (foes and party):
        return
    share, money = xp // len(party), carried + table.rules[TREASURE](table, party)
    for who in party:
        who[_OFFERED] += share
    table.world.tally[_OFFERED] = table.world.tally.get(_OFFERED, 0) + money
    text = f"For {counted(foes, 'foe')} defeated: {xp:,} XP, which is {share:,} for "
    text += party[0].name if len(party) == 1 else f"each of {listed(who.name for who in party)}"
    text += f", and treasure worth {money:,} {table.rules[COIN]}" if money else ""
    table.tell(f"{text}. The GM may award that, or decline it.", secret=True)
    table.report("offer", {"xp": xp, "each": share, "gold": money})


@rule.command("award", group="Time", example='award ayla --point hero --for "holding the bridge"', holds_turn=False)
class Award(Command, frozen=True):
    """Give XP, money or points to those named, or else to every PC. Alone, it hands out what fights have offered."""

    creatures: Anyone = ()
    xp: Annotated[int, Word("XP for each of them.")] = 0
    split: Annotated[bool, Word("Share the XP among them.")] = False
    defeated: Annotated[Several, Word("Share the XP for a foe that fled or gave up.", names="creature")] = ()
    gold: Annotated[int, Word("Money for the party's purse.")] = 0
    point: Annotated[tuple[str, ...], Word("A point for each of them, or several: hero, luck=2.", names="point")] = ()
    reason: Reason = ""
    decline: Annotated[bool, Word("Let go what fights have offered.")] = False

    def perform(self, table: Table) -> None:
        not_negative(self.xp, self.gold)
        stated = self.xp or self.gold or self.point or self.defeated
        if self.decline or not stated:
            if stated or self.creatures:
                raise Refusal(
                    "A fight's offer is taken or declined whole.",
                    "For anything else, give {--xp}, {--gold}, {--point} or {--defeated}.",
                )
            self._settle_offer(table)
            return
        everyone, why = list(table.world.creatures.values()), because(self.reason)
        chosen = named(table, self.creatures, lambda who: not who.has("dead")) or _party(everyone)
        if self.xp or self.defeated:
            self._give_xp(table, chosen, why)
        if self.point and not chosen:
            raise Refusal("There is no PC to give points to.")
        for who in chosen:
            for typed in self.point:
                _give_points(table, who, typed, why)
        if self.gold:
            transact(table, self.gold, why)

    def _give_xp(self, table: Table, chosen: list[Creature], why: str) -> None:
        party, shared = [who for who in chosen if who.pc], self.xp if self.split else 0
        if not party:
            raise Refusal("Only PCs earn XP, and there is none among those.")
        for foe in named(table, self.defeated, lambda who: not (who["counted"] or who.hidden or who.waiting)):
            if foe["counted"] or foe.pc or foe.owner or not foe.stats["xp_value"]:
                raise Refusal(f"{foe.name} {'has been counted already' if foe['counted'] else 'is worth no XP'}.")
            foe["counted"] = 1
            shared += foe.stats["xp_value"]
        for who in party:
            earn(table, who, shared // len(party) + (0 if self.split else self.xp), why)

    def _settle_offer(self, table: Table) -> None:
        owed = [(who, xp) for who in table.world.creatures.values() if (xp := who.tally.pop(_OFFERED, 0))]
        money = table.world.tally.pop(_OFFERED, 0)
        if not (owed or money):
            raise Refusal("No fight has left anything to award.", "Give {--xp}, {--gold}, {--point} or {--defeated}.")
        if self.decline:
            table.tell("The offered XP and treasure are let go.", secret=True)
            return
        for who, xp in owed:
            earn(table, who, xp, because(self.reason))
        if money:
            transact(table, money, because(self.reason))


def _give_points(table: Table, who: Creature, typed: str, why: str) -> None:
    pools = {each.key[7:]: each for each in figures(who) if each.key.startswith("points.") and each.pool}
    match = _POINT.fullmatch(typed.strip())
    if not pools:
        raise Refusal(f"These rules give {who.name} no points.")
    if not match:
        raise Refusal(f"'{typed}' is no award. Write one as hero, or as luck=2.")
    if who.owner:
        table.forbid(f"{who.name} is a companion, and has no points", rule.name)
    name, count = pick(match[1], pools, "point called"), int(match[2] or 1)
    figure = pools[name]
    who[figure.pool] += count if figure.maximum is None else min(count, figure.maximum - figure.value)
    review(table, who)
    points = counted(who[figure.pool] - figure.value, f"{name.replace('_', ' ')} point")
    table.tell(f"{who.name} gains {points}{why}, and has {who[figure.pool]}.", who, secret=who.player is None)
