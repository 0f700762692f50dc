"""Pasted text as posts: who wrote each, and which of its lines are its own words and rolls."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec import Struct

from tablelaw.commands.reading.post.readings import AS_POSTED, AS_SHEET, IGNORE, Reading, Unclear
from tablelaw.commands.reading.post.text.wording import Clause, Words, clauses, words_of
from tablelaw.dice.pasted import Located, Pasted, locate, tidied
from tablelaw.errors import Refusal
from tablelaw.text import one_line, slug

MAX_POST_CHARACTERS = 100_000
MAX_ROLLS = 200

_CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]m)?"
_DATE = (
    r"(?:today|yesterday|[a-z]{3,9}\.? [0-9]{1,2}(?:st|nd|rd|th)?,? [0-9]{4}"
    r"|[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4})"
)
_AGO = r"(?:(?:[0-9]+|an?) (?:second|minute|hour|day)s?,? ){1,3}ago"
_WHEN = rf"(?:{_DATE},? (?:at )?{_CLOCK}|{_AGO}|(?<=- ){_CLOCK})"
_HEADER = rf"(?i)(?P<name>.{{0,80}}?)(?: ?(?:APP|BOT))?[ -]*{_WHEN}(?: ?\|.*| [0-9]+ (?:person|people) .*)?"
_FURNITURE = (
    r"(?i)(?:rolls|app|bot|re: .*|last edited.*|\(edited\)"
    r"|spoiler:?(?: .{0,30})?|show|hide|.* marked this as a favorite\."
    r"|[!/.](?:r|rr|roll) .*|.{1,40} used /?roll|\[[0-9]*d[0-9].*\]|dice maiden|avrae|rpg sage)"
)
_TAGS = r"(?i)\[/?(?:spoiler|color|size|url|smaller|bigger|s|list)\b[^\]]{0,200}\]|\|\||^\W*(?:ooc|ic)\b:?"
_FIGURES = r"(?i)\b(?:hp|sp|rp|[ek]?ac|cmd|init|fort|perc|vigor|wounds):? ?[+-]?[0-9]"
_UNROLLED = r"(?i)\[(?:dice|roll)\b[^\]]*\]|⇒|⟵|\bRoll: \[|^\([0-9, ]+\)[-+0-9 ]*= ?-?[0-9]+$"
_BOTS = ("avrae", "dice-maiden", "rpg-sage", "rollem")


class Posted(Struct, eq=False):
    """A roll in a post."""

    roll: Pasted
    label: str
    parts: list[Clause]  # of its label
    place: int
    line: Reading
    ruling: str = ""  # the GM's, where its bonus is not the sheet's
    corrected: bool = False
    unsure: bool = False  # whether it is the poster's or a companion's
    after_quote: int = 0  # the place of a quote above it, whose end the page does not mark

    @property
    def words(self) -> Words:
        return tuple(word for each in self.parts if each.mood != "denied" for word in each.words)


class Post(Struct, eq=False):
    author: str  # as the page has it: a character or a player
    line: Reading  # its first
    prose: list[Clause] = []
    rolls: list[Posted] = []
    quoted: list[Posted] = []  # in a quote whose end the page does not mark


class Thread(Struct):
    posts: list[Post]
    lines: dict[str, Reading]


def read_thread(text: str, corrections: Sequence[str], names: Iterable[str]) -> Thread:
    """A line that is only one of the `names` begins a post too."""
    if len(text) > MAX_POST_CHARACTERS:
        raise Refusal(f"The post is over the limit of {MAX_POST_CHARACTERS:,} characters.")
    shown, lines = [one_line(line) for line in text.splitlines()], tidied(text)
    said = {at.strip(): words.strip() for at, _, words in (each.partition("=") for each in corrections)}
    kinds, authors = _sort(shown, set(map(slug, names)))
    for index, line in enumerate(lines):
        correction = said.get(str(index + 1), "")
        if correction.lower().startswith("by "):
            authors[index] = said.pop(str(index + 1))[3:]
        elif correction and kinds[index] != "prose":
            kinds[index] = "prose"
        lines[index] = re.sub(_TAGS, " ", line).strip() if kinds[index] in ("prose", "open quote") else ""
    thread = _gather(shown, lines, kinds, authors, said)
    if strays := [at for at, words in said.items() if at not in thread.lines or not words]:
        raise Refusal(f"There is no line '{strays[0][:20]}' to correct. Write a correction as 7=WORDS.")
    return thread


def _sort(lines: list[str], names: set[str]) -> tuple[list[str], dict[int, str]]:
    """Each line's kind, and the author from each line on."""
    kinds, authors, depth, quoting = ["prose"] * len(lines), dict[int, str](), 0, 0
    for index, line in enumerate(lines):
        plain = line.replace("*", "").replace("—", "-").replace("–", "-")
        depth += len(re.findall(r"(?i)\[quote\b", line))
        header = re.fullmatch(_HEADER, plain) if len(line) < 200 else None
        if depth or line.startswith(">"):
            kinds[index] = "quote"
            depth = max(0, depth - line.lower().count("[/quote]"))
        elif header:
            first = index
            while not header["name"] and first > max(0, index - 2) and _is_name(lines[first - 1]):
                first -= 1
            kinds[first : index + 1], quoting = ["author"] * (index + 1 - first), 0
            authors.pop(index - 1, None)
            if slug(name := header["name"] or lines[first]) not in _BOTS and (header["name"] or first < index):
                authors[first] = name
        elif re.fullmatch(r"(?i).{1,60} (?:wrote|said|says):|originally posted by .*|quote(?: from.*)?:", plain):
            kinds[index], quoting = "quote", 1 if not plain.endswith(("says:", "said:")) or "GM" in plain else 0
        elif quoting and (line or quoting == 1):
            kinds[index], quoting = "open quote", quoting + bool(line)
        elif quoting and _repeats(lines, index):
            kinds[index], quoting = "open quote", 1
        else:
            quoting = 0
            if called := re.match(r"@(.{1,40}?) ?(?:🎲|:game_die:)$|\W*(.{1,40}?) Request: ", plain):
                authors[index] = called[1] or called[2]
                kinds[index] = "roller" if called[1] else "prose"
            elif line and slug(line) in names and not line.endswith((".", "!", "?", '"')):
                kinds[index], authors[index] = "author", line
            elif re.fullmatch(_FURNITURE, plain):
                kinds[index] = "roller"
            elif len(re.findall(_FIGURES, line)) > 1 and ("|" in line or "/" in line) and not re.search("[⇒⟵=]", line):
                kinds[index] = "status"
    return kinds, authors


def _repeats(lines: list[str], blank: int) -> bool:
    """Whether the lines on both sides of a blank one stand so earlier in the thread, as those of a quote may."""
    around = lines[blank - 1 : blank + 2]
    return any(lines[at : at + 3] == around for at in range(max(0, blank - 400), blank - 2))


def _is_name(line: str) -> bool:
    return 0 < len(line) <= 40 and not re.search(r"[=:⇒]|[.!?\"”)]$", line)


def _gather(
    shown: list[str], lines: list[str], kinds: list[str], authors: dict[int, str], said: dict[str, str]
) -> Thread:
    text, starts = "\n".join(lines), [0, *accumulate(len(line) + 1 for line in lines)]
    found: dict[int, list[Located]] = {}
    left = list(text)
    for count, each in enumerate(locate(text), 1):
        if count > MAX_ROLLS:
            raise Refusal(f"The post is over the limit of {MAX_ROLLS} rolls.")
        found.setdefault(bisect_right(starts, each.start) - 1, []).append(each)
        left[each.start : each.end] = re.sub(".", " ", text[each.start : each.end])
    thread, quote = Thread([], {}), 0
    for index, kind in enumerate(kinds):
        at, prose = str(index + 1), "".join(left[starts[index] : starts[index + 1] - 1])
        rolls = found.get(index, [])
        if not shown[index] or (lines[index] and not prose.strip() and not rolls):
            continue
        line = thread.lines[at] = Reading(at, shown[index], kind.removeprefix("open "))
        if not thread.posts or authors.get(index, thread.posts[-1].author) != thread.posts[-1].author:
            thread.posts.append(Post(authors.get(index, ""), line))
        post = thread.posts[-1]
        quote = starts[index] if kind == "open quote" else 0 if kind == "author" else quote
        if len(rolls) == 1 and not rolls[0].roll.label:  # its label may follow it, or stand on the line above
            label, prose = _label_beside(post, thread, index, prose)
            rolls = [rolls[0]._replace(roll=rolls[0].roll._replace(label=label))]
        for number, each in enumerate(rolls, 1):
            own = line if number == 1 else Reading(f"{at}.{number}", shown[index], line.kind)
            thread.lines[own.at] = own
            if posted := _posted(each, own, index + 1, said.get(own.at, "")):
                posted.after_quote = quote
                (post.rolls if kind == "prose" else post.quoted).append(posted)
        if not rolls and at in said:
            prose, line.kind = ("", "ignored") if said[at].lower() == IGNORE else (said[at], "prose")
        if kind == "prose":
            if re.search(_UNROLLED, prose):
                raise Unclear(line, "It has no finished roll, such as '1d20 + 7 ⇒ (11) + 7 = 18'. Copy it as it shows.")
            post.prose += clauses(prose, index + 1, starts[index])
    return thread


def _label_beside(post: Post, thread: Thread, index: int, prose: str) -> tuple[str, str]:
    if prose.startswith(" ") and 0 < len(words_of(prose)) <= 4 and not prose.rstrip().endswith((".", "!", "?")):
        return prose.strip(), ""
    above = thread.lines.get(str(index))
    if above and above.kind == "prose" and len(words_of(above.text)) <= 4 and above.text[-1] not in '.!?"”':
        return above.text, prose
    return "", prose


def _posted(found: Located, line: Reading, number: int, correction: str) -> Posted | None:
    if correction.lower() == IGNORE:
        line.kind = "ignored"
        return None
    line.kind = "roll" if line.kind == "prose" else line.kind
    ruling = next((each for each in (AS_SHEET, AS_POSTED) if correction.lower().endswith(each)), "")
    label = correction[: len(correction) - len(ruling)].strip(" ,") or found.roll.label
    parts = list(clauses(label.replace('"', "").replace("?", ""), number, found.start))
    return Posted(found.roll, label, parts, found.start, line, ruling, bool(correction))
