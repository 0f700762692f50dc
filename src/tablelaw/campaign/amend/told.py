"""What a correction tells: the lines that are struck, and those that stand in their place."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablelaw.campaign.play.retelling import joined
from tablelaw.campaign.records import Event
from tablelaw.engine.beats import DETAIL, Beat

STRUCK = "Struck"
_QUESTION_IDS = re.compile(r"(?<=A question is still open) \([^)]*\)")
_LOOK_BACK = 20  # lines between a roll and its outcome


def without_ids(text: str) -> str:
    """The questions of a command that is run again have ids that nobody has seen."""
    return _QUESTION_IDS.sub("", text)


def differences(old: Iterable[Event], new: Iterable[Event]) -> list[Event]:
    was, now = unbroken(old), unbroken(new)
    return [*_only(STRUCK, was, now), *_only("Now", now, was)]


def unbroken(events: Iterable[Event]) -> list[Event]:
    """A roll that paused and then stood is one line, so that a pause alone makes no difference."""
    story: list[Event] = []
    for event in events:
        for place in range(len(story) - 1, max(-1, len(story) - 1 - _LOOK_BACK), -1):
            if whole := joined(story[place], event):
                story[place] = whole
                break
        else:
            story.append(replace(event, text=without_ids(event.text)))
    return story


def _only(word: str, these: list[Event], those: list[Event]) -> Iterator[Event]:
    """The lines that one story has and the other lacks. What the players are told rests on their own lines alone."""
    texts, publics = Counter(each.text for each in those), Counter(each.public for each in those)
    for each in these:
        texts[each.text] -= 1
        publics[each.public] -= 1
        public = each.public is not None and publics[each.public] < 0
        if public or texts[each.text] < 0:
            told = f"{word}: {each.public}" if public else None
            beat = _as_corrected(each.beat, word == STRUCK) if public else None
            yield Event(f"{word}: {each.text}", told, each.about, beat=beat)


def _as_corrected(beat: Beat | None, struck: bool) -> Beat | None:
    """Dice stay with the dice, and bookkeeping stays out. Any other line stands alone, as does how a blow now ends."""
    if beat and beat.kind in ("books", "turn"):
        return Beat("books")
    with_the_dice = ("detail", "cause", "swing", "flourish", *(("hit", "miss") if struck else ()))
    return DETAIL if beat and beat.kind in with_the_dice else None
