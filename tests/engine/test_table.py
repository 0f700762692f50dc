import pytest

from tablelaw.engine.commands import Task
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import assemble


class Count(Task, frozen=True):
    what: str

    def perform(self, table):
        table.world.tally[self.what] = 1


class Refused(Task, frozen=True):
    def perform(self, table):
        table.then(Count("next"))
        table.afterward(Count("last"))
        raise Refusal("No.")


def test_a_refused_action_leaves_nothing_for_the_next_to_finish():
    table = Table(World(), assemble(Config("pf1")))
    with pytest.raises(Refusal):
        table.perform(Refused())
    table.perform(Count("another"))
    assert table.world.tally == {"another": 1}
