"""At 0 HP a creature is disabled, below that it is dying, and at minus its Constitution score it is dead.

Each turn the dying make a DC 10 Constitution check, with their negative HP as a penalty: a success or a natural 20
stabilizes, and a failure costs 1 HP. The stable make that check each hour to wake, and lose 1 HP on a failure unless
they were tended or healed. A standard action costs the disabled 1 HP. Diehard stays up, disabled. Ferocity stays up,
staggered, and loses 1 HP a round. Undead, constructs and swarms are destroyed at 0 HP.
"""

from tablelaw.engine.rolls import Roll, make
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats, Sum, flagged
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import LAND, Harm
from tablelaw.rules.core.steps import SETTLE, TIME, TURN_START, Passing
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.core.time.actions import ACTED, Act
from tablelaw.rules.d20.health.hit_points import die, stabilize
from tablelaw.rules.d20.scores import D20

rule = Rule(
    "dying", __doc__, needs=["hit-points", "hit-dice", "conditions"], rulings=["Diehard always chooses to stay up."]
)
rule.declares(flags=["awake"])
rule.rolls(stabilize=20)


@rule.derives("least_hp")
def no_floor(stats: Stats, total: Sum) -> None:
    total.add(-1_000_000, "hit points go below 0")


@rule.owns(LAND)
def off_hit_points(table: Table, harm: Harm) -> None:
    lost = harm.amount + harm.direct
    harm.who.tally["hp"] = harm.who.tally.get("hp", 0) - lost
    harm.who.remove("stable", "tended", "awake")
    if table.listening:
        harm.notes += (f"{lost} to HP",)
        harm.sole_pool = True


@rule.on(SETTLE)
def judge(table: Table, who: Creature) -> None:
    hp, stats = who["hp"], who.stats
    if hp > 0:
        if who.effects:
            who.remove("stable", "tended", "awake")
            who.keep(rule.name)
    elif who.has("dead") or (not who.has("deathless") and (who.has("never-dying") or hp <= -stats["con"])):
        who.keep(rule.name)
        die(who)
    elif hp < 0 and stats.sheet.has("ferocity"):
        who.keep(rule.name, "staggered", "fighting on")
    elif hp == 0 or stats.sheet.has("diehard") or not stats.flags.isdisjoint(("awake", "stays-up")):
        who.remove("stable")
        who.keep(rule.name, "disabled")
    else:
        who.keep(rule.name, *[] if "stable" in stats.flags else ["dying"])


def _lose_one(table: Table, who: Creature, why: str) -> None:
    who["hp"] -= 1
    table.tell(f"{who.name} loses 1 HP {why}.", who, secret=who.player is None, kind="fate")
    settle(table, who)


def _rallies(table: Table, who: Creature, purpose: str) -> bool:
    roll = Roll(who, "stabilize", "stabilize", D20, who.stats["check.con"], 10, secret=True, open_goal=True)
    roll.add(who["hp"], "negative HP")
    if table.listening:
        roll.title = f"{who.name}'s check to {purpose}"
    roll.success = make(table, roll).reaches(10) or roll.die == 20
    table.verdict(roll, "success" if roll.success else "failure")
    return roll.success


@rule.on(TURN_START, when=flagged("dying", "fighting on"))
def bleed_out(table: Table, who: Creature) -> None:
    if who.has("dying") and "ongoing damage" not in who.used and _rallies(table, who, "stabilize"):
        stabilize(table, who, aided=False)
    elif who.has("dying") or who.has("fighting on"):
        _lose_one(table, who, "while dying")


@rule.on(TIME, when=flagged("stable"))
def lie_still(table: Table, passing: Passing) -> None:
    who = passing.who
    if passing.hours and _rallies(table, who, "wake"):
        who.add(Effect("awake", quiet=True))
    elif passing.hours and not who.has("tended"):
        who["hp"] -= 1


@rule.on(ACTED, when=flagged("disabled"))
def strain(table: Table, act: Act) -> None:
    if act.kind != "move" and act.who.has("disabled"):
        act.who.remove("awake")
        _lose_one(table, act.who, "for acting while disabled")
