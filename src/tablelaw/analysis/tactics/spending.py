"""What an order of `ask` does when nobody is there to be asked."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from tablelaw.analysis.exact.outcomes import TooMuchWork
from tablelaw.analysis.exact.paths import Budget, Path, every_path
from tablelaw.dice import Dice
from tablelaw.engine.rolls import Offer, Roll
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Chosen, Table
from tablelaw.errors import Refusal
from tablelaw.rules.d20.attack.blow import REACH, Blow

SPENDING = {
    "pass": "passes on every question",
    "hoard": "takes whatever is free, and spends no points",
    "careful": "takes whatever is free, and spends a point to stay alive, or on a failing attack or save that the point"
    " is at least as likely as not to turn",
    "freely": "takes whatever is free, and spends all it can on any failing roll",
}
MAX_PATHS = 2_000
_WORTH_A_POINT = frozenset(("attack", "save", "stabilize"))


def by_tactic(spending: str, who: Creature, options: Sequence[Chosen], roll: Roll | None) -> Chosen | None:
    if spending == "pass":
        return None
    if roll is None:
        affordable = spending == "freely" or (spending == "careful" and who.has("down"))
        return options[0] if affordable or not options[0].cost else None
    dc = missed(spending, roll)
    if dc is None:
        return None
    usual = [option for option in options if not option.decision.rare]
    chances = [chance_to_turn(option, roll, dc) if isinstance(option, Offer) else 0 for option in usual]
    if roll.kind == "stabilize" and any(chances):
        return usual[chances.index(max(chances))]
    likely = [option for option, chance in zip(usual, chances, strict=True) if 2 * chance >= 1]
    return likely[0] if likely else (usual or options)[0] if spending == "freely" else None


def missed(spending: str, roll: Roll) -> int | None:
    """What a failing roll needs, if it is one that the tactic would spend on."""
    if spending != "freely" and (spending != "careful" or roll.kind not in _WORTH_A_POINT or roll.spent):
        return None
    dc = _needed(roll)
    return None if dc is None or roll.reaches(dc) else dc


def _needed(roll: Roll) -> int | None:
    """Players are taken to have worked out what they need to roll."""
    if isinstance(roll, Blow) and not roll.maneuver:
        return roll.target.stats[roll.who.stats.rules[REACH](roll)[0]] + roll.cover
    return roll.dc


@derived
def _known(stats: Stats) -> dict[tuple[object, ...], Fraction]:
    return {}


def chance_to_turn(offer: Offer, roll: Roll, dc: int) -> Fraction:
    """The exact chance that a failing roll succeeds once this has been spent on it."""
    roll, dc = replace(roll, die=int(roll.die), bonus=int(roll.bonus)), int(dc)
    case = (offer.name, offer.says, roll.kind, roll.dice, roll.naturals, roll.low, roll.sure, roll.spent, roll.die)
    known, key = _known(roll.who.stats), (*case, dc - roll.bonus)
    if key not in known:
        try:
            known[key] = sum((_turned(offer, roll, dc, path) for path in every_path(Budget(MAX_PATHS))), Fraction(0))
        except (TooMuchWork, Refusal):
            known[key] = Fraction(0)
    return known[key]


class _Supposing(Table):
    def __init__(self, roll: Roll, path: Path) -> None:
        concerned = {each.id: each.copy() for each in (roll.who, roll.against) if each}
        super().__init__(World(concerned), roll.who.stats.rules)
        self._path = path

    def roll(self, dice: Dice, label: str, who: Creature) -> int:
        return self._path.roll(dice)


def _turned(offer: Offer, roll: Roll, dc: int, path: Path) -> Fraction:
    table = _Supposing(roll, path)
    copies = table.world.creatures
    roll = replace(roll, who=copies[roll.who.id], against=roll.against and copies[roll.against.id])
    offer.apply(table, roll)
    return next(path.endings(()))[1] if roll.reaches(dc) else Fraction(0)
