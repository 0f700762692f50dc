"""Damage is reduced by whatever protects against it, soaked up by whatever goes first, and then lands."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Struct

from tablelaw.dice import parse
from tablelaw.engine.abilities import Origin
from tablelaw.engine.commands import Command, Task, Whoever, Word
from tablelaw.engine.narration import veil
from tablelaw.engine.rulesets.parts import Slot, Step
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table, Void
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.naming import several
from tablelaw.rules.core.story.news import settle
from tablelaw.sheets.sheet import PHYSICAL
from tablelaw.text import pick

rule = Rule(
    "harm",
    __doc__,
    rulings=[
        "The `damage` command's untyped damage ignores DR. Given a physical type, it meets armor and DR as a blow does."
    ],
)
rule.rolls(damage=None, healing=None)

ENERGY = ("acid", "cold", "electricity", "fire", "sonic", "force", "negative", "positive")
DAMAGE_TYPES = (*PHYSICAL, *ENERGY, "divine", "bleed")
rule.names("damage type")(lambda who: (*PHYSICAL, *ENERGY))


class Harm(Struct, eq=False, gc=False):
    """One hit. MITIGATE lowers `physical` and `energy`; what is left is `dealt`, and `amount` counts down from it."""

    who: Creature
    physical: int = 0  # what DR applies to
    energy: dict[str, int] | None = None  # by type, "" for untyped
    qualities: frozenset[str] = frozenset()  # what DR may ask for: "slashing", "magic", "silver"
    source: Creature | None = None
    nonlethal: bool = False
    touch: bool = False
    critical: bool = False
    direct: int = 0  # more damage, which nothing reduces or soaks up
    taken: dict[str, int] | None = None  # how much of it each thing took, where a later rule has to know
    dealt: int = 0
    amount: int = 0
    notes: tuple[str, ...] = ()  # added only while the table is listening
    origin: Origin | None = None  # if an ability deals it
    sole_pool: bool = False  # the creature's health is one pool, so that where it landed goes without saying

    def took(self, what: str) -> int:
        return self.taken.get(what, 0) if self.taken else 0

    def record(self, what: str, amount: int) -> None:
        self.taken = {**(self.taken or {}), what: amount}

    def add(self, amount: int, kinds: tuple[str, ...], past_dr: bool = False) -> None:
        """Several types share the damage evenly."""
        for left, kind in zip(range(len(kinds), 0, -1), kinds, strict=True):
            share = amount if left == 1 else -(-amount // left)
            amount -= share
            if kind in PHYSICAL and not past_dr:
                self.physical += share
                self.qualities |= {kind}
            else:
                self.energy = self.energy or {}
                self.energy[kind] = self.energy.get(kind, 0) + share


class Healing(Struct, eq=False):
    """Hooks take what they restore from `amount`."""

    who: Creature
    amount: int
    dice: int = 0
    deep: bool = False  # aimed at the deepest pool, where the rules have several
    at_stamina: bool = False
    notes: tuple[str, ...] = ()
    verb: str = "is healed for"


def _off_hit_points(table: Table, harm: Harm) -> None:
    harm.who.lose("hp", harm.amount + harm.direct)
    if table.listening:
        harm.notes += (f"{harm.amount + harm.direct} to HP",)


MITIGATE = Step[Harm]("mitigate")
SOAK = Step[Harm]("soak")
LAND: Slot[Callable[[Table, Harm], None]] = Slot("where damage goes", _off_hit_points)
HARMED = Step[Harm]("harmed")  # it has landed, and the creature's conditions are up to date
HEAL = Step[Healing]("heal")


def inflict(table: Table, harm: Harm) -> None:
    who = harm.who
    before = who.stats.conditions
    if table.listening:
        amounts = {"": harm.physical, **{kind or " ": amount for kind, amount in (harm.energy or {}).items()}}
        rolled = " + ".join(f"{amount} {kind}".strip() for kind, amount in amounts.items() if amount) or "no"
    MITIGATE.run(table, who, harm)
    harm.amount = harm.dealt = harm.physical + sum(harm.energy.values()) if harm.energy else harm.physical
    if through := harm.dealt + harm.direct:
        if origin := harm.origin:
            table.witness(who, through, origin.who, origin.name)
        elif harm.source:
            table.witness(who, through, harm.source.id, "")
    SOAK.run(table, who, harm)
    if harm.amount > 0 or harm.direct:
        table.rules[LAND](table, harm)
    if table.listening:
        working = veil(who, f": {', '.join(harm.notes)}") if harm.notes else ""
        news = f"{who.name} takes {rolled} {'nonlethal ' if harm.nonlethal else ''}damage"
        all_to_hp = harm.notes == (f"{sum(amounts.values())} to HP",) and harm.sole_pool
        table.tell(f"{news}{working}.", who, kind="hurt", brief=f"{news}." * all_to_hp)
    settle(table, who, before)
    HARMED.run(table, who, harm)


def cure(table: Table, healing: Healing) -> None:
    who, rolled, before = healing.who, healing.amount, healing.who.stats.conditions
    HEAL.run(table, who, healing)
    if table.listening:
        working = veil(who, f": {', '.join(healing.notes) or 'none of it is needed'}")
        table.tell(f"{who.name} {healing.verb} {rolled}{working}.", who, kind="healing")
    settle(table, who, before)


def living(table: Table, key: str) -> Creature:
    """The creature that a task is aimed at, unless that has become pointless."""
    who = table.creature(key)
    if "dead" in who.stats.flags:
        raise Void(f"{who.name} is dead, so that comes to nothing.")
    return who


def _rolled(table: Table, expression: str, label: str, targets: list[Creature]) -> int:
    dice = parse(expression)
    if dice.maximum < 0:
        raise Refusal(f"{label.capitalize()} cannot be negative.")
    seen = next((who for who in targets if who.player), None) or min(targets, key=lambda who: who.hidden)
    total = table.roll(dice, label, seen)
    if table.listening and dice.count:
        table.tell(f"{label.capitalize()}: {veil(seen, table.shown(), str(total))}", seen)
    return max(0, total)


@rule.command("damage", group="Roll", example="damage ayla,pim 2d6 --type fire", holds_turn=False)
class Damage(Command, frozen=True):
    """Deal one hit of damage to a creature, or to several. Untyped damage ignores DR."""

    name: Whoever
    expression: str
    type: Annotated[str, Word("Such as fire or slashing.", names="damage type")] = ""
    quality: Annotated[tuple[str, ...], Word("For DR: magic, silver, adamantine, good...")] = ()
    nonlethal: Annotated[bool, Word("The damage is nonlethal.")] = False

    def perform(self, table: Table) -> None:
        targets = several(table, self.name)
        kind = self.type and pick(self.type, (*PHYSICAL, *ENERGY), "type of damage")
        amount = _rolled(table, self.expression, "damage", targets)
        qualities = tuple(quality.lower() for quality in self.quality)
        table.then(*[Hurt(who.id, amount, kind, self.nonlethal, qualities) for who in targets])


@rule.task("hurt")
class Hurt(Task, frozen=True):
    who: str
    amount: int
    type: str = ""
    nonlethal: bool = False
    qualities: tuple[str, ...] = ()

    def perform(self, table: Table) -> None:
        harm = Harm(living(table, self.who), nonlethal=self.nonlethal)
        if self.type in PHYSICAL:
            harm.physical, harm.qualities = self.amount, frozenset((self.type, *self.qualities))
        else:
            harm.energy = {self.type: self.amount}
        inflict(table, harm)


@rule.command("heal", group="Roll", example="heal ayla 1d8+3", holds_turn=False)
class Heal(Command, frozen=True):
    """Heal a creature, or several."""

    name: Whoever
    expression: str
    wounds: Annotated[bool, Word("Direct it at wounds, where the rules have them: 1 WP for each die.")] = False
    stamina: Annotated[bool, Word("Restore Stamina instead, where the rules have it.")] = False

    def perform(self, table: Table) -> None:
        targets = several(table, self.name)
        if self.stamina and not table.rules.has("stamina"):
            raise Refusal("These rules have no Stamina.")
        amount = _rolled(table, self.expression, "healing", targets)
        for who in targets:
            cure(table, Healing(who, amount, parse(self.expression).count, self.wounds, self.stamina))
