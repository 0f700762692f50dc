"""Asking the rules about one creature, on a copy of the world, so that nothing is rolled or changed."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import cast

from tablelaw.campaign.storage.state import State
from tablelaw.engine.rehearsal import Rehearsal
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.actions import Kind, take_action
from tablelaw.views.projection import Viewer, visible

_OF_THE_TURN = "turns"


class Lenient(Rehearsal):
    """It notes what the rules forbid, and carries on."""

    def __init__(self, state: State) -> None:
        super().__init__(state.world, state.rules)
        self.objections: list[tuple[str, str]] = []  # each reason, and its rule

    def forbid(self, reason: str, rule: str) -> None:
        self.objections.append((reason, rule))


class Asking:
    """`who` is the copy. Of other creatures, only `others` may be looked at."""

    def __init__(self, state: State, who: Creature, viewer: Viewer) -> None:
        self.state, self.rules, self.gm = state, state.rules, viewer is None
        self.table = Lenient(state)
        self.who = self.table.world.creatures.setdefault(who.id, who.copy())
        self.others = [each for each in visible(state, viewer) if each.id != who.id]
        self._objections: dict[str, list[tuple[str, str]]] = {}

    def _tried(self, attempt: Callable[[Table, Creature], None]) -> list[tuple[str, str]]:
        table = Lenient(self.state)
        try:
            attempt(table, table.world.creatures.setdefault(self.who.id, self.who.copy()))
        except Refusal as refusal:
            table.forbid(refusal.cause, "")
        return table.objections

    def objection_to(self, attempt: Callable[[Table, Creature], None]) -> str:
        return next((reason for reason, _ in self._tried(attempt)), "")

    def _to_taking(self, action: str) -> list[tuple[str, str]]:
        if action not in self._objections:
            self._objections[action] = self._tried(partial(take_action, kind=cast(Kind, action)))
        return self._objections[action]

    @cached_property
    def held_up(self) -> str:
        """Why it can take no action at all, such as that it is another's turn."""
        objections = sorted(self._to_taking("free"), key=lambda each: each[1] == _OF_THE_TURN)
        return objections[0][0] if objections else ""

    def lacks(self, action: str) -> str:
        """Why its turn has no room for this action. What holds up every action is said once, in `held_up`."""
        if action in ("", "none", "immediate") or self.held_up:
            return ""
        return next((reason for reason, _ in self._to_taking(action)), "")
