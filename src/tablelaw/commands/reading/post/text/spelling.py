"""Slips of the finger in the names that a post could use."""

import re
from collections.abc import Iterable, Iterator

from tablelaw.commands.reading.post.text.wording import Clause, stem, words_of

_SHORTEST = 6  # a slip in a shorter word is too often another word
_VOWELS = "aeiouy"


def _slips(word: str) -> Iterator[str]:
    """Past the first letter: one left out, doubled or swapped with the next; or in a long word, a wrong vowel."""
    for at in range(1, len(word)):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        yield from (head + tail, head + letter * 2 + tail, head + tail[:1] + letter + tail[1:])
        if letter in _VOWELS and len(word) > _SHORTEST and at > 1:
            yield from (head + vowel + tail for vowel in _VOWELS)


class Speller:
    def __init__(self, names: Iterable[str]) -> None:
        known = {word for name in names for word in words_of(name)}
        stems, meanings = set(map(stem, known)), dict[str, set[str]]()
        for word in [each for each in known if len(each) >= _SHORTEST]:
            for slip in _slips(word):
                meanings.setdefault(slip, set()).add(word)
        self._meant = {
            slip: min(words) for slip, words in meanings.items() if len(words) == 1 and stem(slip) not in stems
        }
        self.mended: dict[int, dict[str, str]] = {}  # by line

    def mend(self, clause: Clause) -> Clause:
        text = clause.text
        for word in [each for each in clause.words if each in self._meant]:
            meant = self.mended.setdefault(clause.line, {})[word] = self._meant[word]
            text = re.sub(rf"(?i)(?<=\b{word[0]}){word[1:]}\b", meant[1:], text)
        return clause._replace(text=text, words=tuple(self._meant.get(word, word) for word in clause.words))
