"""Casting a spell is usually a standard action, and provokes those who threaten the caster.

A caster who is hit meanwhile needs a concentration check, d20 + caster level + key modifier, of 10 + the damage + the
spell's level, or loses the spell. Casting defensively provokes nobody, and needs a check of 15 + twice the spell's
level, to which Combat Casting adds 4.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct

from tablelaw.engine.commands import Task
from tablelaw.engine.creature import Creature
from tablelaw.engine.narration import secret, veil
from tablelaw.engine.parts import Slot, Step
from tablelaw.engine.rolls import Roll, attempt
from tablelaw.engine.rule import Rule
from tablelaw.engine.table import Table, Void
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.costs import act
from tablelaw.rules.abilities.outcomes import play, tell_the_gm, unleash
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.triggers import GiveAway, heard
from tablelaw.rules.core.naming import targets
from tablelaw.rules.core.time.actions import because
from tablelaw.rules.d20.attack.blow import PLAIN, How
from tablelaw.rules.d20.attack.opportunity import provoke
from tablelaw.rules.d20.magic.spellbook import CROWDS, MAX_CASTER_LEVEL, Spell, count
from tablelaw.rules.d20.magic.spells import Casting, as_cast, is_harmless
from tablelaw.rules.d20.scores import D20
from tablelaw.sheets.sheet import ABILITIES
from tablelaw.text import counted, listed, pick

rule = Rule(
    "casting",
    __doc__,
    only_with=["spells", "spellcasters"],
    rulings=[
        "There is no map, so casting provokes only those whom the GM names. A swift spell and a wand provoke nobody.",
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


class Plan(Struct, eq=False):
    """A spell about to be cast. Its source fills this in, rules adjust it, and nothing has been spent yet."""

    who: Creature
    name: str
    spell: Spell
    source: str  # "spell", "power", "wand", "potion" or another rule's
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
    attempt_dc: int = 0

    @property
    def from_item(self) -> bool:
        return self.source in ("wand", "potion")

    @property
    def dc(self) -> int:
        usual = (
            10 + self.level + self.heightened + self.modifier + (0 if self.from_item else self.who.stats["spell_dc"])
        )
        return usual if self.aim.dc is None else self.aim.dc

    @property
    def values(self) -> dict[str, int]:
        modifiers = {ability: 0 if self.from_item else self.who.stats[f"mod.{ability}"] for ability in ABILITIES}
        return {"cl": self.caster_level, "mod": self.modifier, "spell_level": self.level, **modifiers}

    def casting(self) -> Casting:
        aim = self.aim
        settled = (self.who.id, self.name, self.spell, self.level, self.dc, self.values, self.feats)
        return Casting(*settled, aim.at, aim.at_wounds, self.from_item, aim.how)


Describe = Callable[[Table, Spell | None], Spell]  # the book's spell, or a blank one, with what the flags say


def _no_wands(table: Table, who: Creature, typed: str, aim: Aim, describe: Describe) -> Plan:
    raise Refusal("That needs the rule wands, which is not among these rules.")


FROM_WAND: Slot[Callable[[Table, Creature, str, Aim, Describe], Plan]] = Slot("casting from a wand", _no_wands)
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
    if plan.aim.meta and not table.rules.has("metamagic"):
        raise Refusal("That needs the rule metamagic, which is not among these rules.")
    return plan


def _check_targets(table: Table, plan: Plan) -> None:
    who, spell = plan.who, plan.spell
    if spell.choices:
        if not plan.aim.at:
            raise Refusal(f"{plan.name.capitalize()} needs --at {listed(spell.choices, 'or')}.")
        plan.aim = plan.aim._replace(at=pick(plan.aim.at, spell.choices, f"choice of {plan.name} called"))
    if not plan.targets and (spell.harmless or spell.targets == "self"):
        plan.targets = [who]
    if not plan.targets and plan.source == "gift":
        table.note(f"No target is named, so the GM narrates {plan.name}. To aim it, `undo` and name one.")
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


def terms(plan: Plan) -> str:
    """What it costs and needs, for the eyes of those who may know."""
    who, words = plan.who, [f"caster level {plan.caster_level}"]
    words += [f"{plan.spell.save.capitalize()} DC {plan.dc}"] * bool(plan.spell.save and not plan.spell.harmless)
    words += [f"a {plan.action} action"] * (plan.action != "standard")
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
    act(table, who, plan.action, openly=not all(is_harmless(plan.spell, each) for each in plan.targets))
    if not plan.from_item and (who.has("no-spells") or who.has("move-only")):
        table.forbid(f"{who.name} cannot cast ({because(who, 'no-spells', 'move-only')})", rule.name)
    if table.listening:
        _announce(table, plan)
    if plan.attempt and not plan.attempt(table, plan):
        return
    if plan.pool:
        table.spend(who, plan.pool, min(plan.cost, max(0, who[plan.pool])))
    exposed = plan.source != "wand" and plan.action not in ("swift", "immediate", "free")
    defensive = exposed and plan.aim.defensive
    who.used.pop("aoo damage", None)
    if exposed and not defensive and plan.aim.provokes:
        provoke(table, who, plan.aim.provokes)
    keys = tuple([each.id for each in plan.targets])
    table.then(Release(plan.casting(), keys, plan.level + plan.added_levels, defensive))


def _announce(table: Table, plan: Plan) -> None:
    who, targets = plan.who, list(dict.fromkeys(plan.targets))
    word = "to" if plan.source == "potion" else "on"

    def at(some: Sequence[Creature]) -> str:
        return f" {word} {listed(each.name for each in some)}" if some and some != [who] else ""

    aimed = secret(at(targets), at([each for each in targets if not each.hidden]))
    manner = "" if plan.from_item else table.rules[MANNER](plan)
    deed = plan.deed.replace("{spell}", spell_title(plan))
    table.tell(f"{who.name} {manner}{deed}{aimed}{veil(who, f': {terms(plan)}')}.", who)


@rule.task("release")
class Release(Task, frozen=True):
    casting: Casting
    targets: tuple[str, ...]
    slot_level: int = 0
    defensive: bool = False

    def perform(self, table: Table) -> None:
        casting, creatures = self.casting, table.world.creatures
        who = table.creature(casting.who)
        if who.has("no-actions") and not table.forced:
            raise Void(f"{who.name} can no longer act, and {casting.name} is lost.")
        damage = 0 if casting.from_item else who.used.get("aoo damage", 0)
        if (self.defensive or damage) and not self._concentrates(table, who, damage):
            table.tell(f"{who.name} loses the spell.", who)
            return
        scene, spell = Scene(table, who, who, casting.origin), casting.spell
        if spell.played == "text" or (spell.played == "partly" and not spell.note):
            tell_the_gm(scene, f"{'the effect' if spell.played == 'text' else 'the rest'} of {casting.name}")
        if not self.targets and spell.lasts:  # it lies on a place or a thing, and its caster keeps its time
            play(scene, who, ({"apply": casting.name, "for": spell.span, "note": spell.note},))
        if targets := [creatures[key] for key in self.targets if key in creatures]:
            unleash(scene, as_cast(table.rules, casting), targets)
            if "attacks" in heard(who.stats) and not all(is_harmless(casting.spell, each) for each in targets):
                table.then(GiveAway(who.id))

    def _concentrates(self, table: Table, who: Creature, damage: int) -> bool:
        dc = 15 + 2 * self.slot_level if self.defensive else 10 + damage + self.slot_level
        roll = Roll(who, "caster", "check", D20, self.casting.values["cl"] + self.casting.values["mod"], dc)
        if self.defensive and who.sheet.has("combat casting"):
            roll.add(4, "Combat Casting")
        if table.listening:
            roll.title = f"{who.name}'s concentration check{veil(who, f' (DC {dc})')}"
        return attempt(table, roll)
