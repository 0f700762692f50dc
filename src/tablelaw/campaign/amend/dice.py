"""The dice of commands that are run again: each recorded die goes back to the roll that it was thrown for."""

from collections import Counter
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from tablelaw.campaign.amend.moves import Move
from tablelaw.campaign.dice.entered import read_faces
from tablelaw.campaign.records import ENTERED, Draw
from tablelaw.engine.state.creature import Creature

Source = Callable[[str, Creature, int], Draw]
STAND_IN = "stand-in"
_BLOW = "attack"  # the die that begins a blow, so that a miss never hands its damage dice to the next


def stand_in(label: str, who: Creature, sides: int) -> Draw:
    """A middling face, so that a preview shows nobody the dice to come."""
    return Draw(label, who.id, sides, (sides + 1) // 2, STAND_IN)


def label_of(typed: str) -> str:
    return typed.partition("=")[0].strip().lower()


def _drawn_as(typed: str) -> str:
    """`aoo.damage` for `aoo.damage.2=5`."""
    words = label_of(typed).split(".")
    return ".".join(words[: 2 if words[0] == "aoo" else 1])


def _is_total(typed: str) -> bool:
    return any(each.is_total for each in read_faces(typed.partition("=")[2]))


class Recorded:
    """The dice of one action and its answers."""

    def __init__(self, moves: list[Move], source: Source, corrected: Iterable[str]) -> None:
        self.source = source
        self.old = [draw for move in moves for draw in move.draws]
        self.used: list[Draw] = []  # by the moves run again so far
        entered = {draw.label for draw in self.old if draw.stream == ENTERED}
        # A total stood for a face, and it is the face that stays when the bonus is corrected.
        totals = [each for move in moves for each in move.dice if _is_total(each)]
        self._settled = entered & {*map(_drawn_as, totals), *map(_drawn_as, corrected)}
        self._moves = moves
        self._spare: list[tuple[object, Draw]] = []
        self._begun = False

    def begin(self, ids: dict[str, str]) -> None:
        """Before its first move, hand its dice to the ids that their creatures have in this run."""
        if self._begun:
            return
        self._begun = True
        self.old = [replace(draw, who=ids.get(draw.who) or draw.who) for draw in self.old]
        self._spare = [
            (place, draw)
            for place, draw in _placed(self.old)
            if draw.stream != ENTERED or draw.label in self._settled or not _typed(self._moves, draw)
        ]

    def still_typed(self, dice: list[str]) -> list[str]:
        """The entered dice to give again. Those that were not needed the first time may be now."""
        return [each for each in dice if _drawn_as(each) not in self._settled]

    def draw(self, so_far: list[Draw], label: str, who: Creature, sides: int) -> Draw:
        place, _ = _placed([*self.used, *so_far, Draw(label, who.id, sides, 0, "")])[-1]
        found = next((draw for where, draw in self._spare if where == place), None)
        if found is None:
            found = self.source(label, who, sides)
            self._spare.append((place, found))  # a second try of the same move gets the same die
        return found

    def new(self) -> list[Draw]:
        """What was rolled or entered for the first time, even for a move that then came to nothing."""
        rolled = [draw for _, draw in self._spare if draw.stream != ENTERED and draw not in self.old]
        entered = Counter(draw for draw in self.used if draw.stream == ENTERED) - Counter(self.old)
        return [*rolled, *entered.elements()]

    def voided(self) -> list[Draw]:
        return list((Counter(self.old) + Counter(self.new()) - Counter(self.used)).elements())


def _typed(moves: list[Move], draw: Draw) -> bool:
    return any(_drawn_as(each) == draw.label for move in moves for each in move.dice)


def _placed(draws: Iterable[Draw]) -> list[tuple[object, Draw]]:
    """Each die with its place: what it is, the roller's blow that it belongs to, and which of its like it is."""
    seen: Counter[object] = Counter()
    placed: list[tuple[object, Draw]] = []
    for draw in draws:
        prefix, _, name = draw.label.rpartition(".")
        seen[draw.who, prefix] += name == _BLOW
        kind = (draw.label, draw.who, draw.sides, seen[draw.who, prefix])
        seen[kind] += 1
        placed.append(((kind, seen[kind]), draw))
    return placed
