"""A kind of d20 reroll that other rules can grant. When the new die shows 1 to 10, the total gains 10.

With a +5 bonus, a 13 totals 18 and a 6 totals 21. The roller may keep the original if the reroll is worse. On an
attack or a save, a natural 1 rerolled into a natural 1 fails automatically, though its total still includes the 10.
"""

from tablelaw.engine.narration import veil
from tablelaw.engine.orders import Decision
from tablelaw.engine.rolls import OFFER, Offer, Roll
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats, Sum, derived
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.costs import pool_of
from tablelaw.rules.abilities.limited import limits
from tablelaw.rules.core.spending import natural
from tablelaw.rules.d20.scores import D20
from tablelaw.text import slug

rule = Rule(
    "boosted-reroll",
    __doc__,
    needs=["checks"],
    rulings=[
        "The 10 goes on the total, so a boosted 10 is no natural 20.",
        "The roller keeps the better roll, judged without the target number. On attacks and saves a natural 20 is "
        "best and an automatic failure worst; everything else goes by total.",
        "A roll takes one reroll, of whatever kind.",
        "A sheet's `rerolls` let a limited ability grant one, under the order `reroll`. An ability that is not among "
        "its `uses` or `daily` serves once a day.",
    ],
)
NATURAL_ONE = rule.setting(
    "natural_one",
    "fails",
    "A rerolled natural 1 after any other original `fails`, so that the original stands, or is an ordinary `eleven`.",
    "eleven",
)
rule.rolls(reroll=20)

REROLLED = ("reroll", "boosted reroll")  # among a roll's `spent`: any reroll, and this kind
HEROIC_KINDS = ("attack", "confirm", "parry", "save", "skill")
BY_ABILITY = rule.decision(Decision("reroll", "a boosted reroll that an ability grants", on_die=True))


def can_reroll(roll: Roll) -> bool:
    return not roll.fixed and "reroll" not in roll.spent and roll.dice == D20


def reroll(table: Table, roll: Roll, paid: str) -> None:
    """Reroll with the boost, and keep the better. `paid` tells what it cost, while the table is listening."""
    roll.spent += REROLLED
    die = table.roll(D20, "reroll", roll.who)
    boost = 10 if die <= 10 else 0
    ordinary_one = roll.naturals and die == 1 and roll.die != 1 and table.rules[NATURAL_ONE] == "eleven"
    if ordinary_one:
        die, boost = 11, 0
    better = _beats(roll, die, boost)
    if table.listening:
        total = die + boost + roll.bonus
        working = f"{table.shown()}{', boosted by 10' * (boost > 0 or ordinary_one)}, for a total of {total}"
        working += natural(roll, die)
        text = f"{roll.who.name} rerolls{veil(roll.who, f' ({paid})')}: {veil(roll.who, working, str(total))}."
        text += "" if better else f" The first roll stands, at {roll.total}."
        about = filter(None, (roll.who, roll.against))
        table.tell(text, *about, secret=roll.secret and roll.who.player is None, kind="detail")
    if better:
        roll.die = die
        if boost:
            roll.add(boost, "boosted reroll")


def _beats(roll: Roll, die: int, boost: int) -> bool:
    if roll.naturals:
        if roll.die == 1:
            return True
        if roll.die == 20 or die == 1:
            return False
        if die == 20:
            return True
    return die + boost > roll.die


@derived
def _granted(stats: Stats) -> list[tuple[frozenset[str], Offer]]:
    """What each ability can reroll: kinds of roll such as `save`, or single ones such as `will` or `stealth`."""
    return [(frozenset(map(_kind, kinds or HEROIC_KINDS)), _offer(name)) for name, kinds in stats.sheet.rerolls.items()]


def _kind(typed: str) -> str:
    word = slug(typed)
    return _ALIASES.get(word) or _ALIASES.get(word.removesuffix("s")) or word


_ALIASES = {
    **{kind: kind for kind in ("attack", "save", "skill")},
    "attack-roll": "attack",
    "saving-throw": "save",
    "skill-check": "skill",
    "check": "skill",
    "ability-check": "ability",
    "fortitude": "fort",
    "reflex": "ref",
}


def _offer(name: str) -> Offer:
    def apply(table: Table, roll: Roll) -> None:
        reroll(table, roll, name)

    return Offer(slug(name), BY_ABILITY, "a boosted reroll", 1, pool_of(name), apply=apply, rerolls=True)


@rule.derives("use")
def once_a_day(stats: Stats, total: Sum) -> None:
    pool = f"use.{total.detail}"
    if pool not in limits(stats) and pool in map(pool_of, stats.sheet.rerolls):
        total.add(1, "each rest")


@rule.on(OFFER, when=lambda stats: stats.sheet.rerolls)
def offer_abilities(table: Table, roll: Roll) -> None:
    for kinds, offer in _granted(roll.who.stats) if can_reroll(roll) else ():
        if roll.kind in kinds or roll.stat.rpartition(".")[2] in kinds:
            roll.offer(offer)
