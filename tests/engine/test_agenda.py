"""One order of tasks, whichever table runs them."""

import pytest

from tablelaw.analysis.exact.stages import Stage, WatchedTable
from tablelaw.analysis.tactics.unattended import Unattended
from tablelaw.engine.agenda import Together, work_through
from tablelaw.engine.commands import Command
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Void
from tablelaw.testing import installed

rule = Rule("errands", "Each errand sends others.")
RAN = []
SENDS = {"a": ["bc", "d"], "b": ["e", "v"], "e": ["fg"], "v": ["x"], "y": ["h"]}
PUTS_OFF = {"b": "y", "d": "z"}


@rule.command("errand", group="Fight", example="errand a")
class Errand(Command, frozen=True):
    """Run an errand."""

    letter: str

    def perform(self, table):
        RAN.append(self.letter)
        for letters in SENDS.get(self.letter, ()):
            table.then(*map(Errand, letters))
        if self.letter == "v":
            raise Void
        if self.letter in PUTS_OFF:
            table.afterward(Errand(PUTS_OFF[self.letter]))


class Blind:
    def facts(self, table):
        return set()

    def decided(self, rolls):
        return False


def live(campaign):
    campaign.submit(Errand("a"))


def unattended(campaign):
    state = campaign.state()
    Unattended(state.world, state.rules, "pass").perform(Errand("a"))


def exact(campaign):
    state = campaign.state()
    stage = Stage(state.world, (Errand("a"),))
    while stage.agenda:
        ran = len(RAN)
        stage = WatchedTable(state, state.world, "pass", None).step(stage, Blind())
        assert len(RAN) == ran + 1


@pytest.mark.parametrize("run", [live, unattended, exact])
def test_every_table_keeps_the_same_order(new_game, run):
    RAN.clear()
    with installed(rule):
        game = new_game("pf1")
        game.run("rules on errands")
        run(game._campaign)
    assert "".join(RAN) == "abefgvcdyhz"


def test_a_task_that_waits_holds_up_what_comes_after_but_not_its_fellows():
    ran, last = [], ["end"]

    def attempt(task):
        return None if task == "asks" else ran.append(task) or ()

    left = work_through((Together((("asks", "its sequel"), ("fellow",))), "after"), last, attempt)
    assert (ran, left, last) == (["fellow"], ("asks", "its sequel", "after"), ["end"])
