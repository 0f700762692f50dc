"""A natural 1 provokes an attack of opportunity. The attacker then makes a DC 15 Reflex save or rolls on the chart.

The chart runs from -1 on the next round's attacks, through dropped weapons and lost actions, to an automatic critical
for the opponent.
"""

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.commands import Task
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import Effect, Modifier
from tablelaw.engine.parts import Book
from tablelaw.engine.rolls import attempt
from tablelaw.engine.rule import Rule
from tablelaw.engine.ruleset import Ruleset
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.harm import Harm, inflict
from tablelaw.rules.core.own_entries import among, check_parts
from tablelaw.rules.core.steps import TURN_START
from tablelaw.rules.d20.attack.blow import MISS, Blow, automatic_critical
from tablelaw.rules.d20.attack.opportunity import provoke
from tablelaw.rules.d20.attack.weapons import best_melee, drop_weapon, weapons
from tablelaw.rules.d20.checks import saving_throw
from tablelaw.rules.d20.scores import D100, formless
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
        reached = row.upto
    if reached < 100:
        raise Refusal(f"The chart ends at {reached}, and needs a row up to 100.")


@rule.on(MISS)
def fumble(table: Table, blow: Blow) -> None:
    if blow.die == 1:
        weapon = blow.weapon
        table.tell(f"{blow.who.name} fumbles.", blow.who)
        if not weapon.ranged and not blow.opportunity:
            provoke(table, blow.who, [blow.target.id] if blow.target is not blow.who else [])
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
            table.tell(f"The fumble chart: {table.shown()}. {row.text.replace('{name}', who.name)}", who)
        if row.critical and opponent and weapon:
            automatic_critical(table, opponent, who, weapon, not formless(who.stats))
        for each in weapons(who.stats) if row.drop else ():
            if each.name == self.weapon:
                drop_weapon(table, who, each)
        _suffer(table, who, row)


def _row(chart: tuple[Mishap, ...], result: int) -> Mishap:
    return next((row for row in chart if result <= row.upto), chart[-1])


def _suffer(table: Table, who: Creature, row: Mishap) -> None:
    if row.condition or row.modifiers or row.flags:
        ends = table.world.through_next_turn(who, max(1, int(table.roll(parse(row.rounds), "rounds", who))))
        if row.condition:
            afflict(table, who, Effect(row.condition, ends=ends))
        if row.modifiers or row.flags:
            modifiers = tuple(map(table.rules.modifier, row.modifiers))
            once = "next turn" if row.delayed and table.world.fight else ""
            who.add(Effect("fumbled", rule.name, modifiers, row.flags, ends, once))
    if row.next_attack:
        who.add(Effect("off balance", rule.name, (Modifier("attack", row.next_attack),), once="attack"))
    if row.damage or row.wounds:
        amount = table.roll(parse(row.damage), "damage", who) if row.damage else 0
        inflict(table, Harm(who, energy={"": amount}, wounds=row.wounds))


@rule.on(TURN_START, when=lambda stats: any(effect.once == "next turn" for effect in stats.effects))
def begin_delayed_mishaps(table: Table, who: Creature) -> None:
    for effect in who.drop(lambda effect: effect.once == "next turn"):
        who.add(replace(effect, once=""))
