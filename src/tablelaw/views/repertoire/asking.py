"""Asking the rules about one creature, on a copy of the world, so that nothing is rolled or changed."""

from functools import cached_property
from typing import cast

from tablelaw.campaign.storage.state import State
from tablelaw.engine.creature import Creature
from tablelaw.engine.rehearsal import Rehearsal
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

    def _to_taking(self, action: str) -> list[tuple[str, str]]:
        if action not in self._objections:
            table = Lenient(self.state)
            try:
                take_action(table, table.world.creatures.setdefault(self.who.id, self.who.copy()), cast(Kind, action))
            except Refusal as refusal:
                table.forbid(refusal.cause, "")
            self._objections[action] = table.objections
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
