"""The open questions, with a button for each choice."""

from typing import Any

from tablelaw.views.posts.questions import cost_of
from tablelaw.views.projection import Viewer, questions_view
from tablelaw.web.drawing.rendering import render
from tablelaw.web.drawing.table.cards import audience
from tablelaw.web.live.deadline import due_times
from tablelaw.web.live.snapshot import Snapshot


def questions(now: Snapshot, viewer: Viewer) -> str:
    seen = audience(viewer)
    views = now.once(("questions", seen), lambda: questions_view(now.state, now.state.questions(), seen))
    # The GM's own show to a player as no more than a wait for the GM, beside whose turn it is.
    if not (views := [each for each in views if each["id"]]):
        return ""
    due = now.once("due", lambda: due_times(now))
    dice = {each["id"]: _dice_for(now, each) for each in views}
    return render("questions", now=now, viewer=viewer, questions=views, due=due, dice=dice, cost_of=cost_of)


def _dice_for(now: Snapshot, question: dict[str, Any]) -> list[str]:
    """The rolls that its choices may call for."""
    labels = [
        "reroll" if "reroll" in option["says"] else {"aoo": "attack"}.get(option["name"], option["name"])
        for option in question["options"]
    ]
    return [label for label in dict.fromkeys(labels) if label in now.state.rules.labels]
