"""A question that has waited too long takes its default. Only the time in which it could be answered counts."""

import asyncio
import time

import msgspec

from tablelaw.campaign.play.answers import Answer, asked_of, player_of
from tablelaw.campaign.play.referee import Referee
from tablelaw.errors import Refusal
from tablelaw.web.live.hub import Hub, log
from tablelaw.web.live.snapshot import Snapshot

LOOK_SECONDS = 1.0
AWAY_SECONDS = 10  # a longer gap between looks was sleep, or a file that could not be read
NOTE_SECONDS = 60  # how often the file is told that the clocks still run


class Clocks(msgspec.Struct, frozen=True):
    began: dict[str, float] = {}  # by question, and later by however long the server has been away
    running: float = 0  # when they last were known to be


def _clocks(now: Snapshot) -> Clocks:
    with now.store.transaction():
        return now.store.meta("deadlines", Clocks, Clocks())


def due_times(now: Snapshot) -> dict[str, float]:
    minutes = now.settings.deadline_minutes
    return {key: began + 60 * minutes for key, began in _clocks(now).began.items()} if minutes else {}


class Lapse(Answer, frozen=True):
    """It is logged as the answer that it is, so an amendment can give it again."""

    def direct(self, referee: Referee) -> None:
        owed = [player_of(referee.state, each) for each in referee.state.questions() if each.id == self.question]
        referee.tell(f"Time is up for {self.name}, who takes the default: {self.choice}.", secret=not any(owed))
        super().direct(referee)


class Timekeeper:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self._looked: float | None = None
        self._stuck: set[str] = set()

    def look(self) -> None:
        if not self.hub.ready():
            return
        now, moment = self.hub.snapshot(), time.time()
        self._wind(now, moment)
        due = due_times(now)
        for question in now.state.questions():
            if question.id in due and moment >= due[question.id] and question.id not in self._stuck:
                try:
                    now.campaign.submit(Lapse(asked_of(now.state, question), question.default, question.id))
                except Refusal as refusal:
                    self._stuck.add(question.id)
                    log.warning("The question %s cannot take its default: %s", question.id, refusal)

    def _wind(self, now: Snapshot, moment: float) -> None:
        """Start a clock for each new question, and give the others back the time that was lost."""
        clocks = _clocks(now)
        gap = moment - (self._looked or clocks.running)
        away = gap if self._looked is None or gap > AWAY_SECONDS else 0
        timed = now.state.questions() if now.settings.deadline_minutes else []
        began = {each.id: clocks.began[each.id] + away if each.id in clocks.began else moment for each in timed}
        if began != clocks.began or (began and moment - clocks.running > NOTE_SECONDS):
            with now.store.transaction(write=True):
                now.store.set_meta(deadlines=Clocks(began, moment))
        self._looked = moment


async def keep_deadlines(hub: Hub) -> None:
    timekeeper = Timekeeper(hub)
    while True:
        try:
            await hub.run(timekeeper.look)
        except Refusal:
            pass  # the file is away, and the hub says so
        except Exception:  # the next look may go better
            log.exception("Cannot keep the deadline")
        await asyncio.sleep(LOOK_SECONDS)
