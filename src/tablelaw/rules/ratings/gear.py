"""The part of the rule `boost` that is about potions and worn equipment."""

from collections.abc import Iterator
from typing import Annotated

from tablelaw.engine import figures
from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.ratings.boost import Span, grant, lasting, rule, tell_gains, withdraw
from tablelaw.rules.ratings.character_points import by_slug
from tablelaw.rules.ratings.sides import act
from tablelaw.text import pick, slug

_DRINKS = {"potion", "draught", "elixir", "tonic"}


@derived
def doses(stats: Stats) -> dict[str, int]:
    stated = by_slug(stats.sheet.potions)
    names = [name for name in stats.sheet.boosts if slug(name) in stated or _DRINKS & set(slug(name).split("-"))]
    return {name: stated.get(slug(name), 1) for name in names}


@derived
def equipment(stats: Stats) -> dict[str, bool]:
    """Each piece, and whether it is worn."""
    return {name: f"{name} off" not in stats.flags for name in stats.sheet.boosts if name not in doses(stats)}


rule.declares(flags=["* off"])
rule.names("potion")(lambda who: doses(who.stats))
rule.names("equipment")(lambda who: equipment(who.stats))


@rule.derives("cp")
def while_worn(stats: Stats, total: Sum) -> None:
    for name, worn in equipment(stats).items():
        total.add(worn * by_slug(stats.sheet.boosts[name]).get(total.detail, 0), name)


@rule.derives("dose")
def carried(stats: Stats, total: Sum) -> None:
    total.add(by_slug(doses(stats)).get(total.detail, 0), "on the sheet")


@rule.command("drink", group="Fight", example='drink brann "ox draught"', for_players=True)
class Drink(Command, frozen=True):
    """Drink a potion from the sheet, or give it to someone else."""

    name: Who
    potion: Annotated[str, Word(names="potion")]
    to: Annotated[str, Word("Who drinks it.", names="creature")] = ""
    span: Span = ""

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        drinker = table.find(self.to) if self.to else who
        potion = pick(self.potion, doses(who.stats), f"potion of {who.name}'s called")
        if not who.lose(f"dose.{slug(potion)}", 1):
            table.forbid(f"{who.name} has no {potion} left", rule.name)
        act(table, who)
        verb = "drinks" if drinker is who else f"gives {drinker.name}"
        table.tell(f"{who.name} {verb} {veil(who, f'the {potion}', 'a potion')}.", who, drinker)
        withdraw(drinker, slug(potion))
        ends = lasting(table, drinker, self.span)
        grant(table, drinker, slug(potion), potion, by_slug(who.sheet.boosts[potion]), ends)


@rule.command("wear", group="Fight", example='wear brann "powered armor" --off', for_players=True)
class Wear(Command, frozen=True):
    """Put on equipment that boosts, or take it off."""

    name: Who
    item: Annotated[str, Word(names="equipment")]
    off: Annotated[bool, Word("Take it off.")] = False

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        item = pick(self.item, equipment(who.stats), f"equipment of {who.name}'s called")
        if equipment(who.stats)[item] != self.off:
            raise Refusal(f"{who.name} is {'not' if self.off else 'already'} wearing the {item}.")
        act(table, who)
        before = {rating: who.stats[f"rating.{rating}"] for rating in by_slug(who.sheet.boosts[item])}
        if self.off:
            who.add(Effect(f"{item} off", quiet=True))
        else:
            who.remove(f"{item} off")
        table.tell(f"{who.name} {'takes off' if self.off else 'puts on'} the {item}.", who)
        tell_gains(table, who, before)


@rule.shows(Section.ATTACKS)
def show(who: Creature) -> Iterator[Figure]:
    for name in doses(who.stats):
        gives = ", ".join(f"+{cp} CP {rating}" for rating, cp in who.sheet.boosts[name].items())
        yield figures.pool(who, f"dose.{slug(name)}", name, key=f"potions.{slug(name)}", maximum=None, why=gives)
    if pieces := equipment(who.stats):
        yield Figure("equipment", "equipment", [name + " (off)" * (not worn) for name, worn in pieces.items()])
