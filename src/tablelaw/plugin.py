"""What a plug-in imports. These names stay as they are; the modules behind them may not."""

from tablelaw.dice import parse
from tablelaw.engine.commands import Command, Task, Who, Word
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import CONDITIONS, Effect, Modifier
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.orders import Decision, Option
from tablelaw.engine.parts import Book
from tablelaw.engine.rolls import BEFORE_ROLL, OFFER, ROLLED, Offer, Roll, attempt
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats, Sum, flagged
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.actions import take_action
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.harm import HARMED, LAND, MITIGATE, Harm, Healing, cure, inflict
from tablelaw.rules.core.steps import ENLIST, JOIN_FIGHT, REST, TURN_END, TURN_START, Resting
from tablelaw.rules.d20.blow import DECLARE, HIT, MISS, OPPOSE, REACH, STRUCK, Blow
from tablelaw.rules.d20.checks import saving_throw, skill_check

__all__ = [
    "BEFORE_ROLL", "CONDITIONS", "DECLARE", "ENLIST", "HARMED", "HIT", "JOIN_FIGHT", "LAND", "MISS", "MITIGATE",
    "OFFER", "OPPOSE", "REACH", "REST", "ROLLED", "STRUCK", "TURN_END", "TURN_START",
    "Blow", "Book", "Command", "Creature", "Decision", "Effect", "Figure", "Harm", "Healing", "Modifier", "Offer",
    "Option", "Refusal", "Resting", "Roll", "Rule", "Stats", "Sum", "Table", "Task", "Who", "Word",
    "afflict", "attempt", "cure", "flagged", "inflict", "parse", "saving_throw", "skill_check", "take_action", "veil",
]  # fmt: skip
