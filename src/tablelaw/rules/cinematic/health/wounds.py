"""A creature has hit points (HP) and wound points (WP), and dies when its WP are gone.

A PC starts with HP equal to its Con score, plus the largest roll of its first hit die, plus 10, and gains HP as usual
afterwards. WP are the Con score plus the largest roll of the first hit die; each later level adds the Con modifier
plus 1, 2, 3 or 4 for a d6, d8, d10 or d12. Toughness adds 3 to each of HP, vigor and WP, and 1 at every later level.

The wound threshold is half of WP. At or below it a creature is wounded and fatigued. While it has HP or vigor, a
standard or move action costs it 1 WP, and it must make a DC 10 Con check or fall unconscious.

HP stop at 0, and further damage comes off WP. The WP lost that way are the depth. From depth 0 to its Con modifier a
creature is staggered. Deeper, it is dying: each round it rolls d100, is stable on a roll no higher than its WP, and
otherwise loses 1 WP. Diehard fights on at 0 HP, not staggered, until its threshold. Ferocity fights on until dead,
staggered only from its threshold down.
"""

from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rolls import Roll, attempt
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.state.stats import Stats, Sum, derived, flagged
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import HEAL, LAND, Harm, Healing
from tablelaw.rules.core.steps import REST, SETTLE, TURN_START, Resting
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.core.time.actions import ACTED, Act
from tablelaw.rules.d20.checks import skill_check
from tablelaw.rules.d20.health.hit_points import absorb, die, restore, stabilize
from tablelaw.rules.d20.scores import D100, hardiness, heals_by_rest, unliving
from tablelaw.rules.pf1.health.hit_dice import hit_dice, own_constitution, toughness

rule = Rule(
    "wounds",
    __doc__,
    needs=["hit-points", "hit-dice", "conditions"],
    replaces=["dying"],
    rulings=[
        "Thresholds and percentages use maximum WP.",
        "From a sheet's stock total, a PC's HP are that total, less the Con modifier, plus the Con score and 10, with "
        "the stock Toughness bonus swapped for level + 2. The first class listed gives the first hit die. A level adds "
        "at least 1 WP.",
        "Other creatures keep their printed HP, and get WP from their hit dice by the same formula.",
        "Undead use Cha for Con and constructs use 10. Both are dead at 0 HP, and never fatigued, dying or in shock.",
        "The wounded cost is paid once a turn, after the action. The fatigue applies with or without HP.",
        "Failing that check is shock: unconscious, not bleeding, and awake after a stabilize roll, a hero point or any "
        "healing. Dying overrides shock.",
        "Those fighting on through Diehard or ferocity pay neither that cost nor the check.",
        "Temporary Con, as from rage, changes HP by the stock amount, and never WP or vigor.",
        "With a negative Con modifier the staggered band is depth 0 alone. A standard action while in the band costs "
        "1 WP, which counts as depth and replaces the wounded cost. A critical's own wound damage is not depth.",
        "The stabilize roll comes at the start of the creature's turn. Any healing, or a DC 15 Heal check, stabilizes. "
        "New damage restarts dying.",
        "Diehard at 0 HP and at or under the threshold is unconscious and stable. Ferocity does not bleed.",
        "Healing fills HP, then vigor. Directed at wounds it restores 1 WP for each die instead.",
        "One that fell at 0 HP wakes, and its depth is cleared, when it has 1 HP.",
        "A night's rest restores HP and vigor equal to the level, and some WP. A day of bed rest doubles all three.",
        "Regeneration keeps a creature's last WP.",
    ],
)
rule.declares(stats=["depth"])
BASIS = rule.setting("basis", "maximum", "The WP behind the stabilize chance, clobbered and massive damage.", "current")
NPC_HP = rule.setting("npc_hp", "printed", "Whether other creatures gain HP as a PC does.", "heroic")
PER_NIGHT = rule.setting("per_night", 1, "The WP that a night's rest restores.")
rule.rolls(stabilize=100)
rule.fills(
    CONDITIONS,
    {
        "wounded": {"text": "At or under the wound threshold: acting costs 1 WP, and risks shock."},
        "shock": {
            "text": "Wakes on a stabilize roll or any healing.",
            "phrase": "in shock",
            "implies": ["unconscious"],
            "visible": False,
        },
    },
)
_AILING = frozenset(("wounded", "staggered", "fighting on", "down"))
SHOCK = Effect("shock", f"{rule.name}/shock")


def _tough(stats: Stats) -> int:
    return len(hit_dice(stats)) + 2 if toughness(stats) else 0


@rule.derives("hp")
def heroic_hit_points(stats: Stats, total: Sum) -> None:
    if stats.pc or stats.rules[NPC_HP] == "heroic":
        score = own_constitution(stats)
        total.add(score - (score // 2 - 5) + 10, "heroic")
        total.add(_tough(stats) - toughness(stats), "heroic Toughness")


@rule.derives("wounds")
def wound_points(stats: Stats, total: Sum) -> None:
    (first, *later), score = hit_dice(stats), own_constitution(stats)
    total.add(score, hardiness(stats).capitalize())
    total.add(first, "first hit die")
    total.add(sum(max(1, score // 2 - 5 + max(1, sides // 2 - 2)) for sides in later), "later levels")
    total.add(_tough(stats), "Toughness")


@rule.derives("wound_threshold")
def threshold(stats: Stats, total: Sum) -> None:
    total.add(stats["wounds"] // 2, "half of WP")


def basis(who: Creature, since_lost: int = 0) -> int:
    """The WP that a hit or a stabilize roll is measured against."""
    return who.stats["wounds"] if who.stats.rules[BASIS] == "maximum" else who["wounds"] + since_lost


def _sink(who: Creature, amount: int) -> int:
    lost = who.lose("wounds", amount)
    who["depth"] += lost
    return lost


@rule.owns(LAND)
def off_hit_points_then_wounds(table: Table, harm: Harm) -> None:
    who = harm.who
    if "stable" in who.stats.flags and (harm.amount > 0 or not harm.nonlethal):
        who.remove("stable")
        who.keep(rule.name, "dying")
    absorb(table, harm, "hp", "HP")
    if harm.amount > 0 or harm.direct:
        lost = _sink(who, harm.amount) + who.lose("wounds", harm.direct)
        harm.record("wounds", lost)
        if table.listening and lost:
            direct = min(harm.direct, lost)
            harm.notes += (f"{lost - direct} to WP",) if lost > direct else ()
            harm.notes += (f"and {direct} straight to WP",) if direct else ()


@rule.on(SETTLE)
def judge(table: Table, who: Creature) -> None:
    stats, hp, wounds = who.stats, who["hp"], who["wounds"]
    if hp > 0 and wounds > stats["wound_threshold"] and stats.flags.isdisjoint(_AILING):
        return
    if hp < 0:  # its maximum has shrunk, or it fell under other rules
        who["hp"] = 0
        wounds, hp = wounds - _sink(who, -hp), 0
    if wounds <= 0 < stats["wounds"] and "deathless" in stats.flags:
        wounds = who["wounds"] = 1
    has_wounds = stats["wounds"] > 0
    if who.has("dead") or (has_wounds and wounds <= 0) or (hp == 0 and (who.has("never-dying") or not has_wounds)):
        who.keep(rule.name)
        die(who)
        return
    wounded = has_wounds and wounds <= stats["wound_threshold"]
    conditions = ("wounded", "fatigued")[: 1 if unliving(stats) else 2] if wounded else ()
    if hp > 0:
        who.tally.pop("depth", None)
        who.remove("stable", "tended")
    else:
        conditions += _at_no_hit_points(who, wounded)
    who.keep(rule.name, *conditions)
    if "dying" in conditions:
        who.remove("shock")


@derived
def _last_reserves(stats: Stats) -> tuple[bool, bool, int]:
    """Ferocity, Diehard, and the depth to which it is only staggered."""
    return stats.sheet.has("ferocity"), stats.sheet.has("diehard"), max(0, own_constitution(stats) // 2 - 5)


def _at_no_hit_points(who: Creature, wounded: bool) -> tuple[str, ...]:
    stats = who.stats
    fallen, (ferocity, diehard, band) = "dying" in stats.flags, _last_reserves(stats)
    if "stable" in stats.flags:
        return ()
    if ferocity and not fallen:
        return ("fighting on", "staggered") if wounded else ("fighting on",)
    if diehard or ferocity:
        if not (wounded or fallen):
            return ("fighting on",)
        who.add(Effect("stable"))
        return ()
    return ("staggered",) if (not fallen and who["depth"] <= band) or "stays-up" in stats.flags else ("dying",)


def stabilize_roll(table: Table, who: Creature) -> bool:
    roll = Roll(who, "stabilize", "stabilize", D100, 0, basis(who), low=True, secret=True, open_goal=True)
    if table.listening:
        roll.title = f"{who.name}'s stabilize roll ({roll.dc} or under)"
    return attempt(table, roll)


def go_into_shock(table: Table, who: Creature) -> None:
    before = who.stats.conditions
    who.add(SHOCK)
    settle(table, who, before)


def _pay(table: Table, who: Creature, why: str, deeper: bool) -> None:
    who.lose("wounds", 1)
    who["depth"] += deeper
    table.tell(f"{who.name} loses 1 WP {why}.", who, secret=who.player is None, kind="fate")
    settle(table, who)


@rule.on(TURN_START, when=flagged("dying", "shock"))
def fight_for_life(table: Table, who: Creature) -> None:
    if who.has("dying"):
        if stabilize_roll(table, who):
            stabilize(table, who, aided=False)
        else:
            _pay(table, who, "while dying", deeper=True)
    elif who.has("shock") and stabilize_roll(table, who):
        before = who.stats.conditions
        who.remove("shock")
        settle(table, who, before)


@rule.on(ACTED, when=flagged("wounded", "staggered"))
def strain(table: Table, act: Act) -> None:
    who = act.who
    if who.has("down") or who.has("fighting on"):
        return
    if who["hp"] == 0 and act.kind != "move":
        _pay(table, who, "for acting at 0 HP", deeper=True)
    elif who.has("wounded") and "strained" not in who.used and (who["hp"] > 0 or who["vigor"] > 0):
        table.use(who, "strained")
        _pay(table, who, "for acting while wounded", deeper=False)
        if not who.has("dead") and not unliving(who.stats):
            check = skill_check(table, who, "con", 10)
            check.secret = True
            if not attempt(table, check):
                go_into_shock(table, who)


@rule.on(HEAL, order=Phase.EARLIER)
def heal(table: Table, healing: Healing) -> None:
    healing.who.remove("shock")
    if healing.deep:
        healing.amount = healing.dice
        restore(table, healing, "wounds", "WP")
        healing.amount = 0


@rule.on(REST, when=heals_by_rest)
def sleep(table: Table, rest: Resting) -> None:
    rest.who.regain("wounds", rest.nights * table.rules[PER_NIGHT])


@rule.shows(Section.HEALTH)
def show(who: Creature) -> Iterator[Figure]:
    has_wounds = who.stats["wounds"] > 0
    yield figures.pool(who, "wounds", "WP" if has_wounds else "", bar=True, value=max(0, who["wounds"]))
    yield figures.stat(who, "wound_threshold", "wound threshold" if has_wounds else "")
    yield Figure("depth", "depth" if who["depth"] else "", who["depth"], pool="depth")
