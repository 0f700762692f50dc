"""The creatures that some words name: by any word of a name, a number or a nickname."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tablelaw.commands.reading.post.text.wording import NUMBERS, Clause, Words, has, ordinal, stem, words_of
from tablelaw.engine.state.creature import Creature

_SMALL = frozenset(("the", "of", "a", "an", "and", "in", "to", "on", "at"))
_FILLER = frozenset(("the", "that", "this", "a", "an", "poor", "old", "big", "wounded", "injured", "nearest", "both"))
_JOINERS = frozenset(("in", "the", "no", "number"))
_WEARERS = "man|woman|one|guy|fellow|figure|thing|bastard|friend|buddy|pal|dressed|clad|robed"
_PETS = ("companion", "pet", "mount", "eidolon", "familiar")
COLOURS = "red|blue|green|yellow|orange|purple|black|white|pink|grey|gray|brown|teal|cyan|gold|silver|violet"
_AFTER_A_NAME = (
    r"one|guy|dude|w|it|robe\w*|fellow|and|or|with|for|if|again|first|then|instead|too|as|in|at|on|to|from|is|was|has|goes|drops"
    r"|are|were|who|stands?|across|between|falls|dies|using|while|twice|once|but|so|before|after|still|gets|takes|this|now|\d+\w*"
)
STRIKES = (
    r"attack\w*|swing\w*|swung|strik\w*|struck|hit\w*|stab\w*|slash\w*|shoot\w*|shot|fir(?:e|es|ed|ing)|charg\w*"
    r"|target\w*|bit(?:e|es|ing)?|trip\w*|grab\w*|grappl\w*|smit\w*|punch\w*|blast\w*|zap\w*|hack\w*|jab\w*|bash\w*"
    r"|cleav\w*|smash\w*|skewer\w*|disarm\w*|rush\w*|engag\w*|finish(?:es)?(?: off)?|catch\w*|flurr\w*|cuts?|clubs?"
    r"|chop(?:s|ped|ping)?|hews?|whack\w*|bonk\w*|lung(?:es?|ed|ing)|thrust\w*|slic\w*|pok(?:es?|ed|ing)|kicks?|claws|rakes?"
    r"|gores?|slam\w*|clobber\w*|wallop\w*|pummel\w*|impal\w*|snip\w*|hurl\w*|looses|slings|snaps|mauls?|batters?"
    r"|sends? (?:one|another)"
)
MOVES = (
    r"mov\w*|step\w*|walk\w*|run\w*|ran|go(?:es)?|went|advanc\w*|withdr\w*|retreat\w*|shift\w*|dash\w*|hustl\w*|head\w*"
    r"|tumbl\w*|backs?|circl\w*|slip\w*|slid\w*|strid\w*|hurr\w*|rush\w*|dart\w*|sidl\w*|cre(?:ep\w*|pt)|fl(?:y|ies)|fs"
)
ARMS = (
    r"blade|\w*sword|\w*axe|\w*hammer|steel|point|edge|arrows?|bolts?|dagger|rapier|spear|mace|fist|teeth|fangs|claws"
)
_AIMS = (
    r"at|on|onto|upon|into|against|vs|v|versus|for|through|towards?|(?:go\w*|went) after|takes|meets"
    rf"|(?:{ARMS}) (?:in|finds)|{STRIKES}"
)
_LOOKS = (
    r"(?:glar|look|glanc|shout|yell|wink|nod|grin|snarl|sneer|smil|smirk|scowl|curs|star|laugh|frown|swear|growl|bark)"
    r"\w* (?:back )?at"
    r"|eyes? on|wait\w* for|watch\w*"
)
_BESIDE = r"(?:next|adjacent|close) to|beside|behind|near|alongside|flank\w* with|front of"
_PASSED = (
    r"past|(?:his|her|my) back (?:on|to)|ignor\w*|leav\w*|from|than|avoid\w*|exclud\w*|except|spar\w*"
    r"|shrug\w* off|(?:step|leap|jump|vault)\w* over|miss\w*|dodg\w*|duck\w*|but|omit\w*|out|clear of"
)
_ROLES = {"passed": _PASSED, "splashed": r"(?<!acid )splash\w*(?: \w+)?", "beside": _BESIDE, "": _LOOKS, "aimed": _AIMS}


class Mention(NamedTuple):
    ids: tuple[str, ...]  # all that the words fit
    clause: Clause
    start: int  # among its words
    end: int
    plural: bool = False
    role: str = ""  # "aimed" (after `at` or a verb of attack), "passed" (`past`, `excluding`), "beside" or "splashed"

    @property
    def owns(self) -> bool:
        """As Red does in `Red's throat`."""
        return re.search(rf"(?i)\b{self.clause.words[self.end - 1]}['’]s\b", self.clause.text) is not None

    @property
    def struck(self) -> bool:
        """Whether a blow or a weapon is told of on the way to it: `on Red` alone is less than `swings at Red`."""
        before = self.clause.words[: self.start]
        since = max((at for at, word in enumerate(before[:-2]) if word == "and"), default=0)
        return has(before[since:], f"{STRIKES}|{ARMS}|takes$")


class Names:
    def __init__(self, creatures: Iterable[Creature], poster: str = "") -> None:
        self.by_word: dict[str, list[str]] = {}
        self.nouns: set[str] = set()  # the words that name a creature wherever they stand
        self.initials: dict[Words, list[str]] = {}
        self.callings: dict[str, list[str]] = {}  # as `the fighter` and `the wolf` are, of the players' own
        for who in (creatures := list(creatures)):
            if who.player is not None or any(each.id == who.owner and each.player is not None for each in creatures):
                for calling in (*who.sheet.classes, *(_kinds(who) if who.owner else ())):
                    self.callings.setdefault(calling, []).append(who.id)
            for name in (who.name, *who.nicknames, *(_kinds(who) if poster and who.owner == poster else ())):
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
            if more := self._numbered_on(found[-1], at) if found else []:
                found += more
            elif mention := self._at(clause, at):
                found.append(mention._replace(role=_role(mention, found)))
            at = max(at + 1, found[-1].end if found else 0)
        return found

    def _numbered_on(self, last: Mention, at: int) -> list[Mention]:
        """The 3 of `goblins 1 and 3`, and the rest of `goblins 1-3`."""
        words, text = last.clause.words, last.clause.text
        first, joined = words[last.end - 1], words[last.end : at] in ((), ("and",), ("to",), ("through",))
        if not (first.isdigit() and words[at].isdigit() and joined and _ends_a_name(words[at + 1 : at + 2])):
            return []
        numbers = [words[at]] if re.search(rf"(?i)(?:,|&|and|/|\+) ?#?{words[at]}\b(?! ?(?:f[te]|'|hp))", text) else []
        if re.search(rf"(?i)\b{first}(?:-| to | through )#?{words[at]}\b", text):
            numbers = [each for each in self.by_word if each.isdigit() and int(first) < int(each) <= int(words[at])]
        kin = next((self.by_word[key] for key in sorted(self.nouns) if last.ids[0] in self.by_word[key]), [])
        ids = [key for number in numbers for key in self.by_word.get(number, ()) if key in kin]
        return [Mention((key,), last.clause, at, at + 1, role=last.role) for key in ids]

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
        if not ids and word in self.callings and has(words[:start][-1:], "the|our"):
            return Mention(tuple(dict.fromkeys(self.callings[word])), clause, start, start + 1)
        if not ids and len(word) > 2 and has(words[max(0, start - 2) : start], rf"(?:{_AIMS})(?: the)?$"):
            clipped = [each for each in self.by_word if each.startswith(word) and len(each) > len(word) + 2]
            if len(clipped) == 1 and word not in _SMALL and _ends_a_name(words[start + 1 : start + 2]):
                end, ids = self._narrowed(words, start + 1, self.by_word[clipped[0]])
                return Mention(tuple(dict.fromkeys(ids)), clause, start, end)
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


def _kinds(companion: Creature) -> list[str]:
    """What its owner may call it: the kind that its sheet gives, as in `animal companion (wolf)` or `Ann's wolf`."""
    sheet = " ".join([*companion.sheet.special, *companion.sheet.notes])
    return [*_PETS, *re.findall(r"(?i)(?:companion \(|['’]s )(\w+)[).]", sheet)]


def _ends_a_name(following: Words) -> bool:
    return not following or has(following, _AFTER_A_NAME)


def _stands_alone(clause: Clause, at: int) -> bool:
    """`Red` and `the captain` are names, where `a red haze` and `the cave floor` are not."""
    word, following = clause.words[at], clause.words[at + 1 : at + 2]
    capital = re.search(rf"\b{word.capitalize()}\b", clause.text) and (at or clause.place != clause.sentence)
    if capital or re.search(rf"(?i)\b{word}['’]s", clause.text):
        return True
    before = clause.words[max(0, at - 2) : at]
    if has(clause.words[:at], rf"(?:{_WEARERS}) in(?: an?| the)?$"):
        return True
    if has(before, "with the") and _ends_a_name(following) and not re.fullmatch(COLOURS, word):
        return True
    if has(before, r"(?:sees?|seeing|turns?|glows?|a|with|of|in|across|inside)(?: the)?$"):
        return False
    return _ends_a_name(following) or has(before, "(?:at|on|vs|attacks?)$") or (not at and following[0].endswith("s"))


def _role(mention: Mention, earlier: list[Mention]) -> str:
    words, start = mention.clause.words, mention.start
    start -= 2 * has(words[:start], rf"(?:{_WEARERS}) in$")
    if words[:start] == ("but",) and has(words[mention.end :][:1], r"\w+s"):
        return ""
    if mention.owns and has(words[mention.end :][:1], "cut|swing|blow|attack|bite|strike|thrust|hit"):
        return "passed"
    while start and words[start - 1] in _FILLER:
        start -= 1
    if earlier and words[earlier[-1].end : start] in (("and",), ("or",), ()):
        return earlier[-1].role
    before = words[max(0, start - 4) : start]
    return next((role for role, pattern in _ROLES.items() if has(before, rf"(?:{pattern})$")), "")
