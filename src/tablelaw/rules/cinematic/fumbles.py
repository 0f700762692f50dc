"""A natural 1 provokes an attack of opportunity. The attacker then makes a DC 15 Reflex save or rolls on the chart.

The chart runs from -1 on the next round's attacks, through dropped weapons and lost actions, to an automatic critical
for the opponent.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from tablelaw.dice import parse
from tablelaw.engine.abilities import Origin, Outcomes
from tablelaw.engine.commands import Task
from tablelaw.engine.rolls import attempt
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.checking import Checker, place
from tablelaw.rules.abilities.language.fields import Number
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.harm import Harm, inflict
from tablelaw.rules.core.own_entries import among, check_parts
from tablelaw.rules.d20.attack.blow import MISS, Blow
from tablelaw.rules.d20.attack.opportunity import provoke_target
from tablelaw.rules.d20.attack.weapons import best_melee
from tablelaw.rules.d20.checks import saving_throw
from tablelaw.rules.d20.scores import D100
from tablelaw.toml_text import CONTENT

rule = Rule(
    "fumbles",
    __doc__,
    needs=["attacks", "checks", "conditions"],
    rulings=[
        "Only attack rolls fumble, and not confirmations or parries. A maneuver is an attack roll.",
        "A fumbled attack of opportunity provokes no further one.",
        "The target of a melee attack gets the attack of opportunity. After a ranged attack the GM may give it to "
        "someone, with `provoke`.",
        "'1 round' lasts through the end of the fumbler's next turn. Damage to oneself ignores DR.",
        "Natural weapons cannot be dropped. A result of 100 with no armed opponent in melee reads as 97.",
        "The author left the chart unfinished. A rules file can replace it, or add charts for two-handed, ranged and "
        "natural weapons; this one serves where none is given.",
    ],
)
rule.rolls(fumble=100, rounds=None)
_UNSAID = {"stacks": "add", "silent": True, "rule": rule.name}  # the row's text has told of it


class Mishap(Struct, frozen=True, forbid_unknown_fields=True):
    """One row of a chart."""

    upto: int
    text: str
    condition: str = ""
    modifiers: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    rounds: str = "1"
    delayed: bool = False  # the modifiers begin with the fumbler's next turn, or at once outside a fight
    next_attack: int = 0
    damage: str = ""
    wounds: int = 0
    drop: bool = False
    critical: bool = False
    do: Outcomes = ()  # they befall the fumbler, and `target` is the opponent


CHARTS = Book("fumbles", tuple[Mishap, ...])
rule.fills(CHARTS, CONTENT / "cinematic/fumbles.toml")


@CHARTS.checks
def check_chart(rules: Ruleset, name: str, chart: tuple[Mishap, ...]) -> None:
    among(name, ("one-handed", "two-handed", "light", "unarmed", "natural", "ranged"), "kind of weapon")
    reached = 0
    for row in chart:
        if not reached < row.upto <= 100:
            raise Refusal(f"The rows' `upto` must rise from 1 to 100, and {row.upto} comes after {reached}.")
        if not row.text or row.wounds < 0:
            raise Refusal(f"The row up to {row.upto} needs a line of `text`, and `wounds` of 0 or more.")
        for dice in (row.rounds, row.damage or "0"):
            if parse(dice).minimum < 0:
                raise Refusal(f"'{dice}' can come to less than 0.")
        check_parts(rules, row.modifiers, filter(None, [row.condition]), row.flags)
        with place(f"upto {row.upto}.do"):
            Checker(rules, {}).outcomes(row.do)
        reached = row.upto
    if reached < 100:
        raise Refusal(f"The chart ends at {reached}, and needs a row up to 100.")


@rule.on(MISS)
def fumble(table: Table, blow: Blow) -> None:
    if blow.die == 1:
        weapon = blow.weapon
        table.tell(f"{blow.who.name} fumbles.", blow.who)
        if not (weapon.ranged or blow.opportunity or blow.target is blow.who):
            provoke_target(table, blow.who, blow.target)
        chart = "ranged" if weapon.ranged else weapon.attack.grip
        table.then(Fumble(blow.who.id, "" if weapon.ranged else blow.target.id, weapon.name, chart))


@rule.task("fumble")
class Fumble(Task, frozen=True):
    who: str
    opponent: str  # in melee
    weapon: str
    chart: str

    def holds_up(self) -> str:
        return self.who

    def perform(self, table: Table) -> None:
        who = table.creature(self.who)
        if who.has("down") or attempt(table, saving_throw(table, who, "ref", 15)):
            return
        charts = table.rules[CHARTS]
        chart, result = charts.get(self.chart) or charts["one-handed"], table.roll(D100, "fumble", who)
        opponent = table.world.creatures.get(self.opponent)
        weapon = best_melee(opponent.stats) if opponent and not opponent.has("no-actions") else None
        row = _row(chart, result)
        if row.critical and weapon is None:
            row = _row(chart, 97)
        if table.listening:
            told = row.text.replace("{name}", who.name)
            table.tell(f"The fumble chart: {table.shown()}. {told}", who, kind="news", brief=told)
        origin = Origin(who.id, "the fumble", values={"fumbled": self.weapon})
        # As an effect of the fumbler's own, so that no points are spent on its dice.
        scene = Scene(table, who, opponent or who, origin, Effect("fumble"))
        play(scene, who, outcomes_of(row, in_fight=table.world.fight is not None))


def _row(chart: tuple[Mishap, ...], result: int) -> Mishap:
    return next((row for row in chart if result <= row.upto), chart[-1])


def from_next_turn(modifiers: Sequence[str]) -> dict[str, Any]:
    """The trigger of a mishap that is delayed."""
    begin = {"apply": "fumbled", "modifiers": modifiers, "ends": ["parent"], **_UNSAID}
    return {"on": ["turn-start"], "if": ["count.turns = 0"], "do": [{"count": "turns", "by": 1}, begin]}


def outcomes_of(row: Mishap, in_fight: bool) -> Outcomes:
    span = {"for": "{rolled, min 1}r", "ends": ["next-turn-end"]}
    timed: list[dict[str, Any]] = [{"apply": row.condition, **span}] if row.condition else []
    if row.modifiers or row.flags:
        timed.append({"apply": "fumbled", "modifiers": row.modifiers, "flags": row.flags, **span, **_UNSAID})
        if row.delayed and in_fight:
            timed[-1] |= {"modifiers": (), "triggers": [from_next_turn(row.modifiers)]}
    off_balance = {"apply": "off balance", "modifiers": [f"{row.next_attack:+} attack"], "once": "attack", **_UNSAID}
    outcomes: list[tuple[object, dict[str, Any]]] = [
        (row.critical, {"strike": "best", "critical": True, "if": ["not target.self"]}),
        (row.drop, {"drop": "{fumbled}"}),
        (timed, {"roll": row.rounds, "label": "rounds", "then": timed}),
        (row.next_attack, off_balance),
        (row.damage, {"damage": row.damage}),
        (row.wounds, {"wounds": row.wounds}),
    ]
    return (*(outcome for stated, outcome in outcomes if stated), *row.do)


@rule.defines(VERBS, "wounds")
class Wounds(Outcome, frozen=True):
    """Harm that goes straight to wound points."""

    wounds: Number

    def befall(self, scene: Scene, who: Creature) -> None:
        inflict(scene.table, Harm(who, energy={"": 0}, direct=scene.number(self.wounds)))
