"""An ability at work on one target: who is there, and what its words mean at this moment."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from tablelaw.dice import Dice, parse
from tablelaw.engine.abilities import Ability, Formula, Origin, Outcomes
from tablelaw.engine.rolls import Roll
from tablelaw.engine.rulesets.parts import Glossary
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.clauses import hold
from tablelaw.rules.abilities.language.formulas import whole, work_out
from tablelaw.rules.abilities.language.tags import Facts, of_creature
from tablelaw.rules.core.harm import ENERGY, Harm
from tablelaw.text import slug

WHOLE = 2  # halves of the damage
RELATIONS = Glossary[Callable[[Table, Creature, Creature], int]]("how one stands to another")  # as in `target.held`


class Scene(Struct, eq=False):
    table: Table
    who: Creature  # that has the ability, or bears the effect
    target: Creature
    origin: Origin
    effect: Effect | None = None  # whose trigger this is
    facts: Facts = {}
    roll: Roll | None = None  # these two are still open to change
    harm: Harm | None = None
    parent: int = 0  # for the effects that are applied
    link: int = 0
    amounts: dict[str, int] = {}  # rolled once for all the targets
    bolts: int = 1  # that are rolled together
    halves: int = WHOLE
    dealt: int = 0
    # A touch that has hit deals the first damage itself, so that it can be a critical. It gives what was dealt.
    touch: Callable[[Dice, tuple[str, ...]], int] | None = None
    do: Outcomes = ()  # all that the ability has for this target
    resisted: bool | None = None  # once the target's resistance has been tried

    @property
    def source(self) -> Creature:
        """Who caused it; or, if that one has left, the bearer."""
        return self.table.world.creatures.get(self.origin.who, self.who)

    def creature(self, role: str) -> Creature | None:
        creatures = self.table.world.creatures
        if role == "mark":
            return creatures.get(self.effect.against) if self.effect else None
        if role == "opponent":
            return creatures.get(str(self.facts.get("opponent")))
        return {"self": self.who, "target": self.target, "other": self.target, "by": self.source}.get(role)

    def value(self, name: str) -> Formula:
        if name in self.origin.values:
            return self.origin.values[name]
        if name == "dealt":
            return self.dealt or self.facts.get(name, 0)
        if name in self.facts:
            return self.facts[name]
        role, _, word = name.partition(".")
        if role == "count":
            return self.effect.counts.get(word, 0) if self.effect else 0
        if role == "against" and word not in ENERGY and self.target is not self.who:
            return of_creature(self.target, word)
        if name == "name":
            return self.who.name
        if not (other := self.creature(role)):
            return self.facts.get(f"{role}.{slug(word)}") or of_creature(self.who, name)
        if word == "marked":
            return self.effect is not None and self.effect.against == other.id
        if word in ("ally", "foe"):
            return (other.side == self.who.side) == (word == "ally")
        if word == "alike":
            return other.sheet.type == self.who.sheet.type and self.origin.name in other.sheet.powers
        if word in ("self", "source"):
            return other is (self.who if word == "self" else self.source)
        if relation := self.table.rules[RELATIONS].get(word):
            return relation(self.table, self.who, other)
        return of_creature(other, word) if word else other.name

    def holds(self, clauses: Iterable[str]) -> bool:
        return hold(clauses, self.value)

    def text(self, formula: Formula) -> str:
        return work_out(formula, self.value)

    def number(self, formula: Formula) -> int:
        return whole(self.text(formula))

    def dice(self, formula: Formula) -> Dice:
        return parse(self.text(formula) or "0")


def origin_of(table: Table, who: Creature, name: str, ability: Ability, given: Facts | None = None) -> Origin:
    """Work out an ability's values, each of which may use those before it. `given` ones come first, and stand."""
    values = dict(given or {})
    scene = Scene(table, who, who, Origin(who.id, name, values=values))
    formulas = {key: each for key, each in ability.values.items() if key not in values}
    values |= {key: each for key, each in formulas.items() if "{" not in str(each)}
    for key in [key for key in formulas if key not in values]:
        text = scene.text(formulas[key])
        values[key] = int(text) if text.removeprefix("-").isdecimal() else text
    descriptors = tuple(filter(None, map(scene.text, ability.descriptors)))
    return Origin(who.id, name, ability.kind, values, descriptors, scene.text(ability.targets.shape))
