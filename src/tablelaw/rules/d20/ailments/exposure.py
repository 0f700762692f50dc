"""The GM can expose a creature to a poison, a disease or a curse from the book."""

from typing import Annotated, Any

from tablelaw.engine.abilities import Origin
from tablelaw.engine.commands import Command, Whoever, Word
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.checking import Checker
from tablelaw.rules.abilities.language.fields import one_of
from tablelaw.rules.abilities.outcomes import VERBS, Branch, Outcome, play
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.creatures.naming import several
from tablelaw.text import pick

rule = Rule("exposure", __doc__, only_with=["afflictions"])

AFFLICTIONS = Book("afflictions", dict[str, Any], large=True)  # the keys of an `affliction`
rule.fills(AFFLICTIONS, {})
rule.names("affliction")(lambda who: who.stats.rules[AFFLICTIONS])


@AFFLICTIONS.checks
def check_affliction(rules: Ruleset, name: str, entry: dict[str, Any]) -> None:
    if "dc" not in entry:
        raise Refusal("An affliction needs a `dc`.")
    Checker(rules, {}).outcome({"affliction": name, **entry})


@rule.defines(VERBS, "infect")
class Infect(Outcome, frozen=True):
    """An affliction from the book, with no onset. The first save is at the ability's DC."""

    infect: Annotated[str, one_of(lambda rules: rules[AFFLICTIONS], "affliction")]

    def befall(self, scene: Scene, who: Creature) -> None:
        name = scene.text(self.infect)
        usual = scene.table.rules[AFFLICTIONS][name]
        play(scene, who, ({"affliction": name, **usual, "onset": "", "dc": "", "later_dc": usual["dc"]},))


@rule.command("expose", group="Roll", example='expose ayla "black adder venom"', holds_turn=False)
class Expose(Command, frozen=True):
    """Expose a creature, or several, to one dose of a poison, a disease or a curse."""

    name: Whoever
    affliction: Annotated[str, Word(names="affliction")]
    dc: Annotated[int | None, Word("In place of its usual DC.")] = None

    def perform(self, table: Table) -> None:
        book = table.rules[AFFLICTIONS]
        name = pick(self.affliction, book, "affliction")
        stated = {"affliction": name, **book[name]} | ({} if self.dc is None else {"dc": self.dc})
        table.then(*[Branch(Origin(who.id, name), who.id, who.id, (stated,)) for who in several(table, self.name)])
