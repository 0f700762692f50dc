"""A question that has waited too long takes its default."""

import asyncio
import time

from tablelaw.campaign.play.answers import Answer, asked_of, player_of
from tablelaw.campaign.play.referee import Referee
from tablelaw.errors import Refusal
from tablelaw.web.live.hub import Hub, log

LOOK_SECONDS = 1.0


class Lapse(Answer, frozen=True):
    """It is logged as the answer that it is, so an amendment can give it again."""

    def direct(self, referee: Referee) -> None:
        owed = [player_of(referee.state, each) for each in referee.state.questions() if each.id == self.question]
        referee.tell(f"Time is up for {self.name}, who takes the default: {self.choice}.", secret=not any(owed))
        super().direct(referee)


def _lapse_overdue(hub: Hub, stuck: set[str]) -> None:
    if not hub.ready() or not (minutes := (now := hub.snapshot()).settings.deadline_minutes):
        return
    for question in now.state.questions():
        if time.time() >= question.asked + 60 * minutes and question.id not in stuck:
            try:
                now.campaign.submit(Lapse(asked_of(now.state, question), question.default, question.id))
            except Refusal as refusal:
                stuck.add(question.id)
                log.warning("The question %s cannot take its default: %s", question.id, refusal)


async def keep_deadlines(hub: Hub) -> None:
    stuck: set[str] = set()
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        try:
            await hub.run(_lapse_overdue, hub, stuck)
        except Refusal:
            continue  # the file is away, and the hub says so
        except Exception:  # the next look may go better
            log.exception("Cannot keep the deadline")
