"""A caster casts the spells on its sheet, from its slots or its daily uses. Any other spell can be cast from flags."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from tablelaw.engine.commands import MAX_LABEL, Anyone, Command, Who, Word
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.limited import USABLE, Usable, Usables, Use, limits, usables_of
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.core.harm import ENERGY
from tablelaw.rules.d20.attack.blow import PLAIN, How
from tablelaw.rules.d20.attack.opportunity import Provokers
from tablelaw.rules.d20.checks import SAVE_NAMES
from tablelaw.rules.d20.magic.casting import (
    FROM_SCROLL,
    FROM_WAND,
    Aim,
    Plan,
    carry_out,
    settle_plan,
    spell_title,
    terms,
)
from tablelaw.rules.d20.magic.charges import holds_charge
from tablelaw.rules.d20.magic.reaching import can_repeat
from tablelaw.rules.d20.magic.repertoire.casters import is_caster, slots_of, trainings
from tablelaw.rules.d20.magic.repertoire.lists import listings, listings_of
from tablelaw.rules.d20.magic.repertoire.sources import Wish, daily_uses, plan_own, take_slot
from tablelaw.rules.d20.magic.spellbook import SPELLS, Spell, check_spell, key_of, look_up, on_list
from tablelaw.rules.map.ground import AimedAt
from tablelaw.sheets.sheet import PHYSICAL, SAVES, Sheet
from tablelaw.text import one_line, pick, slug

rule = Rule(
    "cast",
    __doc__,
    only_with=["casting", "uses"],
    rulings=[
        "A caster whose sheet lists no spells may cast any. One with no slots, stated or by class, spends none.",
        "Clerics and oracles can cast cure and inflict spells, and druids summon nature's ally, without listing them.",
        "A spell whose level varies is cast at its lowest, or as it is printed, unless a level is given.",
        "Casting a spell whose charge is held makes another touch with it, and spends nothing.",
        "A spell among the daily uses is cast from those first, with Charisma for its DC.",
        "A spell on the sheet that Tablelaw does not know is paid for and announced, for the GM to narrate.",
    ],
)


@rule.names("spell")
def castable(who: Creature) -> list[str]:
    stats, sheet = who.stats, who.sheet
    listed = sorted({name for each in trainings(stats) if each.level for name in on_list(stats.rules, each.list)})
    daily = [name for name in daily_uses(stats).values() if look_up(stats, name)]
    printed = [each.title for each in listings(stats.base)]
    return list(dict.fromkeys([*(sheet.spells or listed), *printed, *daily, *sheet.wands]))


def spell_named(table: Table, who: Creature, typed: str, whole: bool = False) -> str:
    """A prefix is tried on the sheet's spells first, then on the table's own and on the class's."""
    book, key = table.rules[SPELLS], key_of(typed)
    if typed in book:
        return typed
    printed = [name for each in listings(who.stats.base) for name in (each.spell.name, each.title)]
    own = [*who.sheet.spells, *printed, *(limit.name for limit in limits(who.stats).values())]
    names = {key_of(name): name for name in (*own, *book)}
    if key in names:
        return names[key]
    if whole:
        raise Refusal(f"There is no spell '{typed}'.")
    for likely in (own, table.rules.config.books.get(SPELLS.name, {}), castable(who)):
        if begun := {key_of(name): name for name in likely if key_of(name).startswith(key)}:
            return pick(typed, begun.values(), "spell")
    return pick(typed, names.values(), "spell")


def _may_summon(rules: Ruleset, typed: str) -> bool:
    book, key = rules[SPELLS], key_of(typed).removeprefix("wand-of-").removeprefix("scroll-of-")
    names = [*book.mentioning("\nsummons = "), *rules.config.books.get(SPELLS.name, {})]
    return any(key_of(name).startswith(key) and book[name].summons for name in names)


@rule.command("cast", group="Fight", example="cast ilse fireball brute --wand --meta maximize", for_players=True)
class Cast(Command, frozen=True):
    """Cast a spell, or use a wand. For a spell that Tablelaw does not know, say what it does with the options.

    Targets may be creatures or sides. A helpful spell with no target is the caster's own.
    """

    name: Who
    spell: Annotated[str, Word(names="spell", longest=MAX_LABEL)]
    targets: Anyone = ()
    wand: Annotated[bool, Word("Cast it from a wand.")] = False
    scroll: Annotated[bool, Word("Read it from a scroll.")] = False
    meta: Annotated[tuple[str, ...], Word("Metamagic: maximize,quicken or heighten:5.", names="metamagic")] = ()
    preview: Annotated[bool, Word("Only show what it would cost, and its DCs.")] = False
    provokes: Provokers = ()
    square: AimedAt = ""
    defensive: Annotated[bool, Word("Cast defensively.")] = False
    wounds: Annotated[bool, Word("Direct a cure at wounds, where the rules have them.")] = False
    at: Annotated[str, Word("Its choice, such as an energy, or the item, spell or creature meant.")] = ""
    bonus: Annotated[int, Word("A bonus or penalty on its touch attack.", overrules=True)] = 0
    slot: Annotated[int | None, Word("Spend a slot of this higher level.")] = None
    free: Annotated[bool, Word("Spend no slot or daily use, as for an item of your own.", overrules=True)] = False
    caster_level: Annotated[int | None, Word("The caster level.", flag="cl", overrules=True)] = None
    level: Annotated[int | None, Word("The spell's level, where that varies or it is not listed.")] = None
    dc: Annotated[int | None, Word("The DC of its save.", overrules=True)] = None
    damage: Annotated[str, Word("Its damage, such as 6d6.", overrules=True)] = ""
    type: Annotated[str, Word("The type of its damage.", names="damage type", overrules=True)] = ""
    healing: Annotated[str, Word("What it heals, such as 2d8+3.", overrules=True)] = ""
    save: Annotated[str, Word("Its save, which halves damage and stops the rest.", names="save", overrules=True)] = ""
    negates: Annotated[bool, Word("The save stops the damage too.", overrules=True)] = False
    touch: Annotated[bool, Word("It needs a melee touch attack.", overrules=True)] = False
    ray: Annotated[bool, Word("It needs a ranged touch attack.", overrules=True)] = False
    no_sr: Annotated[bool, Word("It ignores spell resistance.", overrules=True)] = False
    condition: Annotated[tuple[str, ...], Word("A condition that it brings.", names="condition", overrules=True)] = ()
    modifier: Annotated[tuple[str, ...], Word('A modifier that it brings, such as "+2 luck ac".', overrules=True)] = ()
    span: Annotated[str, Word("How long it lasts, such as 5r.", flag="for", overrules=True)] = ""
    summoned: Annotated[Sheet | None, Word(supplied=True)] = None

    def supplied(self, rules: Ruleset, bestiary: Callable[[str], Sheet | None]) -> Command:
        return replace(self, summoned=bestiary(self.at) if self.at and _may_summon(rules, self.spell) else None)

    def perform(self, table: Table) -> None:
        if self._is_other_power(table):
            Use(self.name, self.spell, self.targets, at=self.at, square=self.square).perform(table)
            return
        plan = self.plan(table)
        if not self.preview:
            carry_out(table, plan)
            return
        short = plan.pool and plan.who[plan.pool] < plan.cost
        table.note(f"{plan.who.name}'s {spell_title(plan)}: {terms(plan)}{', so it cannot be cast' if short else ''}.")
        cost = plan.cost if plan.pool else 0
        table.report("preview", {"cost": cost, "dc": plan.dc, "umd_dc": plan.attempt_dc or None})

    def _is_other_power(self, table: Table) -> bool:
        """A held charge, a power that is no spell, or a sin's gift where the creature has no casting of its own."""
        who, key = table.find(self.name), key_of(self.spell)
        if self != Cast(self.name, self.spell, self.targets, at=self.at, square=self.square):
            return False
        if holds_charge(who, key):
            return True
        if not look_up(who.stats, self.spell):
            return any(key_of(name) == key and each.do for name, each in powers(who.stats).items())
        own = set(map(key_of, daily_uses(who.stats).values()))
        return not is_caster(who.stats) and key in set(map(key_of, usables_of(table, who))) - own

    def plan(self, table: Table) -> Plan:
        who = table.find(self.name)
        how = How(bonus=self.bonus) if self.bonus else PLAIN
        aim = Aim(
            self.targets, self.provokes, self.at, self.wounds, self.defensive, self.meta, self.dc, how, self.summoned
        )._replace(square=self.square)
        wish = Wish(self.level, self.slot, self.free, self.free or self.caster_level is not None)
        if self.wand or slug(self.spell).startswith("wand-of-"):
            plan = table.rules[FROM_WAND](table, who, self.spell, aim, self._described)
        elif self.scroll or slug(self.spell).startswith("scroll-of-"):
            plan = table.rules[FROM_SCROLL](table, who, self.spell, aim, self._described)
        else:
            name = self._named(table, who)
            listed = look_up(who.stats, next((each.spell.name for each in listings_of(who.stats, name)), name))
            plan = plan_own(table, who, name, self._described(table, listed), aim, wish)
        if self.caster_level is not None:
            plan.caster_level = self.caster_level
        self._check_level(table, plan)
        settle_plan(table, plan)
        if plan.source == "spell" and slots_of(who.stats) and not self.free:
            take_slot(table, plan, wish)
        return plan

    def _named(self, table: Table, who: Creature) -> str:
        """One that is described with flags needs its whole name."""
        said = (self.damage, self.healing, self.save, self.condition, self.modifier, self.span)
        try:
            return spell_named(table, who, self.spell, whole=any(said))
        except Refusal as refusal:
            if any(said) or self.level is not None:
                return one_line(self.spell).lower() or "a spell"
            raise Refusal(
                str(refusal), "For one of your own, add {--level}, {--damage}, {--healing} or {--save}."
            ) from None

    def _check_level(self, table: Table, plan: Plan) -> None:
        """A player chooses the level only of a spell whose level varies, and that its slots pay for."""
        spell = plan.spell
        if self.level is None:
            return
        if not (spell.up_to and plan.source == "spell") and not table.forced:
            table.require_gm("The level of that spell")
        if (
            self.level is not None
            and spell.up_to
            and not min(spell.levels.values(), default=0) <= self.level <= spell.up_to
        ):
            raise Refusal(f"{plan.name.capitalize()} is a spell of level {spell.usual_level} to {spell.up_to}.")

    def _described(self, table: Table, listed: Spell | None) -> Spell:
        """The book's spell or a blank one, with whatever the flags say."""
        said = {
            "damage": self.damage,
            "healing": self.healing,
            "type": self.type and pick(self.type, (*ENERGY, *PHYSICAL), "type of damage"),
            "save": self.save and SAVES["frw".index(pick(self.save, SAVE_NAMES.values(), "save")[0].lower())],
            "on_save": "negates" if self.negates else "half" if self.save and self.damage else "",
            "attack": "ranged" if self.ray else "melee" if self.touch else "",
            "conditions": tuple([pick(name, table.rules[CONDITIONS], "condition") for name in self.condition]),
            "modifiers": self.modifier,
            "duration": self.span,
        }
        changes: dict[str, object] = {key: value for key, value in said.items() if value}
        if self.no_sr:
            changes["sr"] = False
        if listed is None:
            hostile = self.damage or self.save or self.touch or self.ray or self.condition
            listed = Spell(targets="area", harmless=not hostile, note="" if changes else "its effect")
        if listed.played == "text" and changes:
            changes["played"] = "full"
        if self.level is not None and not listed.up_to:
            changes |= {"level": self.level, "levels": dict.fromkeys(listed.levels, self.level)}
        if not changes:
            return listed
        described = replace(listed, **changes)
        check_spell(table.rules, self.spell, described)
        return described


@rule.on(USABLE)
def offer_daily_spells(table: Table, usables: Usables) -> None:
    who, found = usables
    pools = {limit.name: pool for pool, limit in limits(who.stats).items() if limit.name not in powers(who.stats)}
    spells = {name: name for name in pools}
    for each in [each for each in listings(who.stats.base) if each.is_power and each.title not in powers(who.stats)]:
        pools[each.title], spells[each.title] = each.pool, each.spell.name
    for name, pool in pools.items():
        in_hand = holds_charge(who, key_of(name)) or can_repeat(who, name)
        if name not in who.sheet.toggles and not in_hand and look_up(who.stats, spells[name]):
            found[name] = Usable(pool, partial(_use_as_a_spell, name))


def _use_as_a_spell(name: str, table: Table, who: Creature, use: Use) -> None:
    if use.off:
        raise Refusal(f"To end {name}, take it off its target.", "Use {dismiss} or {effect --off}.")
    plan = Cast(who.id, name, use.targets, at=use.at, square=use.square).plan(table)
    plan.action = use.kind("standard") if use.action else plan.action
    carry_out(table, plan)
