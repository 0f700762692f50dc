"""Any creature can be a minion, an elite or a boss.

An elite has twice its HP and vigor, half as many WP again, 1 extra feat, and 1 hero, luck and action point. It is
worth twice its XP, and has treasure as for its CR + 1. A boss has five times its HP and vigor, twice its WP, 3 extra
feats and 3 of each of those points, and has treasure as for its CR + 2.

A minion has 1 HP. It dies to damage that beats its DR, or to a second hit that doesn't. It never bleeds. It always
deals minimum damage, so enough DR leaves it only criticals and teamwork.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tablelaw.dice import parse
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.rolls import BEFORE_ROLL, Roll
from tablelaw.engine.rulesets.phases import Layer, Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, Sum, flagged
from tablelaw.engine.table import Table
from tablelaw.rules.core.creatures.audit import AUDIT, Findings
from tablelaw.rules.core.harm import HEAL, MITIGATE, SOAK, Harm, Healing
from tablelaw.rules.core.spending import DAMAGE_ROLLS
from tablelaw.rules.core.steps import ENLIST, RANKS, REST, SETTLE, Resting
from tablelaw.rules.d20.attack.blow import DECLARE, HIT, Blow, blow_at
from tablelaw.rules.d20.attack.weapons import best_melee
from tablelaw.rules.d20.health.hit_points import die
from tablelaw.text import counted

rule = Rule(
    "ranks",
    __doc__,
    needs=["hit-points"],
    rulings=[
        "A minion is worth a quarter of its XP, and has treasure as for its CR. A boss is worth five times its XP.",
        "To beat DR is to be strictly more. A critical kills a minion, and so does nonlethal damage that beats its DR.",
        "A minion has no vigor and no WP, and no rule about WP applies to it.",
        "Energy that a minion resists whole is no hit. Healing or a night's rest makes it forget a first hit.",
        "Each minion that aids another's attack adds its own minimum damage to that blow, once, before DR.",
        "The GM picks the extra feats, as `rank_feats` on the sheet, and `audit` reports unpicked ones.",
        "A creature whose rank changes keeps its damage, but that alone does not drop it.",
        "Ranks scale and grant only the pools that exist.",
    ],
)
rule.declares(stats=["hits", "ranked"])
MINION_XP = rule.setting("minion_xp", 0.25, "What a minion's XP is multiplied by.")
BOSS_XP = rule.setting("boss_xp", 5.0, "What a boss's XP is multiplied by.")


class Rank(NamedTuple):
    hp: int
    wounds: float
    feats: int
    points: int
    treasure: int


MIGHTY = {"elite": Rank(2, 1.5, 1, 1, 1), "boss": Rank(5, 2, 3, 3, 2)}
NAMES = rule.owns(RANKS)(("minion", *MIGHTY))


def is_mighty(stats: Stats) -> bool:
    """An elite or a boss, while there are ranks."""
    return stats.sheet.rank in MIGHTY and stats.rules.has(rule.name)


def is_minion(stats: Stats) -> bool:
    return stats.sheet.rank == "minion"


@rule.derives("hp", order=Layer.MULTIPLIED)
def scale_hit_points(stats: Stats, total: Sum) -> None:
    if (rank := stats.sheet.rank) in NAMES:
        total.become(total.total * MIGHTY[rank].hp if rank in MIGHTY else 1, rank)


@rule.derives("wounds", order=Layer.MULTIPLIED)
def scale_wounds(stats: Stats, total: Sum) -> None:
    if (rank := stats.sheet.rank) in NAMES:
        total.become(int(total.total * MIGHTY[rank].wounds) if rank in MIGHTY else 0, rank)


@rule.derives("vigor", order=Layer.MULTIPLIED)
def no_vigor(stats: Stats, total: Sum) -> None:
    if is_minion(stats):
        total.become(0, "minion")


@rule.derives("hero", "luck", "action")
def grant_points(stats: Stats, total: Sum) -> None:
    if (rank := stats.sheet.rank) in MIGHTY:
        total.add(MIGHTY[rank].points, rank)


@rule.derives("xp_value", order=Layer.MULTIPLIED)
def scale_experience(stats: Stats, total: Sum) -> None:
    if (rank := stats.sheet.rank) in NAMES:
        times = {"minion": stats.rules[MINION_XP], "elite": 2, "boss": stats.rules[BOSS_XP]}[rank]
        total.become(int(round(total.total * times, 6)), rank)


@rule.derives("treasure_steps")
def more_treasure(stats: Stats, total: Sum) -> None:
    if (rank := stats.sheet.rank) in MIGHTY:
        total.add(MIGHTY[rank].treasure, rank)


@rule.on(ENLIST, order=Phase.EARLY)
def survive_a_change_of_rank(table: Table, who: Creature) -> None:
    number = NAMES.index(who.sheet.rank) + 1 if who.sheet.rank in NAMES else 0
    if number == who["ranked"]:
        return
    who["ranked"] = number
    for pool, least in (("hp", 1), ("wounds", 1), ("vigor", 0)):
        if who[pool] < least and not who.has("down"):
            who[pool] = min(least, who.stats[pool])


@rule.on(MITIGATE, order=Phase.FIRST, when=is_minion)
def count_the_hit(table: Table, harm: Harm) -> None:
    harm.who["hits"] += harm.physical > 0


@rule.on(SOAK, order=Phase.FIRST, when=is_minion)
def fall(table: Table, harm: Harm) -> None:
    who = harm.who
    if harm.dealt > 0 or harm.critical or harm.direct or who["hits"] > 1:
        who["hp"] = who["hits"] = 0
        if table.listening:
            why = "a critical" if harm.critical else "enough" if harm.dealt else "a second hit"
            harm.notes += (f"{why} to fell a minion",)
    harm.amount = harm.direct = 0


@rule.on(SETTLE, order=Phase.EARLY, when=is_minion)
def never_bleed(table: Table, who: Creature) -> None:
    who.remove("bleed")
    if who["hp"] <= 0:
        die(who)


@rule.on(HEAL, when=is_minion)
def patch_up(table: Table, healing: Healing) -> None:
    healing.who["hits"] = 0


@rule.on(REST, when=is_minion)
def sleep(table: Table, rest: Resting) -> None:
    if rest.nights:
        rest.who["hits"] = 0


@rule.on(HIT, order=Phase.LATER, when=is_minion)
def never_maximum(table: Table, blow: Blow) -> None:
    blow.maximized = False


@rule.on(BEFORE_ROLL, order=Phase.LATER, when=is_minion)
def minimum_damage(table: Table, roll: Roll) -> None:
    if roll.kind in DAMAGE_ROLLS:
        roll.die, roll.fixed = roll.dice.minimum, True


@rule.on(DECLARE, when=flagged("aided"))
def teamwork(table: Table, blow: Blow) -> None:
    who, target = blow.who, blow.target
    aids = [each for each in who.effects if each.once == "attack" and each.against == target.id]
    aiders = dict.fromkeys(each.origin.who for each in aids if each.origin)
    for aider in filter(None, map(table.world.creatures.get, aiders)):
        weapon = best_melee(aider.stats)
        if is_minion(aider.stats) and weapon and not blow.maneuver:
            least = blow_at(aider, target, weapon, 0).least_damage
            blow.extra += ((parse(str(least)), ""),)
            if table.listening:
                table.tell(f"{aider.name} joins in{veil(aider, f', for {least} more damage on a hit')}.", aider, who)


@rule.on(AUDIT, when=lambda stats: stats.sheet.rank or stats.sheet.rank_feats)
def audit(table: Table, found: Findings) -> None:
    sheet = found.who.sheet
    due, picked = MIGHTY[sheet.rank].feats if sheet.rank in MIGHTY else 0, len(sheet.rank_feats)
    if picked < due:
        found.problems.append(f"{counted(due - picked, 'extra feat')} for its rank to pick (`rank_feats`).")
    elif picked > due:
        found.problems.append(f"It has {counted(picked, 'extra feat')}, and its rank gives {due}.")


@rule.shows(Section.HEADING)
def show(who: Creature) -> Iterator[Figure]:
    if who.sheet.rank:
        yield Figure("rank", "rank", who.sheet.rank, brief=True)
    if is_minion(who.stats):
        yield Figure("hits", "hits taken" if who["hits"] else "", who["hits"], pool="hits", brief=True)
