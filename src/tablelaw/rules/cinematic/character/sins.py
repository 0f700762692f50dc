"""Each PC picks one sin and one of its gifts. A spell gift is usable once a day as a swift action.

Its caster level is the class level. The gifts are:

- Pride: dazzling blade (mass dazzling blade), or delusional pride.
- Gluttony: potions drunk gain 1 caster level, or cure potions heal their maximum.
- Greed: burning disarm (covetous aura), or certain grip for 1 round a level (nondetection, secret chest).
- Wrath: interrogation (pain strike, mass pain strike), or true strike (rage).
- Lust: seducer's eyes for 1 round a level, or lock gaze.
- Sloth: +5 on d20 rolls until its next turn if it takes only one move or standard action on its turn; or, after 12
  hours of rest in place of 8, once that day confirm a critical or succeed on a roll.
- Envy: break (dispel magic), or disguise self.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablelaw.engine import figures
from tablelaw.engine.commands import Anyone, Command, Who, Word
from tablelaw.engine.figures import Figure
from tablelaw.engine.orders import Decision
from tablelaw.engine.rolls import BEFORE_ROLL, OFFER, Offer, Roll
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect, Ends
from tablelaw.engine.state.stats import Stats, Sum, derived, flagged
from tablelaw.engine.state.world import DAY
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.limited import USABLE, Usable, Usables, Use, spend_use
from tablelaw.rules.abilities.powers import ABILITIES, GRANTS
from tablelaw.rules.abilities.using import usable_cues
from tablelaw.rules.core.own_entries import among
from tablelaw.rules.core.spending import is_trial
from tablelaw.rules.core.steps import EDITED, ENLIST, REST, Editing, Resting
from tablelaw.rules.core.time.actions import ACTING, Act, take_action
from tablelaw.rules.d20.magic.casting import Aim, Plan, carry_out, settle_plan
from tablelaw.rules.d20.magic.repertoire.potions import DRINK
from tablelaw.rules.d20.magic.spellbook import SPELLS, Spell, check_spell
from tablelaw.rules.d20.scores import D20
from tablelaw.text import listed, pick, slug
from tablelaw.toml_text import CONTENT

rule = Rule(
    "sins",
    __doc__,
    needs=["casting", "uses", "spell-effects"],
    rulings=[
        "Gluttony's gifts are called potent potions and full cures, and sloth's unhurried and well rested.",
        "Spells in brackets share the daily use, and unlock at level 5 (3rd-level spells) or 9 (5th-level).",
        "The save DC is 10 + spell level + Cha modifier. Interrogation allows at least one question.",
        "Unhurried is declared at the start of the turn, and covers that turn's action. Outside a fight it covers the "
        "next action that needs a d20.",
        "Well rested is offered after a roll, as a point is, or can be declared for the next one.",
        "A gift with no target named is aimed at the scenery, such as a lock to break, for the GM to narrate.",
        "Effects with numbers are applied; the rest become a named, timed effect for the GM to narrate.",
    ],
)
rule.declares(stats=["sin"], flags=["sure of the next roll", "unhurried", "well rested"])


class Gift(Struct, frozen=True, forbid_unknown_fields=True):
    spells: tuple[str, ...] = ()
    changes: Mapping[str, Any] = {}
    abilities: tuple[str, ...] = ()


SINS = Book("sins", dict[str, Gift])
rule.fills(SINS, CONTENT / "cinematic/sins.toml")
POOL = "use.sin"
DECLARED = ("unhurried", "well rested")  # the gifts that are used, and are neither a spell nor a power


@derived
def gift(stats: Stats) -> tuple[str, Gift] | None:
    """None unless the sheet names a sin and one of its own gifts."""
    chosen = stats.sheet.sin
    gifts = stats.rules[SINS].get(chosen.name, {}) if chosen else {}
    return next((each for each in gifts.items() if chosen and slug(each[0]) == slug(chosen.gift)), None)


@rule.defines(GRANTS, "sin")
def of_its_gift(stats: Stats) -> list[tuple[str, dict[str, Any]]]:
    found = gift(stats)
    return [(name, {}) for name in found[1].abilities] if found else []


def gifted(name: str) -> Callable[[Stats], bool]:
    return lambda stats: (found := gift(stats)) is not None and found[0] == name


def _fault(who: Creature) -> str:
    chosen, book = who.sheet.sin, who.stats.rules[SINS]
    if chosen is None:
        return f"{who.name} has no sin. Choose one, and its gift, on the sheet."
    if chosen.name not in book:
        return f"{who.name}'s sin '{chosen.name}' is none of {listed(book, 'or')}."
    return f"{who.name}'s gift '{chosen.gift}' is not one of {chosen.name}'s: {listed(book[chosen.name], 'or')}."


@rule.on(ENLIST, when=lambda stats: stats.sheet.sin and not gift(stats))
def warn(table: Table, who: Creature) -> None:
    table.note(_fault(who))


@rule.on(EDITED)
def choose(table: Table, editing: Editing) -> None:
    """A gift tells its sin."""
    book, had, chosen = table.rules[SINS], editing.who.sheet.sin, editing.sheet.sin
    if chosen is None or chosen == had:
        return
    owners = [name for name, gifts in book.items() if slug(chosen.gift) in map(slug, gifts)]
    unnamed = chosen.name in ("", had and had.name)
    name = owners[0] if unnamed and len(owners) == 1 else pick(chosen.name, book, "sin")
    if not chosen.gift or (had and chosen.gift == had.gift and name not in owners):
        raise Refusal(f"Name {name}'s gift too: {listed(book[name], 'or')}.")
    editing.sheet = replace(
        editing.sheet, sin=replace(chosen, name=name, gift=pick(chosen.gift, book[name], f"gift of {name}"))
    )


def _spells_of(rules: Ruleset, chosen: Gift) -> dict[str, Spell]:
    spells = {name: rules[SPELLS][name] for name in chosen.spells}
    if spells and chosen.changes:
        first = chosen.spells[0]
        try:
            spells[first] = msgspec.convert(msgspec.to_builtins(spells[first]) | dict(chosen.changes), Spell)
        except msgspec.ValidationError as error:
            raise Refusal(f"The changes to {first} are not right: {error}.") from None
    return spells


@SINS.checks
def check_sin(rules: Ruleset, name: str, gifts: dict[str, Gift]) -> None:
    for each in gifts.values():
        for ability in each.abilities:
            among(ability, rules[ABILITIES], "ability")
        for spell in each.spells:
            among(spell, rules[SPELLS], "spell")
        for spell, changed in _spells_of(rules, each).items():
            check_spell(rules, spell, changed)


@derived
def spells_given(stats: Stats) -> dict[str, Spell]:
    found = gift(stats)
    return _spells_of(stats.rules, found[1]) if found else {}


def _class_level(stats: Stats) -> int:
    return sum(stats.sheet.classes.values()) or stats["level"]


def _unlocks_at(spells: Mapping[str, Spell], name: str) -> int:
    return 1 if name == next(iter(spells)) else 2 * spells[name].usual_level - 1


@rule.names("sin spell")
def unlocked(who: Creature) -> list[str]:
    spells = spells_given(who.stats)
    return [name for name in spells if _unlocks_at(spells, name) <= _class_level(who.stats)]


@rule.derives("use")
def once_a_day(stats: Stats, total: Sum) -> None:
    if f"use.{total.detail}" == POOL and (found := gift(stats)):
        total.add(bool(found[1].spells) or "well rested" in stats.flags, "a day")


@rule.on(USABLE, order=Phase.EARLY, when=gift)
def offer_the_gift(table: Table, usables: Usables) -> None:
    who = usables.who
    found, pool = gift(who.stats), POOL if who.stats[POOL] else ""
    for name in ("sin", *([who.sheet.sin.name, found[0]] if found and who.sheet.sin else ()), *unlocked(who)):
        spell = name if name in spells_given(who.stats) else ""
        usables.found.setdefault(name, Usable(pool, _used_as(spell)))


def _used_as(spell: str) -> Callable[[Table, Creature, Use], None]:
    def run(table: Table, who: Creature, use: Use) -> None:
        if use.off:
            raise Refusal(f"{who.name}'s gift is not something to switch off.")
        Sin(who.id, use.targets, spell).perform(table)

    return run


@rule.command("sin", group="Fight", example="sin ayla", for_players=True)
class Sin(Command, frozen=True):
    """Use the gift of a character's sin. For one of its higher spells, name that before the targets."""

    name: Who
    targets: Anyone = ()
    spell: Annotated[str, Word("One of the gift's higher spells.", names="sin spell")] = ""
    at: Annotated[str, Word("The item to break or heat, or the spell to dispel.")] = ""

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        found = gift(who.stats)
        if found is None:
            raise Refusal(_fault(who))
        if spells := spells_given(who.stats):
            self._cast(table, who, spells)
        elif chosen := [name for name in found[1].abilities if name in usable_cues(who)]:
            Use(who.id, chosen[0], self.targets, at=self.at).perform(table)
        elif found[0] not in DECLARED:
            raise Refusal(f"{who.name}'s gift, {found[0]}, is always at work, and needs no command.")
        elif self.targets or self.spell:
            raise Refusal(f"{who.name}'s gift, {found[0]}, takes no target or spell.")
        else:
            (_take_it_slowly if found[0] == "unhurried" else _draw_on_rest)(table, who)

    def _cast(self, table: Table, who: Creature, spells: dict[str, Spell]) -> None:
        typed, targets = self.spell, self.targets
        if not typed and targets and slug(targets[0]) in map(slug, spells):
            typed, targets = targets[0], targets[1:]
        name = pick(typed, spells, f"spell of {who.name}'s gift called") if typed else next(iter(spells))
        spell, level = spells[name], _class_level(who.stats)
        if level < _unlocks_at(spells, name):
            table.forbid(f"{name.capitalize()} unlocks at level {_unlocks_at(spells, name)}, not {level}", rule.name)
        aim = Aim(targets, at=self.at)
        plan = Plan(who, name, spell, "gift", spell.usual_level, level, who.stats["mod.cha"], aim, "swift", POOL)
        plan.unit, plan.deed = "daily use", f"gives in to {who.sheet.sin and who.sheet.sin.name}, and casts {{spell}}"
        carry_out(table, settle_plan(table, plan))


@rule.on(DRINK, when=gifted("potent potions"))
def potent_potions(table: Table, plan: Plan) -> None:
    plan.caster_level += 1


@rule.on(DRINK, when=gifted("full cures"))
def full_cures(table: Table, plan: Plan) -> None:
    if plan.spell.healing:
        plan.feats += ("maximize",)


def _take_it_slowly(table: Table, who: Creature) -> None:
    take_action(table, who, "free")
    if who.has("unhurried"):
        raise Refusal(f"{who.name} is unhurried already.")
    if "standard" in who.used or "move" in who.used:
        table.forbid(f"{who.name} has acted, and unhurried is declared at the start of the turn", rule.name)
    world = table.world
    ends = world.until_next_turn(who) if world.fight else Ends(world.clock + 1, who.id)
    who.add(Effect("unhurried", rule.name, conditions=("one-action",), ends=ends))
    table.tell(f"{who.name} is unhurried: one action this turn, and +5 on d20 rolls until the next.", who)


@rule.on(ACTING, when=flagged("unhurried"))
def buy_no_haste(table: Table, act: Act) -> None:
    if act.who.used.get("standard", 0) + act.who.used.get("move", 0) > 1:
        table.forbid(f"{act.who.name} is unhurried, and has only one action", rule.name)


@rule.on(BEFORE_ROLL, when=flagged("unhurried"))
def take_care(table: Table, roll: Roll) -> None:
    who = roll.who
    if roll.dice == D20 and is_trial(roll):
        roll.add(5, "unhurried")
        for effect in () if table.world.fight else who.drop(lambda effect: effect.name == "unhurried"):
            who.add(replace(effect, ends=table.world.until_next_turn(who)))


@rule.on(REST, order=Phase.LATER, when=gifted("well rested"))
def sleep_in(table: Table, rest: Resting) -> None:
    if rest.nights:
        rest.who.remove("well rested", "sure of the next roll")
    if rest.hours >= 12:
        rest.who.add(Effect("well rested", rule.name, ends=table.world.after(DAY)))


def _succeed(table: Table, roll: Roll) -> None:
    roll.sure = True
    table.tell(f"{roll.who.name} is well rested, and makes no mistake.", roll.who)


RESTED = Offer(
    "sin",
    rule.decision(Decision("sin", "the gift of being well rested", on_die=True, faced_by=gifted("well rested"))),
    "succeed, being well rested",
    1,
    POOL,
    apply=_succeed,
)


def _can_fail(roll: Roll) -> bool:
    return is_trial(roll) and roll.sure is None


def _draw_on_rest(table: Table, who: Creature) -> None:
    if not who.has("well rested"):
        table.forbid(f"{who.name} has not had 12 hours of rest in the past day", rule.name)
    spend_use(table, who, POOL, "well rested")
    who.add(Effect("sure of the next roll", rule.name, ends=table.world.after(DAY)))
    table.tell(f"{who.name} is well rested, and will succeed on the next roll.", who)


@rule.on(BEFORE_ROLL, when=flagged("sure of the next roll"))
def succeed_as_declared(table: Table, roll: Roll) -> None:
    if _can_fail(roll):
        roll.who.remove("sure of the next roll")
        _succeed(table, roll)


@rule.on(OFFER, order=Phase.EARLY, when=flagged("well rested"))
def offer_success(table: Table, roll: Roll) -> None:
    if _can_fail(roll):
        roll.offer(RESTED)


@rule.shows(Section.POWERS)
def show(who: Creature) -> Iterator[Figure]:
    if chosen := who.sheet.sin:
        yield Figure("sin", "sin", f"{chosen.name} ({chosen.gift})")
    if who.stats[POOL]:
        yield figures.pool(who, POOL, "sin's gift", key="uses.sin")
