"""What a move or an area would come to, as far as a viewer may know. Nothing is rolled or changed.

Each tries the real command on a copy, so it raises the Refusal that the command would.
"""

from typing import Any

from tablelaw.campaign.storage.state import State
from tablelaw.engine.commands import Command
from tablelaw.engine.rehearsal import Rehearsal
from tablelaw.engine.state.creature import Creature
from tablelaw.errors import Refusal
from tablelaw.rules.map.areas import Spread
from tablelaw.rules.map.routes import Route
from tablelaw.rules.map.squares import name_of
from tablelaw.views.projection import Viewer


class _Trial(Rehearsal):
    listening = True

    def __init__(self, state: State, viewer: Viewer) -> None:
        super().__init__(state.world, state.rules)
        self.viewer, self.shown_ahead = viewer, list[object]()

    def find(self, name: str) -> Creature:
        return self.world.find(name, hidden_too=self.viewer is None)

    def require_gm(self, what: str) -> None:
        if self.viewer is not None:
            raise Refusal(f"{what} is for the GM to say.")

    def foresee(self, plan: object) -> None:
        self.shown_ahead.append(plan)


def preview(state: State, command: Command, viewer: Viewer) -> dict[str, Any]:
    """For a `move` or a charge, `path`, `feet` and `provokes`; for what takes a square, `squares` and `caught`."""
    table = _Trial(state, viewer)
    who = table.find(getattr(command, "name", ""))
    if viewer is not None and who.player != viewer:
        raise Refusal(f"{who.name} is not yours to move or aim.")
    command.perform(table)
    view: dict[str, Any] = {}
    for plan in table.shown_ahead:
        if isinstance(plan, Route):
            view |= {"path": [*map(name_of, plan.squares)], "feet": plan.feet}
            view["provokes"] = [each.name for each in plan.provoked]
        elif isinstance(plan, Spread):
            view |= {"squares": [*map(name_of, plan.squares)], "caught": [each.name for each in plan.caught]}
    return view
