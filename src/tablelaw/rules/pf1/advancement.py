"""A level adds a rolled hit die and the Con modifier to HP, and at least 1.

BAB 6, 11 and 16 each bring another attack, 5 lower than the last. There is a feat at each odd level, and +1 to an
ability score at every fourth. XP follows the slow, medium or fast track.
"""

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.d20.advancement.experience import TRACK
from tablelaw.rules.d20.advancement.levelling import LEVEL_UP, Gain
from tablelaw.rules.pf1.health.hit_dice import constitution, hit_dice, hit_points, toughness
from tablelaw.sheets.sheet import Attack

rule = Rule(
    "advancement",
    __doc__,
    needs=["hit-dice"],
    rulings=[
        "`level` adds a favored-class hit point only when asked.",
        "An ability increase that is not taken can be taken with a later level.",
        "A weapon that the sheet gives fewer attacks than its BAB allows, such as a crossbow, gains no more.",
    ],
)
rule.rolls(hp=None)
PACE = rule.setting("track", "medium", "The XP track, which also sets treasure.", "slow", "fast")


@rule.owns(TRACK)
def track(rules: Ruleset) -> str:
    return rules[PACE]


def iteratives(bab: int) -> int:
    return min(4, max(1, (bab + 4) // 5))


@rule.on(LEVEL_UP, order=Phase.EARLY)
def grow(table: Table, gain: Gain) -> None:
    sheet = gain.sheet
    if sheet.hit_dice or not gain.before.sheet.classes:
        dice = [*hit_dice(gain.before), gain.kind.die]
        sheet = replace(sheet, hit_dice=tuple((dice.count(sides), sides) for sides in dict.fromkeys(dice)))
    due = gain.who["ability_due"] + (gain.level % 4 == 0) - len(gain.abilities)
    gain.who["ability_due"] = max(0, due)
    if due < 0:
        table.forbid(f"Every fourth level raises one ability score, and this is level {gain.level}", rule.name)
    for ability in gain.abilities:
        if (score := sheet.abilities.get(ability, 10)) is None:
            raise Refusal(f"{sheet.name} has no {ability.capitalize()} score.")
        sheet = replace(sheet, abilities={**sheet.abilities, ability: score + 1})
    if sheet.sneak_attack is not None and gain.name in ("rogue", "ninja"):
        sheet = replace(sheet, sneak_attack=sheet.sneak_attack + sheet.classes[gain.name] % 2)
    gain.sheet = sheet
    if gain.level % 4 == 0 and not gain.abilities:
        gain.reminders.append("This level raises an ability score, which can still be named at the next.")
    if gain.level % 2 and not gain.asked.feat:
        gain.reminders.append("This level brings a feat, to name with the level or to bring in on a new sheet.")


@rule.on(LEVEL_UP, order=Phase.LATE)
def roll_hit_points(table: Table, gain: Gain) -> None:
    who, before, sides = gain.who, gain.before, gain.kind.die
    after, stock = Stats(table.rules, gain.sheet, before.pc), Sum(before, "hp")
    hit_points(before, stock)
    if gain.asked.average:
        rolled = sides // 2 + 1
    else:
        rolled = table.roll(parse(f"1d{sides}"), "hp", who)
        table.tell(f"Hit die: {table.shown()}", who, secret=who.player is None)
    old_con, con = (constitution(stats) // 2 - 5 for stats in (before, after))
    gained = max(1, rolled + con) + gain.asked.favored + (con - old_con) * len(hit_dice(before))
    gain.sheet = replace(gain.sheet, hp=stock.total + gained + toughness(after) - toughness(before))


@rule.on(LEVEL_UP, order=Phase.LATE)
def another_attack(table: Table, gain: Gain) -> None:
    sheet, had = gain.sheet, iteratives(gain.before["bab"])

    def longer(attack: Attack) -> Attack:
        if attack.grip == "natural" or attack.secondary or attack.touch or len(attack.bonuses) < had:
            return attack
        return replace(attack, bonuses=(*attack.bonuses, attack.bonuses[-1] - 5))

    if iteratives(Stats(table.rules, sheet, gain.before.pc)["bab"]) > had:
        gain.sheet = replace(sheet, melee=tuple(map(longer, sheet.melee)), ranged=tuple(map(longer, sheet.ranged)))
