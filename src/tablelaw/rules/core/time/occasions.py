"""The GM says when a new scene or a new game session begins, and what lasts or is counted by one starts afresh.

Neither takes any game time.
"""

from typing import NamedTuple

from tablelaw.engine.commands import Command
from tablelaw.engine.rulesets.parts import Step
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import SETTLE
from tablelaw.rules.core.story.news import changes_told
from tablelaw.rules.core.time.turns import FightEnd

rule = Rule(
    "occasions",
    __doc__,
    rulings=["A session can begin in the middle of a scene or a fight, and ends neither. A new scene ends a fight."],
)


class Occasion(NamedTuple):
    who: Creature
    name: str  # "scene", "session", or another rule's, such as "recuperate"


OCCASION = Step[Occasion]("occasion")  # hooks change things quietly, and the changed pools are told


def _mark(table: Table, who: Creature, name: str) -> None:
    with changes_told(table, who):
        OCCASION.run(table, who, Occasion(who, name))
        SETTLE.run(table, who, who)


def _begin(table: Table, name: str) -> None:
    table.require_free()
    table.headline(f"A new {name} begins.")
    for who in table.world.creatures.values():
        if not who.has("dead"):
            _mark(table, who, name)


@rule.command("scene", group="Time", example="scene")
class Scene(Command, frozen=True):
    """Begin a new scene. What lasts for a scene ends, and what is counted by the scene comes back."""

    def perform(self, table: Table) -> None:
        if table.world.fight:
            FightEnd().perform(table)
        _begin(table, "scene")


@rule.command("session", group="Time", example="session")
class Session(Command, frozen=True):
    """Begin a new game session. What is counted by the session starts afresh."""

    def perform(self, table: Table) -> None:
        _begin(table, "session")
