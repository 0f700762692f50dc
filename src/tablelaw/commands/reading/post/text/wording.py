"""A post's prose as clauses, each with its mood: what is said aloud, denied or supposed is not done."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from tablelaw.dice.pasted import SENTENCE_END

Words = tuple[str, ...]
Mood = Literal["plain", "speech", "denied", "if", "other time", "question"]

_SPEECH = r"\"[^\"]*\"|“[^”]*”|(?<![\w'])'(?=[A-Z])(?:[^']|'(?=\w))*+'(?!\w)"
_NEXT_DEED = (
    r"(?:move|step|walk|run|back|retreat|withdraw|advance|keep|stay|swing|attack|cast|draw|tell|ask|yell|shout|order"
    r"|take|turn|duck|hide|wait)s|moving|stepping|attacking|casting|swinging|(?<=before )\w+ing"
)
_FELLED = r"(?:when|once|until|till|after) (?:\w+ ){1,3}(?:drops|falls|dies|goes down|is (?:down|dead))"
_CLAUSE_END = (
    r"(?i)(?!(?<=[0-9]), ?#?[0-9]{1,2}(?:,| and| &|\W*$)),|[;()|]| -+ |:(?= )|…|\.\.\."
    rf"| (?=(?:but|so|then|otherwise|else|instead|while|just as|(?:and|before) (?:{_NEXT_DEED})|{_FELLED})\b)"
    r"|(?:(?<= him )|(?<= them )|(?<= covered )|(?<= down ))(?=(?:he|she|i) )"
)
SPILLS = rf"left ?overs?|spill\w* over|overflow\w*|any (?:remaining|extra|spare)|{_FELLED}"
_IF = {"if", "unless", "should", "otherwise", "else", "whichever", "assuming"}
_NO_IF = (
    r"as if|even if|(?<=\w )should|^should (?:be|have|get|hit|catch|do|work|make|put|cover)"
    r"|(?:\w+one|\w+body|\w+thing) else"
)
_DENIAL = (
    r"(?i)\b(?:no|not|nothing|never|without|cannot|nor|neither|instead of|rather than"
    r"|forgo(?:es|ing)?|skip\w*|dont|wont|cant|didnt|doesnt|isnt)\b|n['’]t\b|\bw/o\b"
)
_OTHER_TIME = (
    r"\b(?:(?:last|next|previous|prior) (?:round|rd|turn|time|fight|post|combat)|earlier|later|ago|yesterday"
    r"|this morning|tomorrow|would(?! like)|could|might"
    r"|wish\w*|was going to|consider\w*|th(?:ink\w*|ought) (?:about|of)"
    r"|tempted)\b"
)
_PUT_BY = (
    r"sav(?:e|es|ing) (?:my|his|her|their|the)"
    r"|(?:keep|hold)\w* (?:my|his|her|their|the) (?:(?:last )?\w+ points?|(?:\w+ ){1,3}in reserve)"
)
_NOW = r"\b(?:now|this (?:round|turn|time)|but|so|decides|settles|opts)\b"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}


class Clause(NamedTuple):
    line: int
    place: int  # in the whole text
    sentence: int  # the place where that begins
    text: str
    words: Words
    mood: Mood

    def has(self, pattern: str) -> bool:
        return has(self.words, pattern)


def words_of(text: str) -> Words:
    text = re.sub(r"n['’]t\b", " not", re.sub(r"['’](?:s|ll|d|m|ve)\b", "", text.lower()))
    return tuple(
        re.findall(r"[0-9]{1,9}(?:st|nd|rd|th)\b|[0-9]{1,9}|[^\W\d_]+", text.replace("'", "").replace("’", ""))
    )


def has(words: Words, pattern: str) -> bool:
    """Whether the pattern fits some whole words."""
    return re.search(rf"\b(?:{pattern})\b", " ".join(words)) is not None


@lru_cache(4096)
def stem(word: str) -> str:
    """One form for `rage`, `rages` and `raging`."""
    root = re.sub(r"(?<=...)(?:ing|ed|es|e|s)$", "", word) if not word.endswith("ss") else word
    return re.sub(r"(.)\1$", r"\1", root)


def find(words: Words, phrase: Sequence[str]) -> int | None:
    """Where the phrase begins, in any inflection, or run together as one word."""
    stems, wanted, joined = [*map(stem, words)], [*map(stem, phrase)], stem("".join(phrase))
    return next((at for at, word in enumerate(stems) if stems[at : at + len(wanted)] == wanted or word == joined), None)


def ordinal(word: str) -> int:
    """2 for `second` or `2nd`, and 0 for any other word."""
    if word in _ORDINALS:
        return _ORDINALS.index(word) + 1
    return int(word[:-2]) if re.fullmatch(r"[0-9]+(?:st|nd|rd|th)", word) else 0


def clauses(text: str, line: int, place: int) -> Iterator[Clause]:
    for said in re.finditer(_SPEECH, text):
        yield Clause(line, place + said.start(), place + said.start(), said[0], words_of(said[0]), "speech")
    text = re.sub(_SPEECH, lambda said: ". ".ljust(len(said[0])), text) + " "
    start = 0
    for end in [*(found.end() for found in re.finditer(SENTENCE_END, text)), len(text)]:
        yield from _in_sentence(text[start:end], line, place + start)
        start = end


def _in_sentence(text: str, line: int, sentence: int) -> Iterator[Clause]:
    """An `if` or another time holds to the sentence's end, and a denial up to the next `and`."""
    mood: Mood = "question" if text.rstrip(' )"').endswith("?") else "plain"
    start = 0
    for end in [*(found.end() for found in re.finditer(_CLAUSE_END, text)), len(text)]:
        part, place, start = text[start:end], sentence + start, end
        if not (words := words_of(part)):
            continue
        if mood in ("other time", "if") and has(words[:2], _NOW if mood == "other time" else "but|so"):
            mood = "plain"
        if has(words, SPILLS) or (_IF.intersection(words) and not has(words, _NO_IF)):
            mood = "if"
        elif mood == "plain" and has(words, _PUT_BY):  # the rest of the sentence tells what is done instead
            kept, _, rest = part.partition(" and ")
            if has(words_of(kept), _PUT_BY):
                yield Clause(line, place, sentence, kept, words_of(kept), "other time")
                part, place = rest, place + len(part) - len(rest)
            else:
                yield Clause(line, place, sentence, kept, words_of(kept), mood)
                yield Clause(line, place + len(kept), sentence, rest, words_of(rest), "other time")
                continue
        elif mood == "plain" and has(words, _OTHER_TIME):
            mood = "other time"
        while mood == "plain" and (denial := re.search(_DENIAL, part)):
            denied, _, rest = part[denial.start() :].partition(" and ")
            if before := words_of(part[: denial.start()]):
                yield Clause(line, place, sentence, part[: denial.start()], before, mood)
            yield Clause(line, place + denial.start(), sentence, denied, words_of(denied) or ("not",), "denied")
            part, place = rest, place + len(part) - len(rest)
        if words := words_of(part):
            yield Clause(line, place, sentence, part, words, mood)
