"""One author's post while it is being read, and the actions that come of it."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from tablelaw.campaign.storage.state import State
from tablelaw.commands.catalog import commands_of
from tablelaw.commands.reading.post.meaning.kit import Kit
from tablelaw.commands.reading.post.readings import Reading
from tablelaw.commands.reading.post.text.mentions import STRIKES, Mention, Names
from tablelaw.commands.reading.post.text.spelling import Speller
from tablelaw.commands.reading.post.text.thread import Post, Posted
from tablelaw.commands.reading.post.text.wording import Clause, has
from tablelaw.commands.reading.words import read_command, with_flags
from tablelaw.engine.commands import Command
from tablelaw.engine.state.creature import Creature

_ASIDE = "as|while|since|because"
_LEADS = f"the|his|her|my|and|then|but|so|meanwhile|now|{_ASIDE}"
_BIDS = "tell|ask|urg|beg|yell|shout|call|signal|motion|order|command|direct|wait|want|need"


class Spend(NamedTuple):
    point: str
    label: str  # of the roll that it is spent on
    blow: int


class Rider(NamedTuple):
    """The roll for what a hit sets off, such as a wolf's trip."""

    name: str
    blow: int
    face: int


class Act(Struct, eq=False):
    command: Command
    who: str
    line: Reading  # that stands for it in a refusal
    dice: dict[str, list[int]] = {}  # faces, by label
    entered: dict[str, list[str]] = {}  # the labels that each roll went to, by its line
    spends: list[Spend] = []
    wishes: list[tuple[Spend, Reading]] = []  # spends that hang on an `if`
    untold: Reading | None = None  # as `Aim.untold`
    aimed: list[str] = []  # each blow's target
    riders: list[Rider] = []
    notes: list[str] = []
    before: list[Command] = []  # such as a point that is announced
    lines: list[Reading] = []

    def enter(self, posted: Posted, label: str, faces: Iterable[int]) -> None:
        self.dice.setdefault(label, []).extend(faces)
        labels = self.entered.setdefault(posted.line.at, [])
        labels += [label] * (label not in labels)

    def explain(self, line: Reading, read_as: str, why: str = "", alternatives: Iterable[str] = ()) -> None:
        if line.kind != "roll" and line.read_as and read_as not in line.read_as:
            read_as = f"{line.read_as}; {read_as}"
        slips = line.why if " is read as " in line.why and why and why not in line.why else ""
        line.read_as, line.why = read_as, "; ".join(filter(None, (slips, why or line.why)))
        line.alternatives = list(dict.fromkeys([*alternatives, *line.alternatives, "ignore"]))
        self.lines.append(line)


class Intent(NamedTuple):
    """An action that is made only when those before it have been played, since they may change its bonuses."""

    place: int
    make: Callable[[], Act | None]


def _is_bidden(mention: Mention) -> bool:
    """As Lio is by `she yells for Lio to cast it`."""
    words = mention.clause.words
    return words[mention.end :][:1] == ("to",) and has(
        words[: mention.start], rf"(?:{_BIDS})\w*(?: (?:for|at|on|to))?$"
    )


class Reader:
    def __init__(self, state: State, post: Post, poster: Creature, lines: dict[str, Reading]) -> None:
        self.state, self.post, self.poster, self.lines = state, post, poster.id, lines
        creatures = state.world.creatures.values()
        self.party = [poster.id, *(each.id for each in creatures if each.owner == poster.id)]
        self.kits = {key: Kit(state, self.who(key)) for key in self.party}
        self.names = Names(
            [each for each in creatures if not (each.waiting or (each.hidden and each.id not in self.party))], poster.id
        )
        self.targets: list[str] = []  # that the GM has typed
        self.flags: list[str] = []
        self.struck_before: list[str] = []  # by the last attack of the posts above this one
        self.remarks: list[str] = []  # on what is odd about the post
        self._mentions: dict[Clause, list[Mention]] = {}
        self._respell()
        self.subjects = self._subjects()

    def _respell(self) -> None:
        own = [name for kit in self.kits.values() for name in (*kit.weapons, *kit.options, *kit.spells, *kit.powers)]
        speller = Speller([*self.names.by_word, *own, *self.kits[self.poster].names("skill")])
        self.post.prose = [*map(speller.mend, self.post.prose)]
        for posted in self.post.rolls:
            posted.parts = [*map(speller.mend, posted.parts)]
        for number, mended in speller.mended.items():
            self.lines[str(number)].why = ", ".join(f"'{slip}' is read as '{word}'" for slip, word in mended.items())

    def who(self, key: str) -> Creature:
        return self.state.world.creatures[key]

    def line(self, clause: Clause) -> Reading:
        return self.lines[str(clause.line)]

    def mentions(self, clauses: Iterable[Clause]) -> list[Mention]:
        for clause in (clauses := list(clauses)):
            if clause not in self._mentions:
                self._mentions[clause] = self.names.in_clause(clause)
        return [each for clause in clauses for each in self._mentions[clause]]

    def is_foe(self, key: str) -> bool:
        return self.who(key).side != self.who(self.poster).side

    def standing(self, foes: bool) -> list[str]:
        world = self.state.world
        here = [each for each in world.creatures.values() if not world.fight or each.id in world.fight.members]
        seen = [each for each in here if not (each.hidden or each.waiting or each.has("down" if foes else "dead"))]
        return [each.id for each in seen if self.is_foe(each.id) == foes]

    def _subjects(self) -> dict[Clause, str]:
        """Whose doing each clause tells of. One that is put to someone else, as an order is, is theirs."""
        subjects, whose, sentence, own = {}, self.poster, -1, self.poster
        line = 0
        for clause in self.post.prose:
            own = own if clause.line == line else self.poster
            whose = whose if clause.sentence == sentence else own
            line, sentence = clause.line, clause.sentence
            first = next(iter(self.mentions([clause])), None)
            if bidden := next(filter(_is_bidden, self.mentions([clause])), None):
                subjects[clause] = bidden.ids[0] if bidden.ids[0] in self.party else ""
                continue
            lead = clause.words[: first.start] if first else ()
            if first and has(lead, "^(?:seeing|watching)$") and clause.has(STRIKES):
                lead = ("as",)
            if first and all(has((word,), _LEADS) for word in lead):
                ally = not self.is_foe(first.ids[0])
                if (ally or first.end < len(clause.words)) and not first.owns:
                    subjects[clause] = first.ids[0] if clause.mood != "speech" else ""
                    if ally and clause.mood == "plain" and (first.ids[0] in self.party or not has(lead, _ASIDE)):
                        whose = first.ids[0]
                        own = whose if whose in self.party else own
                    continue
            if has(clause.words[:2], "i|he|she") and whose not in self.party:
                whose = self.poster
            subjects[clause] = (
                "" if clause.has("you|your|someone|somebody|please") and not clause.has("i|my") else whose
            )
        return subjects

    def plain(self, *whose: str) -> list[Clause]:
        """What the post says outright of the poster and any companions, or of these among them."""
        return [
            each for each in self.post.prose if each.mood == "plain" and self.subjects[each] in (whose or self.party)
        ]

    def called_to(self) -> list[Mention]:
        """Those whom the post's speech calls by name: `"Hold still, Nix."`"""
        named = self.mentions(each for each in self.post.prose if each.mood == "speech")
        return [each for each in named if each.ids != (self.poster,)]

    def sentence(self, clause: Clause) -> list[Clause]:
        return [each for each in self.post.prose if each.sentence == clause.sentence]

    def on_map(self, key: str) -> bool:
        return self.who(key).square is not None

    def takes(self, key: str, field: str) -> bool:
        kind = commands_of(self.state.rules).get(key)
        return kind is not None and field in kind.__struct_fields__

    def command(self, *words: str, flags: Sequence[str] = ()) -> Command:
        command = read_command(commands_of(self.state.rules), words)
        return with_flags(command, flags) if flags else command
