"""`loot` moves all that the fallen carry to one creature's pack."""

from tablelaw.engine.commands import Command, Several, Who
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.naming import named
from tablelaw.rules.d20.gear.equipment import check_room, look_over, told
from tablelaw.rules.d20.gear.handing_over import belongings, stow, take
from tablelaw.text import listed

rule = Rule(
    "looting",
    __doc__,
    only_with=["equipment"],
    rulings=["Coins and other treasure come as lines of gear, which are sold by giving them to the GM for a price."],
)


@rule.command("loot", group="Time", example="loot ayla brute")
class Loot(Command, frozen=True):
    """Take all that the fallen carry. With none named, it is every dead foe's."""

    name: Who
    fallen: Several = ()

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        if table.world.fight and who.id in table.world.fight.members:
            table.forbid("Looting takes minutes, so it waits for the end of the fight", rule.name)
        bodies = named(table, self.fallen, lambda each: each.has("down")) or _dead_foes(table, who)
        for body in bodies:
            if body is who:
                raise Refusal(f"{who.name} has those things already.")
            if not body.has("down") and not body.has("helpless"):
                table.forbid(f"{body.name} has not fallen", rule.name)
        laden = [body for body in bodies if belongings(body)]
        if not laden:
            raise Refusal("There is nothing to take.")
        for body in laden:
            _strip(table, who, body)
        look_over(table, who)


def _dead_foes(table: Table, who: Creature) -> list[Creature]:
    world = table.world
    known = [world.creatures.get(key) or world.fallen.unpack(key) for key in {*world.creatures, *world.fallen.names()}]
    dead = [each for each in known if each.has("dead") and each.side != who.side and not (each.hidden or each.player)]
    return [table.find(each.id) for each in sorted(dead, key=lambda each: each.id) if belongings(each)]


def _strip(table: Table, who: Creature, body: Creature) -> None:
    taken = []
    while item := next(iter(belongings(body).values()), None):
        check_room(who)
        item = take(body, item, body[item.pool] if item.place == "potion" else 1)
        if item.number > item.wear or item.place == "pack":
            taken.append(told(who, stow(who, item)))
    if taken:
        table.tell(f"{who.name} takes {listed(taken)} from {body.name}.", who, body)
