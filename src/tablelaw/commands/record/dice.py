from typing import Any

from tablelaw.campaign.chapters import Pledge, end_chapter, mix_words, pledge
from tablelaw.commands.fields import AsPlayer
from tablelaw.commands.request import Query, Request, Result
from tablelaw.commands.session import Session
from tablelaw.views.luck import luck_line, luck_view


class Luck(Result):
    pledge: Pledge
    players: list[dict[str, Any]]

    def data(self) -> dict[str, Any]:
        return self.pledge._asdict() | {"players": self.players}

    def text(self) -> str:
        return "\n".join([str(self.pledge), *map(luck_line, self.players)])


class Pledged(Result):
    news: str
    pledge: Pledge

    def data(self) -> dict[str, Any]:
        return {"events": [self.news], **self.pledge._asdict()}

    def text(self) -> str:
        return self.news


class Revealed(Pledged):
    def text(self) -> str:
        return f"{self.news}\nNext: tablelaw export players.jsonl --public, for the players to verify."


class Dice(Query[Luck], frozen=True):
    """Show the dice's commitment and how they have fallen for each player; mix in words; or reveal the seed."""

    key = "dice"
    group = "Record"
    example = "dice"

    viewer: AsPlayer = None

    def run(self, session: Session) -> Luck:
        with session.campaign.store.transaction():
            return Luck(pledge(session.campaign), luck_view(session.campaign, self.viewer))


class Mix(Request[Pledged], frozen=True):
    """Mix a player's words into every open die that is left in this chapter. It cannot be undone."""

    key = "dice mix"
    group = "Record"
    example = "dice mix sam seven crows on a wire"

    player: str
    words: tuple[str, ...]

    def run(self, session: Session) -> Pledged:
        return Pledged(mix_words(session.campaign, self.player, " ".join(self.words)), pledge(session.campaign))


class Reveal(Request[Revealed], frozen=True):
    """End the chapter: reveal its seed, so that players can check its dice, and begin the next. It cannot be undone."""

    key = "dice reveal"
    group = "Record"
    example = "dice reveal"

    def run(self, session: Session) -> Revealed:
        return Revealed(end_chapter(session.campaign), pledge(session.campaign))
