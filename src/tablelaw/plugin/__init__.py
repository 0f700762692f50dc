"""What a plug-in imports. These names stay as they are; the modules behind them may not.

What only some rules need is in `abilities`, `turns`, `points`, `text`, `d20` and `pf1`, which load when imported.
"""

from tablelaw.dice import parse
from tablelaw.engine import figures
from tablelaw.engine.beats import DETAIL, Beat
from tablelaw.engine.commands import MAX_REMARK, Anyone, Command, Task, Who, Word
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.orders import NEVER, Decision, Option
from tablelaw.engine.rolls import BEFORE_ROLL, OFFER, ROLLED, THROWN, Offer, Roll, attempt, make
from tablelaw.engine.rulesets.parts import Book, Setting, Slot
from tablelaw.engine.rulesets.phases import Layer, Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect, Ends, Modifier
from tablelaw.engine.state.stats import Stats, Sum, derived, flagged
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.audit import AUDIT, Findings
from tablelaw.rules.core.creatures.fiat import overruled
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.harm import HARMED, HEAL, LAND, MITIGATE, SOAK, Harm, Healing, cure, inflict
from tablelaw.rules.core.steps import (
    EDITED,
    ENLIST,
    JOIN_FIGHT,
    RANKS,
    REST,
    SETTLE,
    TURN_END,
    TURN_START,
    Editing,
    Resting,
    review,
)
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.core.time.actions import take_action
from tablelaw.rules.d20.attack.blow import DECLARE, HIT, MISS, OPPOSE, REACH, STRUCK, Blow
from tablelaw.rules.d20.attack.opportunity import spends_opportunity
from tablelaw.rules.d20.attack.weapons import best_melee, melee_ability
from tablelaw.rules.d20.checks import saving_throw, skill_check
from tablelaw.rules.d20.scores import D20

__all__ = [
    "AUDIT", "BEFORE_ROLL", "CONDITIONS", "D20", "DECLARE", "DETAIL", "EDITED", "ENLIST", "HARMED", "HEAL", "HIT",
    "JOIN_FIGHT", "LAND", "MAX_REMARK", "MISS", "MITIGATE", "NEVER", "OFFER", "OPPOSE", "RANKS", "REACH", "REST",
    "ROLLED", "SETTLE", "SOAK", "STRUCK", "THROWN", "TURN_END", "TURN_START", "Anyone", "Beat", "Blow", "Book",
    "Command", "Creature", "Decision", "Editing", "Effect", "Ends", "Figure", "Findings", "Harm", "Healing", "Layer",
    "Modifier", "Offer", "Option", "Phase", "Refusal", "Resting", "Roll", "Rule", "Ruleset", "Section", "Setting",
    "Slot", "Stats", "Sum", "Table", "Task", "Who", "Word", "afflict", "attempt", "best_melee", "cure", "derived",
    "figures", "flagged", "inflict", "make", "melee_ability", "overruled", "parse", "review", "saving_throw", "settle",
    "skill_check", "spends_opportunity", "take_action", "veil",
]  # fmt: skip
