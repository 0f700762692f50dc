"""The creatures that some words name: by any word of a name, a number or a nickname."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tablelaw.commands.reading.post.text.wording import NUMBERS, Clause, Words, has, ordinal, stem, words_of
from tablelaw.engine.creature import Creature

_SMALL = frozenset(("the", "of", "a", "an", "and", "in", "to", "on", "at"))
_FILLER = frozenset(("the", "that", "this", "a", "an", "poor", "old", "big", "wounded", "injured", "nearest", "both"))
_JOINERS = frozenset(("in", "the", "no", "number"))
COLOURS = "red|blue|green|yellow|orange|purple|black|white|pink|grey|gray|brown|teal|cyan|gold|silver|violet"
_AFTER_A_NAME = (
    r"one|guy|robe\w*|fellow|and|or|with|for|if|again|first|then|instead|too|as|in|at|on|to|from|is|was|has|goes|drops"
    r"|are|were|who|stands?|across|between|falls|dies|using|while|twice|once|but|so|before|after|still|gets|takes|this|now|\d+\w*"
)
STRIKES = (
    r"attack\w*|swing\w*|swung|strik\w*|struck|hit\w*|stab\w*|slash\w*|shoot\w*|shot|fir(?:e|es|ed|ing)|charg\w*"
    r"|target\w*|bit(?:e|es|ing)?|trip\w*|grab\w*|grappl\w*|smit\w*|punch\w*|blast\w*|zap\w*|hack\w*|jab\w*|bash\w*"
    r"|cleav\w*|smash\w*|skewer\w*|disarm\w*|rush\w*|engag\w*|finish(?:es)?(?: off)?|catch\w*|flurr\w*|cuts?|clubs?"
)
_AIMS = rf"at|on|onto|upon|into|against|vs|v|versus|for|through|{STRIKES}"
_PASSED = (
    r"past|ignor\w*|leav\w*|from|than|avoid\w*|exclud\w*|except|spar\w*"
    r"|miss\w*|dodg\w*|duck\w*|but|omit\w*|out|clear of"
)


class Mention(NamedTuple):
    ids: tuple[str, ...]  # all that the words fit
    clause: Clause
    start: int  # among its words
    end: int
    plural: bool = False
    role: str = ""  # "aimed" after `at` or a verb of attack, or "passed" after such as `past` or `excluding`


class Names:
    def __init__(self, creatures: Iterable[Creature]) -> None:
        self.by_word: dict[str, list[str]] = {}
        self.nouns: set[str] = set()  # the words that name a creature wherever they stand
        self.initials: dict[Words, list[str]] = {}
        for who in creatures:
            for name in (who.name, *who.nicknames):
                words = [word for word in words_of(name) if word not in _SMALL]
                letters = [word for word in words if not word.isdigit() and len(word) > 1]
                for word in words:
                    self.by_word.setdefault(word, []).append(who.id)
                nouns = [word for word in letters if not re.fullmatch(COLOURS, word)]
                self.nouns.update(nouns if who.player is not None or name != who.name else nouns[-1:])
                if letters and words[-1].isdigit():
                    for short in {
                        *(word[:size] for word in letters for size in (1, 3, 4)),
                        "".join(w[0] for w in letters),
                    }:
                        self.initials.setdefault((short, words[-1]), []).append(who.id)
        self.plurals = {stem(word): word for word in self.nouns}
        self.plurals |= {f"{word[:-1]}v": word for word in self.nouns if word.endswith("f")}

    def in_clause(self, clause: Clause) -> list[Mention]:
        found: list[Mention] = []
        at = 0
        while at < len(clause.words):
            mention = self._at(clause, at)
            if mention:
                found.append(mention._replace(role=_role(mention, found)))
            at = mention.end if mention else at + 1
        return found

    def _at(self, clause: Clause, start: int) -> Mention | None:
        words, word = clause.words, clause.words[start]
        if word not in self.by_word and (short := self.initials.get(words[start : start + 2])):
            return Mention(tuple(dict.fromkeys(short)), clause, start, start + 2)
        if word.isdigit():
            marked = re.search(rf"(?i)(?:#|\bnumber |\b(?:on|at|vs\.?) ){word}\b(?! ?(?:f|'|hp|d[0-9]|/))", clause.text)
            return (
                Mention(tuple(self.by_word[word]), clause, start, start + 1)
                if marked and word in self.by_word
                else None
            )
        plural = word not in self.by_word and word.endswith("s") and stem(word) in self.plurals
        ids = self.by_word.get(self.plurals[stem(word)] if plural else word, []) if len(word) > 1 else []
        if not ids:
            return None
        end, ids = self._narrowed(words, start + 1, ids)
        if end == start + 1 and word not in self.nouns and not plural and not _stands_alone(clause, start):
            return None
        if start and len(ids) > 1 and (counted := self.by_word.get(str(ordinal(words[start - 1])))):
            ids, start = [each for each in ids if each in counted] or ids, start - 1
        if words[end:] and words[end] not in self.by_word and stem(words[end]) in self.plurals:
            end, plural = end + 1, True
        return Mention(tuple(dict.fromkeys(ids)), clause, start, end, plural and len(ids) > 1)

    def _narrowed(self, words: Words, end: int, ids: list[str]) -> tuple[int, list[str]]:
        """`guard 2` and `the cultist in red` are one name each. A number that none of them has names nobody."""
        at = end
        while at < len(words):
            word = str(NUMBERS.get(words[at], words[at])) if at == end and len(ids) > 1 else words[at]
            if both := [each for each in ids if each in self.by_word.get(word, ())]:
                ids, end = both, at + 1
            elif word not in _JOINERS or len(ids) == 1:
                break
            at += 1
        return end, ids


def _stands_alone(clause: Clause, at: int) -> bool:
    """`Red` and `the captain` are names, where `a red haze` and `the cave floor` are not."""
    word, following = clause.words[at], clause.words[at + 1 : at + 2]
    capital = re.search(rf"\b{word.capitalize()}\b", clause.text) and (at or clause.place != clause.sentence)
    if capital or re.search(rf"(?i)\b{word}['’]s", clause.text):
        return True
    before = clause.words[max(0, at - 2) : at]
    if has(before, r"(?:sees?|seeing|turns?|glows?|a|with|of|in|across|inside)(?: the)?$"):
        return False
    return not following or has(following, _AFTER_A_NAME) or (not at and following[0].endswith("s"))


def _role(mention: Mention, earlier: list[Mention]) -> str:
    words, start = mention.clause.words, mention.start
    while start and words[start - 1] in _FILLER:
        start -= 1
    if earlier and words[earlier[-1].end : start] in (("and",), ("or",), ()):
        return earlier[-1].role
    before = words[max(0, start - 2) : start]
    return "passed" if has(before, rf"(?:{_PASSED})$") else "aimed" if has(before, rf"(?:{_AIMS})$") else ""
