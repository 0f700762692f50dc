"""Outcomes that any game has: a choice of branch, a word for the table or the GM, and another ability."""

from typing import Annotated

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.abilities import Data, Formula, Outcomes
from tablelaw.engine.narration import veil
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.abilities.language.fields import Amount, Clauses, Do, Number, Text, one_of
from tablelaw.rules.abilities.language.tags import TAGS
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play, rule, spared, tell_the_gm
from tablelaw.rules.abilities.powers import ABILITIES, powers, read_ability
from tablelaw.rules.abilities.scene import Scene, origin_of

rule.rolls(chance=100, chart=None)
rule.fills(TAGS, {"rolled": "what the `roll` around this outcome came to"})
MAX_NESTING = 8


@rule.defines(VERBS, "when")
class When(Outcome, frozen=True):
    when: Clauses
    then: Do = ()
    else_: Do = ()

    def ahead(self, scene: Scene, who: Creature) -> Outcomes:
        return self.then if scene.holds(self.when) else self.else_

    def befall(self, scene: Scene, who: Creature) -> None:
        play(scene, who, self.ahead(scene, who))


@rule.defines(VERBS, "chance")
class Chance(Outcome, frozen=True):
    chance: Number  # in 100
    then: Do = ()
    else_: Do = ()

    def befall(self, scene: Scene, who: Creature) -> None:
        table, chance = scene.table, scene.number(self.chance)
        happens = table.roll(parse("1d100"), "chance", scene.who) <= chance
        if table.listening:
            told = f"A chance of {chance}% for {scene.origin.name}: {table.shown()}"
            table.tell(told, scene.who, who, secret=scene.who.player is None)
        play(scene, who, self.then if happens else self.else_)


@rule.defines(VERBS, "roll")
class RollFor(Outcome, frozen=True):
    """One roll for several outcomes, which know it as `rolled`."""

    roll: Amount
    then: Do = ()
    label: str = "chart"  # for entered dice

    def befall(self, scene: Scene, who: Creature) -> None:
        around = scene.facts
        scene.facts = around | {"rolled": int(scene.table.roll(scene.dice(self.roll), self.label, scene.who))}
        play(scene, who, self.then)
        scene.facts = around


class Row(Data, frozen=True):
    upto: int
    do: Do = ()


@rule.defines(VERBS, "chart")
class Chart(Outcome, frozen=True):
    """A roll past the last row takes that one."""

    chart: Amount
    rows: Annotated[tuple[Row, ...], "rows"]
    label: str = "chart"  # for entered dice

    def befall(self, scene: Scene, who: Creature) -> None:
        table, roller = scene.table, scene.who
        result = table.roll(scene.dice(self.chart), self.label, roller)
        if table.listening:
            table.tell(f"The chart for {scene.origin.name}: {veil(roller, table.shown(), str(result))}", roller, who)
        play(scene, who, next((row for row in self.rows if result <= row.upto), self.rows[-1]).do)


@rule.defines(VERBS, "as")
class As(Outcome, frozen=True):
    """The outcomes of another ability, without its trigger or its cost: the creature's own, or else the book's."""

    as_: Annotated[str, one_of(lambda rules: rules[ABILITIES], "ability")]
    values: dict[str, Formula] = {}

    def befall(self, scene: Scene, who: Creature) -> None:
        table, name = scene.table, scene.text(self.as_)
        ability = powers(scene.who.stats).get(name) or read_ability(table.rules, name, {})
        origin = origin_of(
            table, scene.who, name, ability, {key: scene.text(each) for key, each in self.values.items()}
        )
        inner = replace(scene, origin=replace(origin, depth=scene.origin.depth + 1), target=who, amounts={})
        if inner.origin.depth > MAX_NESTING:
            table.tell(f"{name.capitalize()} leads back to itself, and stops here.", secret=True)
        elif not spared(inner, ability.targets.if_):
            play(inner, who, ability.do)


@rule.defines(VERBS, "tell")
class Tell(Outcome, frozen=True):
    tell: Text

    def befall(self, scene: Scene, who: Creature) -> None:
        if scene.table.listening:
            scene.table.tell(scene.text(self.tell), *dict.fromkeys((scene.who, scene.target, who, scene.source)))


@rule.defines(VERBS, "gm")
class LeaveToTheGm(Outcome, frozen=True):
    gm: Text

    def befall(self, scene: Scene, who: Creature) -> None:
        if scene.table.listening:
            tell_the_gm(scene, scene.text(self.gm))
