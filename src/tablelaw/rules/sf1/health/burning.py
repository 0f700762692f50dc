"""The burning take fire damage at the start of their turn, 1d6 unless an amount is stated. Several burns add up.

At the end of the turn a Reflex save puts the fire out: DC 10 plus the damage just taken, with +2 for each earlier try.
Corroding and frostbite are the same with acid and cold.
"""

from tablelaw.dice import parse
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import CONDITIONS
from tablelaw.engine.narration import veil
from tablelaw.engine.phases import Phase
from tablelaw.engine.rolls import attempt
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import Harm, inflict
from tablelaw.rules.core.steps import EXPIRED, TURN_END, TURN_START, Marked
from tablelaw.rules.core.time.clock import lapse
from tablelaw.rules.d20.checks import saving_throw

rule = Rule("burning", __doc__, needs=["checks"], rulings=["Water, or rolling on the ground, is the GM's to apply."])
rule.declares(stats=["tries"])

KINDS = {"burning": "fire", "corroding": "acid", "frostbitten": "cold"}
rule.fills(
    CONDITIONS, {name: {"text": f"Takes {kind} damage each turn.", "spares": [kind]} for name, kind in KINDS.items()}
)


@rule.on(TURN_START, order=Phase.EARLY, when=flagged(*KINDS))
def burn(table: Table, who: Creature) -> None:
    for name, kind in KINDS.items():
        if amounts := [effect.note or "1d6" for effect in who.effects if effect.name == name]:
            rolled = table.roll(parse("+".join(amounts)), "damage", who)
            if table.listening:
                table.tell(f"{who.name} is {name}: {veil(who, table.shown(), str(rolled))}", who)
            inflict(table, harm := Harm(who, energy={kind: max(0, rolled)}))
            who.used[name] = harm.dealt


@rule.on(TURN_END, order=Phase.EARLY, when=flagged(*KINDS))
def put_it_out(table: Table, who: Creature) -> None:
    for name in [name for name in KINDS if name in who.used and who.has(name)]:
        save = saving_throw(table, who, "ref", 10 + who.used[name])
        if tries := who[f"tries.{name}"]:
            save.add(2 * tries, "earlier tries")
        who[f"tries.{name}"] += 1
        if attempt(table, save):
            _end(table, who, name)


def _end(table: Table, who: Creature, name: str) -> None:
    lapse(table, who, who.drop(lambda effect: effect.name == name)[:1])


@rule.on(EXPIRED)
def forget_the_tries(table: Table, ended: Marked) -> None:
    ended.who.tally.pop(f"tries.{ended.effect.name}", None)
