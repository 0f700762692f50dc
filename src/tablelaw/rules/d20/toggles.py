"""`use` switches a sheet's toggles on and off. While one is on, its modifiers apply and its rounds run down."""

from collections.abc import Iterator
from functools import partial

from tablelaw.engine import figures
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import Effect
from tablelaw.engine.figures import Figure
from tablelaw.engine.phases import Phase, Section
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats, Sum, flagged
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.costs import pool_of
from tablelaw.rules.abilities.uses import USABLE, Usable, Usables, Use, limits, spend_use
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.steps import ENLIST, SETTLE, TURN_START
from tablelaw.rules.core.time.actions import take_action
from tablelaw.rules.core.time.clock import lapse
from tablelaw.sheets.sheet import Toggle
from tablelaw.text import slug

rule = Rule(
    "toggles",
    __doc__,
    needs=["uses"],
    rulings=[
        "A round is spent on switching it on, and another at the start of each of its owner's turns.",
        "It ends when its rounds run out or its owner falls. Switching it off is no action, and needs no turn.",
        "A toggle that is also among the sheet's daily uses spends one each time that it is switched on.",
    ],
)
rule.declares(stats=["run"], flags=["counts-rounds", "toggled"])
rule.names("ability")(lambda who: who.sheet.toggles)


def rounds_pool(name: str) -> str:
    return pool_of(f"{name} rounds")


def switched_on(who: Creature, name: str) -> list[Effect]:
    return [effect for effect in who.effects if effect.name == name and "toggled" in effect.conditions]


def switch(name: str, toggle: Toggle, table: Table, who: Creature, use: Use, *conditions: str, by: Rule = rule) -> None:
    """Switch it on, or off if it is on. The tally `run.<name>` counts the rounds for which it has been on."""
    if use.targets:
        raise Refusal(f"{who.name}'s {name} takes no targets.")
    if present := switched_on(who, name):
        lapse(table, who, who.drop(present.__contains__))
        return
    if use.off:
        raise Refusal(f"{who.name}'s {name} is not on.")
    take_action(table, who, use.kind(toggle.action))
    if pool_of(name) in limits(who.stats):
        spend_use(table, who, pool_of(name), name)
    if toggle.rounds is not None:
        if who[rounds_pool(name)] < 1:
            table.forbid(f"{who.name} has 0 of {toggle.rounds} rounds of {name} left today", by.name)
        who.lose(rounds_pool(name), 1)
        who[f"run.{slug(name)}"], conditions = 1, (*conditions, "counts-rounds")
    modifiers = tuple(map(table.rules.modifier, toggle.modifiers))
    afflict(table, who, Effect(name, by.name, modifiers, ("toggled", *conditions)))


@rule.on(USABLE)
def offer(table: Table, usables: Usables) -> None:
    for name, toggle in usables.who.sheet.toggles.items():
        counted = pool_of(name) if pool_of(name) in limits(usables.who.stats) else ""
        pool = counted if toggle.rounds is None else counted or rounds_pool(name)
        usables.found[name] = Usable(pool, partial(switch, name, toggle))


@rule.derives("use")
def rounds_a_day(stats: Stats, total: Sum) -> None:
    for name, toggle in stats.sheet.toggles.items():
        if rounds_pool(name) == f"use.{total.detail}":
            total.add(toggle.rounds or 0, "rounds a day")


@rule.on(ENLIST, when=lambda stats: stats.sheet.toggles)
def check_modifiers(table: Table, who: Creature) -> None:
    for name, toggle in who.sheet.toggles.items():
        try:
            for text in toggle.modifiers:
                table.rules.modifier(text)
        except Refusal as refusal:
            raise Refusal(f"In {who.name}'s {name}, {refusal}") from None


@rule.on(TURN_START, order=Phase.FIRST, when=flagged("counts-rounds"))
def run_down(table: Table, who: Creature) -> None:
    for effect in [effect for effect in who.effects if "counts-rounds" in effect.conditions]:
        if who.lose(rounds_pool(effect.name), 1):
            who[f"run.{slug(effect.name)}"] += 1
        else:
            lapse(table, who, who.drop(effect.__eq__))


@rule.on(SETTLE, order=Phase.LAST, when=flagged("toggled"))
def end_with_a_fall(table: Table, who: Creature) -> None:
    if who.has("down"):
        lapse(table, who, who.drop(lambda effect: "toggled" in effect.conditions))


def rounds_left(who: Creature, name: str) -> Figure:
    return figures.pool(who, rounds_pool(name), f"rounds of {name}", key=f"rounds.{slug(name)}")


@rule.shows(Section.STANCES)
def show(who: Creature) -> Iterator[Figure]:
    for name, toggle in who.sheet.toggles.items():
        if toggle.rounds is not None:
            yield rounds_left(who, name)
