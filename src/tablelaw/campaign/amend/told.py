"""What a correction tells: the lines that are struck, and those that stand in their place."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablelaw.campaign.play.retelling import as_one
from tablelaw.campaign.records import Event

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
            roll = story[place]
            if text := as_one(roll.text, event.text):
                story[place] = Event(text, as_one(roll.public, event.public) or event.public, event.about)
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
            yield Event(f"{word}: {each.text}", f"{word}: {each.public}" if public else None, each.about)
