"""One who is stable and still down makes a Constitution check each hour: 20 wakes it with 1 HP, and 9 or less kills.

After 8 hours it wakes with 1 HP a level. An attendant who makes a DC 15 Medicine check gives +2, and a floor of 10.
"""

from tablelaw.engine.beats import DETAIL, Beat
from tablelaw.engine.commands import Command, Who
from tablelaw.engine.rolls import attempt, make
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.steps import REST, SETTLE, TIME, Passing, Resting
from tablelaw.rules.d20.checks import skill_check
from tablelaw.rules.d20.health.hit_points import die

rule = Rule(
    "lying-stable",
    __doc__,
    needs=["sf1-dying"],
    rulings=[
        "The hours count from when it became stable. `tend` names the attendant, who stays until the patient wakes.",
        "The HP for waking after 8 hours are that night's healing, and do not come twice.",
    ],
)
rule.declares(stats=["minutes down"], flags=["attended", "slept it off"])
rule.rolls(stabilize=20)

_ATTENDED, _SLEPT, _MINUTES = "attended", "slept it off", "minutes down"


@rule.command("tend", group="Time", example="tend pim vex", for_players=True)
class Tend(Command, frozen=True):
    """Attend someone who is stable and unconscious, through the hours to come."""

    name: Who
    patient: Who

    def perform(self, table: Table) -> None:
        who, patient = table.find(self.name), table.find(self.patient)
        if who.has("down") or not patient.has("stable"):
            raise Refusal("The attendant must be awake, and the patient stable at 0 HP.")
        patient.remove(_ATTENDED)
        patient.add(Effect(_ATTENDED, rule.name, against=who.id, quiet=True))
        table.tell(f"{who.name} attends {patient.name}.", who, patient)


def _well_attended(table: Table, who: Creature) -> bool:
    effect = who.effect(_ATTENDED)
    medic = table.world.creatures.get(effect.against) if effect else None
    return medic is not None and not medic.has("down") and attempt(table, skill_check(table, medic, "medicine", 15))


@rule.on(TIME, when=flagged("stable"))
def hour_by_hour(table: Table, passing: Passing) -> None:
    who = passing.who
    who[_MINUTES] += passing.minutes  # an hour at the most
    if who[_MINUTES] % 60 >= passing.minutes:
        return
    if who[_MINUTES] >= 8 * 60:
        who.regain("hp", who.stats["level"])
        who.add(Effect(_SLEPT, rule.name, ends=table.world.after(1), quiet=True))
        return
    check, attended = skill_check(table, who, "con", None, "stabilize"), _well_attended(table, who)
    check.secret = True
    if attended:
        check.add(2, "attendant")
    total = make(table, check).total
    wakes, dies = total >= 20, total < 10 and not attended
    outcome = "wakes" if wakes else "slips away" if dies else "no change"
    table.verdict(check, outcome, Beat(words=f"{who.name} {outcome}.") if wakes or dies else DETAIL)
    if wakes:
        who["hp"] = 1
    elif dies:
        die(who)


@rule.on(REST, order=Phase.LATE, when=flagged(_SLEPT))
def healed_already(table: Table, rest: Resting) -> None:
    rest.who["hp"] = min(rest.who["hp"], max(1, rest.nights) * rest.who.stats["level"])


@rule.on(SETTLE, order=Phase.LATE)
def start_afresh(table: Table, who: Creature) -> None:
    if (_MINUTES in who.tally or _ATTENDED in who.stats.flags) and not who.has("stable"):
        who.tally.pop(_MINUTES, None)
        who.remove(_ATTENDED)
