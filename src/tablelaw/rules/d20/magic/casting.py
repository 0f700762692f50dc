"""Casting a spell is usually a standard action, and provokes those who threaten the caster.

A melee touch spell that misses is held, as are any further touches that it gives, until its caster casts another.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct

from tablelaw.engine.commands import Task
from tablelaw.engine.narration import secret, veil
from tablelaw.engine.rulesets.parts import Slot, Step
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, modifiers
from tablelaw.engine.table import Table, Void
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.costs import act
from tablelaw.rules.abilities.lasting import end
from tablelaw.rules.core.creatures.naming import targets
from tablelaw.rules.core.time.actions import because
from tablelaw.rules.core.time.durations import read_span, write_span
from tablelaw.rules.d20.attack.blow import PLAIN, How
from tablelaw.rules.d20.attack.opportunity import nearby, provoke
from tablelaw.rules.d20.magic.charges import is_charge
from tablelaw.rules.d20.magic.each_target import Casting, is_friendly
from tablelaw.rules.d20.magic.reaching import take_effect
from tablelaw.rules.d20.magic.spellbook import CROWDS, MAX_CASTER_LEVEL, RANGES, Spell, count, scaled
from tablelaw.rules.map.ground import TOUCH, Area, ground
from tablelaw.sheets.sheet import ABILITIES, Sheet
from tablelaw.text import counted, listed, pick

rule = Rule(
    "casting",
    __doc__,
    only_with=["spells", "spellcasters"],
    rulings=[
        "With no map, casting provokes only those whom the GM names. A swift spell and a wand provoke nobody.",
        "Components and arcane spell failure are left to the GM.",
    ],
)


class Aim(NamedTuple):
    """What a user says of one casting, whatever its source."""

    targets: tuple[str, ...] = ()
    provokes: tuple[str, ...] = ()
    at: str = ""
    at_wounds: bool = False
    defensive: bool = False
    meta: tuple[str, ...] = ()
    dc: int | None = None
    how: How = PLAIN
    summoned: Sheet | None = None
    square: str = ""


def _focus(stats: Stats, spell: Spell) -> int:
    """What is added to the DC of all its spells, and of those of this one's school or descriptors."""
    words = {spell.school, *spell.descriptors} - {""}
    special = [each for _, each in modifiers(stats) if each.stat.startswith("spell_dc.")]
    named = [each for each in special if any(word in each.stat.partition(".")[2] for word in words)]
    return stats["spell_dc"] + sum(each.value for each in named)


class Plan(Struct, eq=False):
    """A spell about to be cast. Its source fills this in, rules adjust it, and nothing has been spent yet."""

    who: Creature
    name: str
    spell: Spell
    source: str  # "spell", "power", "wand", "potion", "scroll" or another rule's
    level: int
    caster_level: int
    modifier: int  # of the casting ability
    aim: Aim
    action: str = "standard"
    pool: str = ""  # that pays for it
    cost: int = 1
    unit: str = "use"  # what the pool holds
    deed: str = "casts {spell}"
    targets: list[Creature] = []
    feats: tuple[str, ...] = ()
    added_levels: int = 0
    heightened: int = 0  # of those, the ones that raise the DC
    takes_metamagic: bool = False
    needs_feats: bool = True
    spontaneous: bool = False
    attempt: Callable[[Table, "Plan"], bool] | None = None  # a check that comes before anything is spent
    attempt_dc: int = 0  # of Use Magic Device
    time: str = ""  # to cast it, if that is a round or more
    printed_dc: int | None = None
    variant: str = ""  # as printed, for the GM to apply
    knack: int = 0  # on concentration, beyond the caster level and the modifier
    prepared_at: int | None = None  # the level of the slot that holds it
    slot: int = 0  # the level of a slot that is spent along with the pool

    @property
    def from_item(self) -> bool:
        return self.source in ("wand", "potion", "scroll")

    @property
    def dc(self) -> int:
        if self.aim.dc is not None:
            return self.aim.dc
        stats, usual = self.who.stats, 10 + self.level + self.heightened + self.modifier
        if self.printed_dc is not None:
            return self.printed_dc + _focus(stats, self.spell) - _focus(stats.base, self.spell)
        return usual if self.from_item else usual + _focus(stats, self.spell)

    @property
    def values(self) -> dict[str, int]:
        mods = {ability: 0 if self.from_item else self.who.stats[f"mod.{ability}"] for ability in ABILITIES}
        return {"cl": self.caster_level, "mod": self.modifier, "spell_level": self.level, **mods}

    @property
    def rounds(self) -> int:
        return read_span(scaled(self.time, self.values)) if self.time else 0

    def casting(self) -> Casting:
        aim = self.aim
        settled = (self.who.id, self.name, self.spell, self.level, self.dc, self.values, self.feats)
        return Casting(*settled, aim.at, aim.at_wounds, self.from_item, aim.how)


Describe = Callable[[Table, Spell | None], Spell]  # the book's spell, or a blank one, with what the flags say


FromItem = Callable[[Table, Creature, str, Aim, Describe], Plan]


class Effort(NamedTuple):
    """A caster's attempt to keep a spell."""

    who: Creature
    level: int
    bonus: int
    damage: int = 0
    defensive: bool = False
    beginning: bool = False  # to cast it


def _lacking(name: str) -> FromItem:
    def refuse(table: Table, who: Creature, typed: str, aim: Aim, describe: Describe) -> Plan:
        raise Refusal(f"That needs the rule {name}, which is not among these rules.")

    return refuse


FROM_WAND: Slot[FromItem] = Slot("casting from a wand", _lacking("wands"))
FROM_SCROLL: Slot[FromItem] = Slot("casting from a scroll", _lacking("scrolls"))
KEEPS_SPELL: Slot[Callable[[Table, Effort], bool]] = Slot("concentration", lambda table, effort: True)
PAID = Step[Plan]("pay for a spell")  # the caster's hooks
RELEASED = Step["Release"]("release a spell")  # the caster's, also when a long casting begins
PLAN = Step[Plan]("plan a spell")  # the caster's hooks
MANNER: Slot[Callable[[Plan], str]] = Slot("how casting looks", lambda plan: "")


def settle_plan(table: Table, plan: Plan) -> Plan:
    """Find its targets, let every rule adjust it, and refuse it if it cannot be paid for."""
    who = plan.who
    if not 1 <= plan.caster_level <= MAX_CASTER_LEVEL:
        raise Refusal(f"A caster level is from 1 to {MAX_CASTER_LEVEL}.")
    plan.targets = targets(table, plan.aim.targets)
    plan.spell = plan.spell.at_level(plan.level)
    PLAN.run(table, who, plan)
    if plan.time:
        plan.action = "full"
    if plan.aim.meta and not table.rules.has("metamagic"):
        raise Refusal("That needs the rule metamagic, which is not among these rules.")
    return plan


def _check_targets(table: Table, plan: Plan) -> None:
    who, spell = plan.who, plan.spell
    if spell.choices:
        if not (chosen := plan.aim.at or spell.default):
            raise Refusal(
                f"{plan.name.capitalize()} needs a choice: {listed(spell.choices, 'or')}.", "Make it with {--at}."
            )
        plan.aim = plan.aim._replace(at=pick(chosen, spell.choices, f"choice of {plan.name} called"))
    if (who.square or plan.aim.square) and _is_mapped(table, plan):
        return
    helpful = spell.harmless or (spell.willing and spell.targets == "1" and not spell.attack)
    if not plan.targets and (helpful or spell.targets == "self"):
        plan.targets = [who]
    if not plan.targets and plan.source == "gift":
        table.note(f"No target is named, so the GM narrates {plan.name}. To aim it, undo that and name one.")
    elif not plan.targets and not (spell.targets == "any" and (spell.lasts or spell.played != "full")):
        table.forbid(
            f"Name {'those in the area of' if spell.targets in CROWDS else 'a target for'} {plan.name}", rule.name
        )
    if spell.targets == "self":
        if plan.targets != [who] and plan.source != "potion":
            table.forbid(f"Only its caster can be the target of {plan.name}", rule.name)
    elif spell.bolts or spell.targets not in CROWDS:
        most = max(1, count(spell.bolts or spell.targets, plan.values))
        if len(plan.targets if spell.bolts else set(plan.targets)) > most:
            table.forbid(f"At caster level {plan.caster_level}, {plan.name} has {counted(most, 'target')}", rule.name)


def _is_mapped(table: Table, plan: Plan) -> bool:
    """Check the range to those who are named, or let the map say who is in the area; and say whether it did."""
    who, spell, square = plan.who, plan.spell, plan.aim.square
    reach = str(TOUCH) if plan.source == "potion" else RANGES.get(str(spell.range), str(spell.range))
    feet, size = (count(each, plan.values) if each else 0 for each in (reach, str(spell.size)))
    feet *= 2 if "enlarge" in plan.feats and spell.range in ("close", "medium", "long") else 1
    size *= 2 if "widen" in plan.feats else 1
    around = (
        spell.range != "touch" and (spell.targets == "area" or spell.harmless or spell.willing) and bool(spell.shape)
    )
    if not square and (plan.targets or not around):
        if spell.shape:
            ground(table, who).require_within(who, plan.targets, Area(plan.name, spell.shape, size, feet))
        elif feet:
            ground(table, who).require_range(who, plan.targets, feet, plan.name)
        return False
    size = size or feet * (spell.shape in ("cone", "line"))
    if not square and (spell.targets not in CROWDS or spell.range in ("close", "medium", "long")):
        return False
    if (caught := ground(table, who).caught(who, Area(plan.name, spell.shape, size, feet, square))) is None:
        return False
    itself = square or spell.willing
    meant = [each for each in caught if (each.side == who.side if spell.harmless else itself or each is not who)]
    plan.targets = list(dict.fromkeys([*meant, *plan.targets]))
    return True


def terms(plan: Plan) -> str:
    """What it costs and needs, for the eyes of those who may know."""
    who, words = plan.who, [f"caster level {plan.caster_level}"]
    words += [f"{plan.spell.save.capitalize()} DC {plan.dc}"] * bool(plan.spell.save and not plan.spell.harmless)
    words += [f"choosing {plan.aim.at}"] * bool(plan.spell.default and plan.aim.at)
    words += [f"as printed: {plan.variant}"] * bool(plan.variant)
    if plan.time:
        words.append(f"{write_span(plan.rounds)} to cast")
    elif plan.action != "standard":
        words.append(f"{'an' if plan.action == 'immediate' else 'a'} {plan.action} action")
    words += [f"Use Magic Device DC {plan.attempt_dc}"] * bool(plan.attempt)
    left = max(0, who[plan.pool]) if plan.pool else 0
    if plan.cost == left == 1:
        words.append(f"costs the {'last' if who.stats[plan.pool] > 1 else 'one'} {plan.unit}")
    elif plan.pool:
        words.append(f"costs {plan.cost} of {counted(left, plan.unit)}")
    return ", ".join(words).replace("full action", "full-round action")


def spell_title(plan: Plan) -> str:
    return f"{plan.name} ({', '.join(plan.feats)})" if plan.aim.meta else plan.name


def carry_out(table: Table, plan: Plan) -> None:
    """Take the action, pay, and let the spell go."""
    who = plan.who
    _check_targets(table, plan)
    if plan.pool and who[plan.pool] < plan.cost:
        left = f"{max(0, who[plan.pool])} of {who.stats[plan.pool]}"
        table.forbid(
            f"{who.name}'s {spell_title(plan)} needs {counted(plan.cost, plan.unit)}, with {left} left", rule.name
        )
    if plan.slot and who[f"slot.{plan.slot}"] < 1:
        table.forbid(f"{who.name} has no level {plan.slot} slot left for {spell_title(plan)}", rule.name)
    act(table, who, plan.action, openly=not all(is_friendly(plan.spell, who, each) for each in plan.targets))
    if not plan.from_item and (who.has("no-spells") or who.has("move-only")):
        table.forbid(f"{who.name} cannot cast ({because(who, 'no-spells', 'move-only')})", rule.name)
    if table.listening:
        _announce(table, plan)
    if plan.attempt and not plan.attempt(table, plan):
        return
    if plan.pool:
        table.spend(who, plan.pool, min(plan.cost, max(0, who[plan.pool])))
    if plan.slot and who[f"slot.{plan.slot}"] > 0:
        table.spend(who, f"slot.{plan.slot}", 1)
    PAID.run(table, who, plan)
    if plan.source != "potion":
        end(table, who, is_charge)
    exposed = plan.source != "wand" and plan.action not in ("swift", "immediate", "free")
    defensive = exposed and plan.aim.defensive
    who.used.pop("aoo damage", None)
    if exposed and not defensive and (plan.aim.provokes or who.square):
        provoke(table, who, (*plan.aim.provokes, *nearby(table, who, "" if plan.source == "potion" else "cast")))
    keys = tuple([each.id for each in plan.targets])
    delay = plan.rounds if table.world.fight and table.rules.has("sustained-spells") else 0
    ready = plan.source in ("wand", "potion")
    table.then(Release(plan.casting(), keys, plan.level + plan.added_levels, defensive, plan.knack, delay, ready))


def _announce(table: Table, plan: Plan) -> None:
    who, targets = plan.who, list(dict.fromkeys(plan.targets))
    word = "to" if plan.source == "potion" else "on"

    def at(some: Sequence[Creature]) -> str:
        return f" {word} {listed(each.name for each in some)}" if some and some != [who] else ""

    aimed = secret(at(targets), at([each for each in targets if not each.hidden]))
    aimed = f" at {plan.aim.square.upper()}{aimed}" if plan.aim.square else aimed
    manner = "" if plan.from_item else table.rules[MANNER](plan)
    deed = plan.deed.replace("{spell}", spell_title(plan))
    table.tell(
        f"{who.name} {manner}{deed}{aimed}{veil(who, f': {terms(plan)}')}.",
        who,
        brief=f"{who.name} {manner}{deed}{aimed}.",
    )


@rule.task("release")
class Release(Task, frozen=True):
    casting: Casting
    targets: tuple[str, ...]
    slot_level: int = 0
    defensive: bool = False
    knack: int = 0
    delay: int = 0  # the rounds of casting that are still to come
    ready: bool = False  # it needs no more concentration

    def perform(self, table: Table) -> None:
        casting = self.casting
        who = table.creature(casting.who)
        if who.has("no-actions") and not table.forced:
            raise Void(f"{who.name} can no longer act, and {casting.name} is lost.")
        bonus = casting.values["cl"] + casting.values["mod"] + self.knack
        effort = Effort(who, self.slot_level, bonus, who.used.get("aoo damage", 0), self.defensive, beginning=True)
        if not self.ready and not table.rules[KEEPS_SPELL](table, effort):
            table.tell(f"{who.name} loses the spell.", who)
            return
        RELEASED.run(table, who, self)
        if not self.delay:
            take_effect(table, casting, self.targets)
