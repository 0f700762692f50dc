"""A standard action and a DC 15 Heal or Medicine check stabilize the dying, and stop bleeding.

A bleed deals its damage at the start of the creature's turn, until that check or any healing. Bleeds do not add up.
"""

from tablelaw.engine.commands import Command, Who
from tablelaw.engine.rolls import attempt
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.actions import take_action
from tablelaw.rules.d20.checks import SKILLS, skill_check
from tablelaw.rules.d20.health.hit_points import stabilize
from tablelaw.toml_text import CONTENT

rule = Rule("first-aid", __doc__, needs=["checks", "hit-points"], rulings=["A bleed with no amount deals 1."])
rule.fills(CONDITIONS, CONTENT / "d20/bleed.toml")


def _untended(who: Creature) -> bool:
    return who.has("stable") and not who.has("tended")


@rule.command("treat", group="Fight", example="treat pim orin", for_players=True)
class Treat(Command, frozen=True):
    """Give first aid to someone who is dying or bleeding."""

    name: Who
    patient: Who

    def perform(self, table: Table) -> None:
        who, patient = table.find(self.name), table.find(self.patient)
        if not (patient.has("dying") or patient.has("bleed") or _untended(patient)):
            raise Refusal(f"{patient.name} is neither dying nor bleeding.")
        take_action(table, who, "standard")
        if attempt(table, skill_check(table, who, "heal" if "heal" in table.rules[SKILLS] else "medicine", 15)):
            patient.remove("bleed")
            stabilize(table, patient)
