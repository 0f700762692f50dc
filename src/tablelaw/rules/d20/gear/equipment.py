"""Items pass from hand to hand, and their wear and their charges go with them.

Armor counts once it is put on, and a weapon is wielded with its new owner's bonuses.
"""

from collections.abc import Iterator
from typing import Annotated

from tablelaw.engine.commands import Command, Who, WhoOrGm, Word
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.core.time.actions import take_action
from tablelaw.rules.d20.advancement.purse import not_negative, transact
from tablelaw.rules.d20.attack.weapons import SHOOTING, weapons
from tablelaw.rules.d20.gear.handing_over import (
    PLACES,
    Item,
    belongings,
    described,
    draw,
    find_item,
    put_on,
    stow,
    take,
)
from tablelaw.rules.d20.gear.outfitting import outfitter
from tablelaw.rules.d20.gear.wearables import whole_piece
from tablelaw.rules.d20.gear.wearing import take_off, wear, wearing
from tablelaw.text import counted, one_line, slug

rule = Rule(
    "equipment",
    __doc__,
    only_with=["attacks", "purse"],
    rulings=[
        "In a fight, handing over or equipping an item is a move action, and armor cannot be put on or taken off.",
        "Two wands of the same spell pool their charges.",
        "The GM repairs items, at whatever price the GM names.",
    ],
)
rule.declares(stats=["pack", "stowed"])
rule.names("item")(belongings)
MAX_ITEM_NAME = 200
MAX_GEAR = 500
Named = Annotated[str, Word(names="item")]


def _no_time_for_armor(table: Table, who: Creature) -> None:
    if table.world.fight and who.id in table.world.fight.members:
        table.forbid("Armor takes minutes to put on or take off", rule.name)


def _handle(table: Table, who: Creature, item: Item) -> None:
    """Count the action. Whatever is taken from the fallen costs them none."""
    table.require_free(who)
    fight = table.world.fight
    if who.has("down"):
        table.require_gm(f"What becomes of {who.name}'s things")
    elif fight and who.id in fight.members:
        if item.place == "armor":
            _no_time_for_armor(table, who)
        take_action(table, who, "move")


def check_room(who: Creature) -> None:
    if len(who.sheet.gear) >= MAX_GEAR:
        raise Refusal(f"{who.name} carries {MAX_GEAR} items, which is the limit.")


def look_over(table: Table, who: Creature) -> None:
    before = who.stats.conditions
    outfitter(who).mark_damage(table, who)
    settle(table, who, before)


def is_worn(who: Creature, item: Item) -> bool:
    return item.place == "pack" and any(piece.line == item.name for piece in wearing(who.stats))


def _take_in_hand(who: Creature, name: str) -> None:
    """Each line has its own first weapon, so this says which line an attack begins with."""
    named = [each for each in weapons(who.stats) if name.lower().partition(" (")[0] == each.name.lower()]
    if named and all(each.ranged for each in named):
        who.tally[SHOOTING] = 1
    elif named:
        who.tally.pop(SHOOTING, None)


def _equip(table: Table, who: Creature, item: Item) -> None:
    if outfitter(who).place_of(item.name) == "armor" and item.place == "pack":
        _no_time_for_armor(table, who)
    if item.place == "weapon":
        if who.has(f"dropped {item.name.lower()}"):
            raise Refusal(f"{who.name} has dropped the {item.name}, and must `move --pick-up` first.")
        draw(who, item.name)
    elif item.place != "pack":
        raise Refusal(f"{who.name}'s {item.title} is ready for use already.")
    elif is_worn(who, item):
        raise Refusal(f"{who.name} is wearing the {item.name} already.")
    elif table.rules.has("worn-items") and (piece := whole_piece(table.rules, item.name)):
        for line in wear(who, piece):
            table.tell(f"{who.name} takes off the {line}.", who)
    elif not put_on(who, item):
        raise Refusal(
            f"'{item.name}' is no armor, shield or weapon, nor a worn item that these rules know. "
            f"{outfitter(who).hint} A rules file adds an item under [wearables]."
        )
    _take_in_hand(who, item.name)
    table.tell(f"{who.name} equips the {item.name}.", who)
    look_over(table, who)


def told(who: Creature, item: Item) -> str:
    if item.place == "wand":
        return f"the {item.title}" + veil(who, f" ({counted(item.number - item.wear, 'charge')})")
    if item.place == "potion":
        return f"{counted(item.number, 'dose' if item.title == item.name else 'potion')} of {item.name}"
    return f"the {item.name}"


@rule.command("give", group="Time", example='give ayla pim "heavy steel shield" --equip', for_players=True)
class Give(Command, frozen=True):
    """Hand an item over. From `gm` it is a new one, and to `gm` it is sold or lost.

    Write a new one as "+1 chain shirt", "spear (1d8/x3)", "wand of fireball (20 charges)" or "potion of haste".
    """

    name: WhoOrGm
    receiver: WhoOrGm
    item: Named
    count: Annotated[int, Word("How many potions.")] = 1
    equip: Annotated[bool, Word("The receiver wears or wields it at once.")] = False
    price: Annotated[int, Word("What the purse pays to `gm` for it, or gets from `gm`.")] = 0

    def perform(self, table: Table) -> None:
        giver, receiver = (None if slug(name) == "gm" else table.find(name) for name in (self.name, self.receiver))
        not_negative(self.price)
        if giver is receiver:
            raise Refusal("An item is given by one to another.")
        if self.price:
            table.require_gm("A price")
            if giver and receiver:
                raise Refusal("A price is paid to `gm`, or by `gm`.")
        item = self._taken(table, giver) if giver else self._new()
        if giver and receiver:
            seen = receiver if receiver.player else giver
            table.tell(f"{receiver.name} gets {told(seen, item)} from {giver.name}.", giver, receiver)
        elif who := giver or receiver:
            table.tell(f"{who.name} {'parts with' if giver else 'gets'} {told(who, item)}.", who)
        if giver:
            for line in outfitter(giver).supply_of(giver, item.name):
                supply = take(giver, Item("pack", line))
                if receiver:
                    stow(receiver, supply)
            look_over(table, giver)
        if self.price:
            transact(table, self.price if giver else -self.price, "")
        if receiver:
            self._receive(table, receiver, item)

    def _check_count(self, item: Item) -> None:
        if self.count < 1 or (self.count > 1 and item.place != "potion"):
            raise Refusal("--count is for potions, and is 1 or more.")

    def _taken(self, table: Table, giver: Creature) -> Item:
        item = find_item(giver, self.item)
        self._check_count(item)
        _handle(table, giver, item)
        return take(giver, item, self.count)

    def _new(self) -> Item:
        item = described(one_line(self.item))
        if not slug(item.name) or len(item.name) > MAX_ITEM_NAME:
            raise Refusal(f"An item's name has 1 to {MAX_ITEM_NAME} characters.")
        self._check_count(item)
        return item._replace(number=item.number * self.count)

    def _receive(self, table: Table, who: Creature, item: Item) -> None:
        check_room(who)
        item = stow(who, item)
        look_over(table, who)
        if self.equip and item.place == "pack":
            table.require_gm(f"What {who.name} wears or wields, on being given it,")
            table.require_free(who)
            _equip(table, who, item)


@rule.command("equip", group="Time", example="equip pim breastplate", for_players=True)
class Equip(Command, frozen=True):
    """Put on armor, a shield or a magic item, or make a weapon the one that `attack` uses."""

    name: Who
    item: Named
    off: Annotated[bool, Word("Take it off.")] = False

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        item = find_item(who, self.item, packed_first=not self.off)
        if self.off and item.place not in PLACES and not is_worn(who, item):
            raise Refusal(f"{who.name} is not wearing the {item.title}.")
        _handle(table, who, item)
        if self.off:
            if item.place in PLACES:
                stow(who, take(who, item))
            else:
                take_off(who, item.name)
            table.tell(f"{who.name} takes off the {item.name}.", who)
            look_over(table, who)
        else:
            _equip(table, who, item)


@rule.command("repair", group="Time", example="repair ayla armor --price 40")
class Repair(Command, frozen=True):
    """Mend an item, or all that a creature has."""

    name: Who
    item: Annotated[str, Word(names="item", positional=True)] = ""
    hp: Annotated[int | None, Word("How many item HP come back to each; otherwise all.")] = None
    price: Annotated[int, Word("What the purse pays for it.")] = 0

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        not_negative(self.hp or 0, self.price)
        chosen = [find_item(who, self.item)] if self.item else belongings(who).values()
        damaged = {item: lost for item in chosen if (lost := -who.tally.get(item.hp_pool, 0)) > 0}
        if not damaged:
            raise Refusal(f"{who.name} has {'no such damage' if self.item else 'nothing'} to repair.")
        for item, lost in damaged.items():
            mended = who.regain(item.hp_pool, lost if self.hp is None else self.hp)
            rest = f"{lost - mended} short of whole" if mended < lost else "whole again"
            table.tell(f"{who.name}'s {item.title} is repaired{veil(who, f' by {mended} HP, and is {rest}')}.", who)
        look_over(table, who)
        if self.price:
            transact(table, -self.price, " for repairs")


@rule.shows(Section.ARMOR)
def show(who: Creature) -> Iterator[Figure]:
    for item in (Item("pack", entry) for entry in who.sheet.gear):
        if lost := -who.tally.get(item.pool, 0):
            yield Figure(f"packed_wear.{slug(item.name)}", f"HP lost by the packed {item.name}", lost)
