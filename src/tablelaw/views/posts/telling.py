"""The story as players read it: in full, or in brief with the dice set apart."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.campaign.play.retelling import ENTERED_MARK, joined
from tablelaw.campaign.records import Event
from tablelaw.engine.beats import Beat
from tablelaw.views.posts.markup import Markup
from tablelaw.views.posts.prose import sentences


class Line(Struct, frozen=True, omit_defaults=True):
    text: str
    headline: bool = False
    actor: str = ""  # whose turn it tells of


class Passage(Struct):
    """From one headline to the next."""

    paragraphs: list[list[Line]] = []
    dice: list[str] = []


def _seen(story: Iterable[Iterable[Event]]) -> list[list[Event]]:
    """Each entry's public lines. A roll that paused and then stood is told once, with its outcome."""
    entries: list[list[Event]] = []
    for events in story:
        lines = [replace(each, text=each.public) for each in events if each.public]
        if lines and entries and (whole := joined(entries[-1][-1], lines[0])):
            entries[-1][-1:] = [whole, *lines[1:]]
        elif lines:
            entries.append(lines)
    return entries


def in_full(story: Iterable[Iterable[Event]]) -> list[list[Line]]:
    """A paragraph for each entry."""
    return [[Line(each.text, each.headline) for each in events] for events in _seen(story)]


def in_brief(story: Iterable[Iterable[Event]], turns: bool = False) -> list[Passage]:
    """With `turns` it says whose each turn is as it begins, for those who follow as it happens."""
    teller = _Teller(turns)
    for events in _without_settled_swings(_seen(story)):
        for place, event in enumerate(events):
            teller.take(event, opens=place == 0)
    teller.end_line()
    return [
        replace(each, paragraphs=[lines for lines in each.paragraphs if lines])
        for each in teller.passages
        if any(each.paragraphs) or each.dice
    ]


def _without_settled_swings(entries: list[list[Event]]) -> list[list[Event]]:
    """An attack whose outcome follows is told by that."""
    settled = set()
    for events in reversed(entries):
        for place, event in reversed(list(enumerate(events))):
            if (beat := event.beat) and beat.rolled and beat.kind in ("hit", "miss", "news"):
                settled.add(event.about)
            elif beat and beat.kind == "swing" and event.about in settled:
                events[place] = replace(event, beat=replace(beat, kind="detail"))
    return entries


class _Teller:
    def __init__(self, turns: bool) -> None:
        self.turns = turns
        self.passages = [Passage([[]])]
        self.actor = ""
        self.beats: list[Beat] = []  # of the line in hand

    def take(self, event: Event, opens: bool) -> None:
        beat = event.beat
        if event.headline:
            self.end_line()
            self.passages.append(Passage([[Line(event.text, headline=True)], []]))
        elif beat is None or (beat.kind == "turn" and self.turns):  # a correction has none, nor has format 1
            self.end_line()
            self.passages[-1].paragraphs[-1].append(Line(event.text))
        elif beat.kind == "said":
            self.end_line()
            said = [[Line(line) for line in each.split("\n") if line] for each in event.text.split("\n\n")]
            self.passages[-1].paragraphs += [*said, []]
        elif beat.kind == "turn":
            self.end_line()
        elif beat.kind != "books":
            self._add(event.text.replace(ENTERED_MARK, ""), beat, opens)

    def _add(self, text: str, beat: Beat, opens: bool) -> None:
        if beat.actor != self.actor and (beat.actor or opens):
            self.end_line()
            self.actor = beat.actor
        if beat.rolled or beat.kind in ("detail", "cause"):
            self.passages[-1].dice.append(text)
        if beat.kind != "detail":
            self.beats.append(replace(beat, words=beat.words or text))

    def end_line(self) -> None:
        if text := sentences(self.beats):
            self.passages[-1].paragraphs[-1].append(Line(text, actor=self.actor))
        self.actor, self.beats = "", []


def blocks_of(paragraphs: Iterable[list[Line]], markup: Markup) -> list[str]:
    blocks = []
    for paragraph in paragraphs:
        lines: list[str] = []
        for line in paragraph:
            if line.headline:
                blocks += [markup.lines(lines), markup.heading(markup.text(line.text.removesuffix(".")))]
                lines = []
            elif line.actor and line.text.startswith((f"{line.actor} ", f"{line.actor}'s ")):
                name = markup.text(line.actor)
                lines.append(markup.bold(name) + markup.text(line.text).removeprefix(name))
            else:
                lines.append(markup.text(line.text))
        blocks.append(markup.lines(lines))
    return [each for each in blocks if each]


def bare_round(passage: Passage) -> str:
    """The round that it begins, if nothing is told of that round."""
    lines = [line for each in passage.paragraphs for line in each]
    alone = len(lines) == 1 and lines[0].headline and lines[0].text.startswith(("Round ", "Surprise round"))
    return lines[0].text.removesuffix(".") if alone else ""


def written_briefly(passages: list[Passage], markup: Markup, bare_rounds: bool = True) -> list[str]:
    """The story, and after it all the dice."""
    told = [each for each in passages if bare_rounds or not bare_round(each)]
    blocks = blocks_of((lines for each in told for lines in each.paragraphs), markup)
    dice = [markup.text(line) for each in passages for line in each.dice]
    return [*blocks, markup.spoiler("Rolls", markup.lines(dice))] if dice else blocks
