"""A rules file can give PCs pools of points of the table's own: a grant, a refresh, and a bonus, a die or a reroll.

Each pool is a rule, called NAME-pool, which can be switched off like any other.
"""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from tablelaw.dice import Dice, parse
from tablelaw.engine.figures import Figure
from tablelaw.engine.orders import PASS, Decision
from tablelaw.engine.rolls import BEFORE_ROLL, OFFER, Offer, Roll
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.formulas import names_in, work_out
from tablelaw.rules.core.own_entries import among
from tablelaw.rules.core.spending import SPEND, Purchase, Wares, has_readied, is_d20, readied, ready, reroll, tell_spend
from tablelaw.rules.core.steps import ENLIST, JOIN_FIGHT, REST, Resting
from tablelaw.rules.core.time.occasions import OCCASION, Occasion
from tablelaw.sheets.sheet import ABILITIES
from tablelaw.text import listed, slug

RULINGS = [
    "A refresh brings the pool up to its grant and never lowers it, unless the pool carries over: then it adds.",
    "A roll takes one spend from each pool, and one reroll from them all.",
    "A bonus or a die never makes a roll natural, and is subtracted where low is good.",
]
rule = Rule("custom-pools", __doc__, rulings=RULINGS)


class Pool(Struct, frozen=True, forbid_unknown_fields=True):
    grant: str  # dice, with formulas of `level` and an ability's modifier, such as `cha`
    text: str = ""
    refresh: Literal["rest", "fight", "scene", "session", "level", "never"] = "rest"
    carry: bool = False
    bonus: int = 0
    die: str = ""
    reroll: bool = False
    before: int = 0  # the bonus for a point that is readied with `spend`
    cost: int = 1
    rolls: tuple[str, ...] = ()  # labels; none means every roll to succeed where high is good


POOLS = Book("pools", Pool)
rule.fills(POOLS, {})
_FIGURE = re.compile(rf"\b(?:level|{'|'.join(ABILITIES)})\b")
_WHEN = {"rest": "after a night's rest", "level": "at each new level"}


def as_formula(grant: str) -> str:
    """A grant may leave out the braces around `level` and an ability's modifier."""
    return grant if "{" in grant else _FIGURE.sub(r"({\g<0>})", grant)


def _grant(pool: Pool, figure: Callable[[str], int]) -> Dice:
    return parse(work_out(as_formula(pool.grant), figure))


@POOLS.checks
def check_pool(rules: Ruleset, name: str, pool: Pool) -> None:
    if not re.fullmatch(r"[^\W\d_]+(?:-[^\W\d_]+)*", name) or name == PASS:
        raise Refusal("A pool's name is one word, or several with dashes between, and not 'pass'.")
    for other in rules.active.values() if rules.has(f"{name}-pool") else ():
        if other.name != f"{name}-pool" and name in (*other.labels, *(each.name for each in other.decisions)):
            raise Refusal(f"The rule {other.name} has that name in use. Choose another, or switch it off.")
    words = re.findall(r"[^\W\d]{3,}", _FIGURE.sub("", pool.grant).replace("min", "").replace("max", ""))
    for word in (*words, *names_in(pool.grant)):
        among(word, ("level", *ABILITIES), "figure for a grant called")
    if re.search(r"/\s*(?![\s1-9])", pool.grant):
        raise Refusal("A grant can be divided only by a number.")
    _grant(pool, lambda word: 1)
    uses = sum(map(bool, (pool.bonus, pool.die, pool.reroll)))
    if uses > 1 or not (uses or pool.before):
        raise Refusal("A pool needs one of `bonus`, `die` and `reroll`.")
    if pool.cost < 1 or min(pool.bonus, pool.before, parse(pool.die or "0").minimum) < 0:
        raise Refusal("`cost` is 1 or more, and a bonus or a die cannot be negative.")
    for label in pool.rolls:
        among(label, rules.labels, "roll called")


def _described(name: str, pool: Pool) -> str:
    rolls = f"{listed(pool.rolls)} rolls" if pool.rolls else "a roll to succeed"
    price = f"{pool.cost} {name}"
    uses = [f"{price} can {_effect(pool)} on {rolls}, once the die is seen."] if _effect(pool) else []
    uses += [f"{price} gives +{pool.before} on {rolls} if it is spent beforehand."] if pool.before else []
    when = _WHEN.get(pool.refresh, f"at the start of each {pool.refresh}")
    again = (
        "" if pool.refresh == "never" else f", and {'gains that again' if pool.carry else 'is back up to that'} {when}"
    )
    summary, *rest = [*filter(None, [pool.text]), *uses, f"A PC has {pool.grant} {name}{again}."]
    return f"{summary}\n\n{' '.join(rest)}"


def _effect(pool: Pool) -> str:
    return (
        "reroll and keep the better"
        if pool.reroll
        else f"add {pool.die or pool.bonus}"
        if pool.die or pool.bonus
        else ""
    )


def pool_rule(name: str, pool: Pool) -> Rule:
    made = Rule(f"{slug(name)}-pool", _described(name, pool), rulings=RULINGS)
    made.rolls(**{name: None}, **({"reroll": None} if pool.reroll else {}))
    made.names("point")(lambda who: [name])
    points = _Points(name, pool, made.decision(Decision(name, f"spending {name} on a roll", on_die=True)))
    made.shows(Section.ARMOR_CLASS)(points.show)
    made.on(ENLIST, order=Phase.LATE, when=_is_pc)(points.enlist)
    made.on(OCCASION, when=_is_pc)(points.on_occasion)
    if pool.refresh == "rest":
        made.on(REST, when=_is_pc)(points.on_rest)
    if pool.refresh == "fight":
        made.on(JOIN_FIGHT, when=_is_pc)(points.refill)
    if _effect(pool):
        made.on(OFFER, order=Phase.MAIN if pool.reroll else Phase.LATER, when=_is_pc)(points.offer)
    made.on(SPEND, when=_is_pc)(points.sell)
    if pool.before:
        made.on(BEFORE_ROLL, when=has_readied)(points.use_readied)
    return made


def _is_pc(stats: Stats) -> bool:
    return stats.pc


class _Points:
    def __init__(self, name: str, pool: Pool, decision: Decision) -> None:
        self.name, self.pool, self.tally = name, pool, f"pool.{name}"
        most = parse(pool.die).maximum if pool.die else pool.bonus
        self._offer = Offer(
            name, decision, _effect(pool), pool.cost, self.tally, apply=self._spend_on, adds=most, rerolls=pool.reroll
        )

    def show(self, who: Creature) -> Iterator[Figure]:
        if who.pc:
            yield Figure(f"points.{self.name}", self.name, who[self.tally], pool=self.tally, brief=True)

    def refill(self, table: Table, who: Creature) -> None:
        stats, left = who.stats.base, who[self.tally]
        dice = _grant(self.pool, lambda word: stats[word if word == "level" else f"mod.{word}"])
        granted = max(0, int(table.roll(dice, self.name, who)) if dice.count else dice.minimum)
        if dice.count and table.listening:
            table.tell(f"{who.name} rolls for {self.name}: {table.shown()}", who)
        who[self.tally] = left + granted if self.pool.carry else max(left, granted)

    def enlist(self, table: Table, who: Creature) -> None:
        mark, level = f"granted.{self.tally}", max(1, who.stats.base["level"])
        if not who[mark] or (self.pool.refresh == "level" and level > who[mark]):
            self.refill(table, who)
        who[mark] = max(level, who[mark])

    def on_occasion(self, table: Table, occasion: Occasion) -> None:
        if occasion.name == self.pool.refresh:
            self.refill(table, occasion.who)

    def on_rest(self, table: Table, rest: Resting) -> None:
        if rest.nights:
            self.refill(table, rest.who)

    def _fits(self, roll: Roll) -> bool:
        if self.pool.rolls:
            return roll.label in self.pool.rolls and not roll.fixed
        return is_d20(roll)

    def offer(self, table: Table, roll: Roll) -> None:
        if roll.sure is None and self._fits(roll) and not (self.pool.reroll and "reroll" in roll.spent):
            roll.offer(self._offer)

    def _spend_on(self, table: Table, roll: Roll) -> None:
        spends = f"spends {self.pool.cost} {self.name}"
        if self.pool.reroll:
            roll.spent += ("reroll",)
            reroll(table, roll, spends)
            return
        gained = table.roll(parse(self.pool.die), self.name, roll.who) if self.pool.die else self.pool.bonus
        roll.add(-gained if roll.low else gained, self.name)
        if table.listening:
            tell_spend(table, roll, f"{spends}{f': {table.shown()}' if self.pool.die else ''}, for {roll.total}")

    def sell(self, table: Table, wares: Wares) -> None:
        """With no bonus for spending beforehand, `spend` pays for whatever the GM rules that the point does."""
        says = f"for +{self.pool.before} on the next roll" if self.pool.before else "on what the GM allows"
        apply = ready(self.name) if self.pool.before else lambda table, who: None
        use = "" if self.pool.before else "stunt"
        wares.purchases.append(Purchase(self.name, use, says, apply, self.pool.cost, self.tally))

    def use_readied(self, table: Table, roll: Roll) -> None:
        if self._fits(roll) and readied(table, roll, self.name):
            roll.add(-self.pool.before if roll.low else self.pool.before, self.name)
            roll.spent += (self.name,)
