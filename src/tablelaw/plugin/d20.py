"""For a rule that builds on what Pathfinder and Starfinder share."""

from tablelaw.rules.d20.abilities import D100, formless, size_step, unliving
from tablelaw.rules.d20.blow import MISSED, automatic_critical, blow_at, roll_damage
from tablelaw.rules.d20.checks import save_ability
from tablelaw.rules.d20.experience import earn, mark
from tablelaw.rules.d20.hit_points import absorb, die, restore, stabilize
from tablelaw.rules.d20.levelling import MAX_LEVEL
from tablelaw.rules.d20.opportunity import CHANCE, Chance, provoke
from tablelaw.rules.d20.surprise import roll_initiative
from tablelaw.rules.d20.uses import POWERS, Power, Powers, Use, limits, powers_of, regain_use, spend_use
from tablelaw.rules.d20.weapons import drop_weapon, weapons

__all__ = [
    "CHANCE", "D100", "MAX_LEVEL", "MISSED", "POWERS", "Chance", "Power", "Powers", "Use", "absorb",
    "automatic_critical", "blow_at", "die", "drop_weapon", "earn", "formless", "limits", "mark", "powers_of",
    "provoke", "regain_use", "restore", "roll_damage", "roll_initiative", "save_ability", "size_step", "spend_use",
    "stabilize", "unliving", "weapons",
]  # fmt: skip
