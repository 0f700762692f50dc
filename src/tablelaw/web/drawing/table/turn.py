"""Whose move it is: who is awaited, who is done, and whether the table waits for the GM."""

from tablelaw.campaign.play.answers import player_of
from tablelaw.campaign.storage.state import State
from tablelaw.rules.core.time.turns import done_with_turn, owed
from tablelaw.views.posts.status import in_order
from tablelaw.views.projection import Viewer, is_open
from tablelaw.web.drawing.rendering import render
from tablelaw.web.live.snapshot import Snapshot


def _held_by_the_gm(state: State) -> list[str]:
    """The PCs whose action waits for a question of the GM's. Its subject, which may be hidden, is not told."""
    party = {who.id: who.name for who in state.world.creatures.values() if who.player is not None and not who.hidden}
    held = [
        key
        for action in state.paused
        for job in action.job.paused()
        if job.tape and job.tape.question and player_of(state, job.tape.question) is None
        for key in (action.actor, job.holds_up, job.tape.question.who)
    ]
    return [name for key, name in party.items() if key in held]


def turn(now: Snapshot, viewer: Viewer) -> str:
    state, seen = now.state, in_order(now.state, viewer)
    waited_for, finished = owed(state.world), done_with_turn(state.world)
    awaited = [who for who in seen if who in waited_for and who.player is not None]
    done = [who for who in seen if who.id in finished and is_open(who, viewer)]
    if viewer is None:
        shared = [who for who in seen if who in waited_for] if done or len(awaited) > 1 else []
        return render("turn", gm=True, awaited=shared, done=done) if shared or done else ""
    asked = any(player_of(state, each) is not None for each in state.questions())
    held = _held_by_the_gm(state)
    # With nobody left to act, a turn that has not ended is the GM's to move on, whatever holds it.
    stalled = state.world.fight is not None and not awaited and not asked
    if not (awaited or done or held or stalled):
        return ""
    mine = [who for who in awaited if who.player == viewer]
    others = [who for who in awaited if who not in mine]
    return render("turn", gm=False, mine=mine, awaited=others, done=done, held=held, stalled=stalled)
