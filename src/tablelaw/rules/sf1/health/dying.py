"""HP stop at 0, where a character is unconscious and dying, and loses 1 Resolve Point at the end of each turn.

That spares the turn on which it dropped. Death comes when a point is owed and none is left, or when the damage left
over at 0 HP reaches maximum HP. While dying, the round's first HP damage costs 1 Resolve, and each later hit of over
half maximum HP 1 more. Damage to the stable starts them dying again. Nonlethal damage leaves its target stable.
An NPC dies at 0 HP, unless the last damage was nonlethal. One with ferocity first fights on until the end of its next
turn, or until it is hurt again.
"""

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.state.stats import Stats, flagged
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import LAND, SOAK, Harm
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.core.steps import EXPIRED, SETTLE, TURN_END, Marked
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.d20.health.hit_points import absorb, die

rule = Rule(
    "sf1-dying",
    __doc__,
    needs=["stamina", "sf1-conditions"],
    replaces=["dying"],
    rulings=[
        "A creature's round runs from the start of its own turn.",
        "The hit that starts the dying costs no Resolve. Nonlethal damage does nothing more to one at 0 HP.",
    ],
)
rule.declares(flags=["last breaths"])
rule.fills(FLAGS, {"ferocity": "fights on for a round at 0 HP"})
rule.fills(CONDITIONS, {"fighting on": {"text": "At 0 HP, it dies when its next turn ends or when it is hurt again."}})
NPCS = rule.setting(
    "npcs",
    "dead",
    "An NPC at 0 HP is `dead`; or dies after `three-rounds`, or at once if hurt again; or, with `resolve`, "
    "follows the PCs' rules if it has Resolve Points.",
    "three-rounds",
    "resolve",
)

_FADING = "last breaths"
_RAGING = "fighting on"


def on_resolve(stats: Stats) -> bool:
    """Whether it dies as a PC does."""
    heroic = stats.rules[NPCS] == "resolve" and stats["resolve"] > 0 and "never-dying" not in stats.flags
    return stats.pc or heroic


@rule.on(SOAK, order=Phase.LAST, when=flagged("stable"))
def jolt(table: Table, harm: Harm) -> None:
    if harm.dealt > 0 and not harm.nonlethal:
        harm.who.remove("stable")


@rule.owns(LAND)
def off_hit_points(table: Table, harm: Harm) -> None:
    who, was_up = harm.who, harm.who["hp"] > 0
    absorb(table, harm, "hp", "HP")
    harm.sole_pool = not who.stats["stamina"]
    if who["hp"] > 0:
        return
    if harm.nonlethal:
        if was_up or who.has(_RAGING):
            who.add(Effect("stable"))
    elif who.has(_RAGING):
        die(who)
    elif harm.amount >= who.stats["hp"] or who.has(_FADING):
        harm.notes += ("massive damage",) * (table.listening and not who.has(_FADING))
        die(who)
    elif was_up and who.has("ferocity") and not on_resolve(who.stats):
        who.add(Effect(_RAGING, f"{rule.name}/npc", ends=table.world.through_next_turn(who)))
    elif was_up:
        who.used["dropped"] = 1
    elif who.has("dying") and ("hurt while dying" not in who.used or 2 * harm.amount > who.stats["hp"]):
        who.used["hurt while dying"] = 1
        if _owe(who) and table.listening:
            harm.notes += (f"1 Resolve lost, leaving {who['resolve']}",)


def _owe(who: Creature) -> bool:
    if not (paid := who.lose("resolve", 1)):
        die(who)
    return bool(paid)


@rule.on(SETTLE)
def judge(table: Table, who: Creature) -> None:
    if who["hp"] > 0:
        if who.effects:
            who.remove("dying", "stable", "tended", _FADING, _RAGING)
        return
    who["hp"], stats = 0, who.stats
    if "stable" in stats.flags and "dead" not in stats.flags:
        who.remove(_FADING, _RAGING)
        who.keep(rule.name)
    elif _RAGING in stats.flags and "dead" not in stats.flags:
        return
    elif "dead" in stats.flags or not (on_resolve(stats) or stats.rules[NPCS] == "three-rounds"):
        who.remove(_FADING, _RAGING)
        die(who)
    else:
        who.keep(rule.name, "dying")
        if not (on_resolve(stats) or who.has(_FADING)):
            who.add(Effect(_FADING, f"{rule.name}/npc", ends=table.world.after(3), quiet=True))


@rule.on(EXPIRED)
def breathe_its_last(table: Table, ended: Marked) -> None:
    if ended.effect.name in (_FADING, _RAGING):
        before = ended.who.stats.conditions
        die(ended.who)
        settle(table, ended.who, before)


@rule.on(TURN_END, when=lambda stats: "dying" in stats.flags and on_resolve(stats))
def slip_away(table: Table, who: Creature) -> None:
    before = who.stats.conditions
    if who.has("dying") and "dropped" not in who.used:
        text = f"loses 1 Resolve while dying, leaving {who['resolve']}" if _owe(who) else "has no Resolve left to lose"
        table.tell(f"{who.name} {text}.", who, secret=who.player is None)
        settle(table, who, before)
