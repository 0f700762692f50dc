"""For a rule that builds on what Pathfinder and Starfinder share."""

from tablelaw.rules.abilities.limited import USABLE, Usable, Usables, Use, limits, regain_use, spend_use, usables_of
from tablelaw.rules.d20.advancement.experience import earn, mark
from tablelaw.rules.d20.advancement.levelling import MAX_LEVEL
from tablelaw.rules.d20.attack.blow import MISSED_BY, blow_at, roll_damage
from tablelaw.rules.d20.attack.opportunity import CHANCE, Chance, provoke, provoke_target
from tablelaw.rules.d20.checks import save_ability
from tablelaw.rules.d20.health.hit_points import absorb, die, restore, stabilize
from tablelaw.rules.d20.scores import D100, hardiness, heals_by_rest, size_step, unliving
from tablelaw.rules.d20.turns.surprise import roll_initiative

__all__ = [
    "CHANCE", "D100", "MAX_LEVEL", "MISSED_BY", "USABLE", "Chance", "Usable", "Usables", "Use", "absorb", "blow_at",
    "die", "earn", "hardiness", "heals_by_rest", "limits", "mark", "provoke", "provoke_target", "regain_use", "restore",
    "roll_damage", "roll_initiative", "save_ability", "size_step", "spend_use", "stabilize", "unliving", "usables_of",
]  # fmt: skip
