"""A destiny point succeeds on a roll, confirms a critical, deals maximum damage, or pulls off a stunt.

A stunt is such a thing as breaking a wall or leaping a pit. A PC gains 1 at each level. Destiny is weaker against
lieutenants and bosses, and the GM judges every use.
"""

from functools import partial

from tablelaw.engine.orders import Decision
from tablelaw.engine.rolls import BEFORE_ROLL, OFFER, THROWN, Roll
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.rules.cinematic.points.pools import DAMAGE, RULINGS, Points, holds_points
from tablelaw.rules.cinematic.ranks import is_mighty
from tablelaw.rules.core.spending import (
    DAMAGE_ROLLS,
    SPEND,
    Purchase,
    Wares,
    has_readied,
    is_trial,
    readied,
    ready,
    reroll,
    tell_spend,
)
from tablelaw.rules.d20.attack.blow import Blow

rule = Rule(
    "destiny-points",
    __doc__,
    needs=["abilities"],
    rulings=[
        *RULINGS,
        "A lieutenant is an elite.",
        "The GM rules each use `full`, `reduced` or `refuse`, which returns the point, and may leave a standing order "
        "for `destiny-ruling`. The default is `reduced` against an elite or a boss, and otherwise `full`.",
        "Reduced destiny adds a bonus to a d20 roll, takes it off a stabilize roll, or rolls damage twice and keeps "
        "the better.",
        "Maximum damage takes in the blow's extra dice. Nothing more is offered on a roll that destiny has settled.",
    ],
)
rule.declares(stats=["destiny"], flags=["destined blow", "destiny called"])
rule.rolls(reroll=None)
rule.decision(DAMAGE)
rule.names("purchase")(lambda who: ["critical", "damage", "stunt"])
REDUCED_BONUS = rule.setting("reduced_bonus", 10, "What reduced destiny adds to a d20 roll.")
RULING = rule.decision(
    Decision("destiny-ruling", "the GM's say over a destiny point", rulings=("full", "reduced", "refuse"))
)
DESTINY = Points(rule, "destiny", lambda table, who, level: 1, rare=True)
_CALLED = Effect("destiny called", rule.name, quiet=True)
_MAXIMUM = Effect("destined blow", rule.name, quiet=True)


def _judged(table: Table, who: Creature, what: str, default: str) -> str:
    prompt = f"{who.name} calls on destiny {what}. The usual ruling is {default}."
    ruling = table.ruling(who, RULING, prompt, default)
    if ruling == "refuse":
        table.spend(who, "destiny", -1)
        table.tell(f"The GM refuses, and {who.name} keeps the destiny point.", who, secret=who.player is None)
    return ruling


def invoke(table: Table, roll: Roll) -> None:
    aiding = roll.kind == "attack" and not isinstance(roll, Blow)  # its `against` is the ally
    foe = None if aiding else roll.against
    mighty = foe.sheet.rank if foe and is_mighty(foe.stats) else ""
    what = f"for the {roll.kind} roll" + (f" against {f'the {mighty} ' if mighty else ''}{foe.name}" if foe else "")
    ruling = _judged(table, roll.who, what, "reduced" if mighty else "full")
    if ruling == "refuse":
        return
    if ruling == "full" and roll.kind in DAMAGE_ROLLS:
        roll.die, roll.fixed = roll.dice.maximum, True
        if roll.kind == "damage":
            roll.who.add(_MAXIMUM)
        if table.listening:
            tell_spend(table, roll, f"spends a destiny point on maximum damage: {roll.total}")
    elif ruling == "full":
        roll.sure = True
        if table.listening:
            tell_spend(table, roll, "spends a destiny point, and succeeds")
    elif roll.kind in DAMAGE_ROLLS:
        reroll(table, roll, "spends a destiny point, reduced to a second roll")
    else:
        bonus = -table.rules[REDUCED_BONUS] if roll.low else table.rules[REDUCED_BONUS]
        roll.add(bonus, "destiny")
        if table.listening:
            tell_spend(table, roll, f"spends a destiny point, reduced to {bonus:+}, making {roll.total}")


_SUCCEED = DESTINY.option("succeed, if the GM allows", invoke)
_HURT = DESTINY.option("maximum damage, if the GM allows", invoke)


@rule.on(BEFORE_ROLL, order=Phase.LAST, when=has_readied)
def take_readied(table: Table, roll: Roll) -> None:
    if roll.fixed or roll.sure is not None:
        return
    if roll.kind in DAMAGE_ROLLS:
        found = readied(table, roll, "destiny-damage")
    else:
        found = roll.kind == "confirm" and readied(table, roll, "destiny-critical")
        found = found or (is_trial(roll) and readied(table, roll, "destiny"))
    if found:
        roll.who.add(_CALLED)


@rule.on(THROWN, when=flagged(_CALLED.name))
def fulfil(table: Table, roll: Roll) -> None:
    """A readied point is judged once the die is down, as any other is."""
    roll.who.remove(_CALLED.name)
    roll.spent += ("destiny",)
    invoke(table, roll)


@rule.on(OFFER, order=Phase.LAST, when=holds_points)
def offer(table: Table, roll: Roll) -> None:
    if is_trial(roll):
        DESTINY.offer(table, roll, _SUCCEED)
    elif roll.kind in DAMAGE_ROLLS and table.order(roll.who, DAMAGE).rule == "ask":
        DESTINY.offer(table, roll, _HURT)


@rule.on(BEFORE_ROLL, order=Phase.EARLY, when=flagged(_MAXIMUM.name))
def maximize_extra_dice(table: Table, roll: Roll) -> None:
    if roll.kind == "extra":
        roll.die, roll.fixed = roll.dice.maximum, True
    else:
        roll.who.remove(_MAXIMUM.name)


def stunt(table: Table, who: Creature) -> None:
    ruling = _judged(table, who, "for a stunt", "full")
    if ruling != "refuse":
        table.tell(f"{who.name} pulls off the stunt{', in part' if ruling == 'reduced' else ''}.", who)


@rule.on(SPEND, when=holds_points)
def sell(table: Table, wares: Wares) -> None:
    destiny = partial(Purchase, "destiny")
    wares.purchases.append(destiny("", "to succeed on the next roll", ready("destiny")))
    wares.purchases.append(destiny("critical", "to confirm the next critical", ready("destiny-critical")))
    wares.purchases.append(destiny("damage", "to make the next damage its maximum", ready("destiny-damage")))
    wares.purchases.append(destiny("stunt", "on a stunt", stunt, open_ended=True))
