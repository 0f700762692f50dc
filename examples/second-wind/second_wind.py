"""Once between rests, a creature can take a standard action to catch its breath, and heals a die plus its level.

It is then heartened: +2 on its next attack.
"""

from collections.abc import Iterator

from tablelaw.plugin import (
    REST,
    Command,
    Creature,
    Effect,
    Figure,
    Healing,
    Modifier,
    Resting,
    Rule,
    Table,
    Who,
    afflict,
    cure,
    parse,
    take_action,
    veil,
)

rule = Rule("second-wind", __doc__, needs=["hit-points"], rulings=["Only a night's rest brings it back."])
DIE = rule.setting("die", "1d8", "What a second wind heals, besides the level.", check=parse)
rule.rolls(wind=None)  # so that `--dice wind=5` can enter it
HEARTENED = Effect("heartened", rule.name, (Modifier("attack", 2, "morale"),), once="attack")


@rule.command("breathe", group="Fight", example="breathe ayla", for_players=True)
class Breathe(Command, frozen=True):
    """Take a second wind."""

    name: Who

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        if who["second-wind.taken"]:
            table.forbid(f"{who.name} has had a second wind since resting", rule.name)
        take_action(table, who, "standard")
        who["second-wind.taken"] = 1
        amount = table.roll(parse(table.rules[DIE]).plus(who.stats["level"]), "wind", who)
        if table.listening:
            table.tell(f"{who.name} takes a second wind{veil(who, f': {table.shown()}')}.", who)
        cure(table, Healing(who, amount))
        afflict(table, who, HEARTENED)


@rule.on(REST)
def recover(table: Table, rest: Resting) -> None:
    if rest.nights:
        rest.who["second-wind.taken"] = 0


@rule.shows()
def show(who: Creature) -> Iterator[Figure]:
    yield Figure("second_wind", "second wind", 1 - who["second-wind.taken"])
