"""A caster casts the spells on its sheet, from its slots or its daily uses. Any other spell can be cast from flags."""

from functools import partial
from typing import Annotated

from msgspec.structs import replace

from tablelaw.engine.commands import MAX_LABEL, Anyone, Command, Who, Word
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import CONDITIONS
from tablelaw.engine.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.uses import USABLE, Usable, Usables, Use, limits, usables_of
from tablelaw.rules.core.harm import ENERGY
from tablelaw.rules.d20.attack.blow import PLAIN, How
from tablelaw.rules.d20.attack.opportunity import Provokers
from tablelaw.rules.d20.checks import SAVE_NAMES
from tablelaw.rules.d20.magic.casters import is_caster, known_spells, training_for, trainings
from tablelaw.rules.d20.magic.casting import FROM_WAND, Aim, Plan, carry_out, settle_plan, spell_title, terms
from tablelaw.rules.d20.magic.spellbook import SPELLS, Spell, check_spell, key_of, look_up, on_list
from tablelaw.sheets.sheet import PHYSICAL, SAVES
from tablelaw.text import one_line, pick, slug

rule = Rule(
    "cast",
    __doc__,
    only_with=["casting", "uses"],
    rulings=[
        "A caster whose sheet lists no spells may cast any, and one whose sheet states no slots spends none.",
        "Clerics and oracles can cast the cure and inflict spells without listing them.",
        "A spell among the daily uses is cast from those first, with Charisma for its DC.",
        "A spell on the sheet that Tablelaw does not know is paid for and announced, for the GM to narrate.",
    ],
)


@rule.names("spell")
def castable(who: Creature) -> list[str]:
    stats, sheet = who.stats, who.sheet
    listed = sorted({name for each in trainings(stats) if each.level for name in on_list(stats.rules, each.list)})
    powers = [limit.name for limit in limits(stats).values() if look_up(stats, limit.name)]
    return [*(sheet.spells or listed), *powers, *sheet.wands]


@rule.command("cast", group="Fight", example="cast ilse fireball brute --wand --meta maximize", for_players=True)
class Cast(Command, frozen=True):
    """Cast a spell, or use a wand. For a spell that Tablelaw does not know, say what it does with flags.

    Targets may be creatures or sides. A helpful spell with no target is the caster's own.
    """

    name: Who
    spell: Annotated[str, Word(names="spell", longest=MAX_LABEL)]
    targets: Anyone = ()
    wand: Annotated[bool, Word("Cast it from a wand.")] = False
    meta: Annotated[tuple[str, ...], Word("Metamagic: maximize,quicken or heighten:5.", names="metamagic")] = ()
    preview: Annotated[bool, Word("Only show what it would cost, and its DCs.")] = False
    provokes: Provokers = ()
    defensive: Annotated[bool, Word("Cast defensively.")] = False
    wounds: Annotated[bool, Word("Direct a cure at wounds, where the rules have them.")] = False
    at: Annotated[str, Word("The item to break, the spell to dispel or the ability to restore.")] = ""
    bonus: Annotated[int, Word("A bonus or penalty on its touch attack.", overrules=True)] = 0
    slot: Annotated[int | None, Word("Spend a slot of this higher level.")] = None
    free: Annotated[bool, Word("Spend no slot or daily use, as for a scroll or an at-will power.", overrules=True)] = (
        False
    )
    caster_level: Annotated[int | None, Word("The caster level.", flag="cl", overrules=True)] = None
    level: Annotated[int | None, Word("The spell's level.", overrules=True)] = None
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

    def perform(self, table: Table) -> None:
        if self._is_other_power(table):
            Use(self.name, self.spell, self.targets).perform(table)
            return
        plan = self.plan(table)
        if not self.preview:
            carry_out(table, plan)
            return
        short = plan.pool and plan.who[plan.pool] < plan.cost
        table.note(f"{plan.who.name}'s {spell_title(plan)}: {terms(plan)}{', so it cannot be cast' if short else ''}.")
        cost = plan.cost if plan.pool else 0
        table.report("preview", {"cost": cost, "dc": plan.dc, "umd_dc": plan.attempt_dc if plan.attempt else None})

    def _is_other_power(self, table: Table) -> bool:
        """Such as a sin's gift, where the creature has no casting of its own and no flag asks for more."""
        who = table.find(self.name)
        if self != Cast(self.name, self.spell, self.targets) or is_caster(who.stats):
            return False
        own = {key_of(limit.name) for limit in limits(who.stats).values()}
        return key_of(self.spell) in set(map(key_of, usables_of(table, who))) - own

    def plan(self, table: Table) -> Plan:
        who = table.find(self.name)
        how = How(bonus=self.bonus) if self.bonus else PLAIN
        aim = Aim(self.targets, self.provokes, self.at, self.wounds, self.defensive, self.meta, self.dc, how)
        if self.wand or slug(self.spell).startswith("wand-of-"):
            plan = table.rules[FROM_WAND](table, who, self.spell, aim, self._described)
        else:
            name = self._named(table, who)
            plan = self._own(table, who, name, self._described(table, look_up(who.stats, name)), aim)
        if self.caster_level is not None:
            plan.caster_level = self.caster_level
        settle_plan(table, plan)
        if plan.source == "spell" and who.sheet.slots and not self.free:
            self._take_slot(table, plan)
        return plan

    def _named(self, table: Table, who: Creature) -> str:
        """The sheet's spells are tried first, then the table's and the class's. One from flags needs its whole name."""
        own = [*who.sheet.spells, *(limit.name for limit in limits(who.stats).values())]
        if self.spell in table.rules[SPELLS]:
            return self.spell
        names = {key_of(name): name for name in (*own, *table.rules[SPELLS])}
        if key_of(self.spell) in names:
            return names[key_of(self.spell)]
        if any(
            (self.damage, self.healing, self.save, self.condition, self.modifier, self.span, self.level is not None)
        ):
            return one_line(self.spell).lower() or "a spell"
        for likely in (own, table.rules.config.books.get(SPELLS.name, {}), castable(who)):
            if begun := {key_of(name): name for name in likely if key_of(name).startswith(key_of(self.spell))}:
                names = begun
                break
        try:
            return pick(self.spell, names.values(), "spell")
        except Refusal as refusal:
            raise Refusal(f"{refusal} For one of your own, add --level, --damage, --healing or --save.") from None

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
        if self.level is not None:
            changes |= {"level": self.level, "levels": dict.fromkeys(listed.levels, self.level)}
        if not changes:
            return listed
        described = replace(listed, **changes)
        check_spell(table.rules, self.spell, described)
        return described

    def _own(self, table: Table, who: Creature, name: str, spell: Spell, aim: Aim) -> Plan:
        stats, key = who.stats, key_of(name)
        training, known = training_for(stats, spell), known_spells(stats)
        power = next((pool for pool, limit in limits(stats).items() if key_of(limit.name) == key), "")
        if power and not (key in known and (who[power] < 1 or self.meta or self.slot)):
            level, modifier = spell.usual_level, stats["mod.cha"]
            pool = "" if self.free else power
            return Plan(who, name, spell, "power", level, stats["caster_level"], modifier, aim, spell.action, pool)
        if look_up(stats, name) and not self.free and self.caster_level is None:
            channelled = training.list == "cleric" and key.removeprefix("mass-").startswith(("cure-", "inflict-"))
            if not is_caster(stats) or (known and key not in known and not channelled):
                hint = "; use --wand for the wand" if key in map(key_of, who.sheet.wands) else ""
                table.forbid(f"{name.capitalize()} is not among {who.name}'s spells{hint}", rule.name)
        level, modifier = training.level_of(spell), stats[f"mod.{training.ability}"]
        plan = Plan(who, name, spell, "spell", level, training.level, modifier, aim, spell.action)
        plan.takes_metamagic, plan.spontaneous = True, training.spontaneous
        return plan

    def _take_slot(self, table: Table, plan: Plan) -> None:
        least = plan.level + plan.added_levels
        if plan.spell.level is None and not plan.spell.levels:
            if self.slot is None:
                raise Refusal(f"Give the level of {plan.name} with --level or --slot, or spend no slot with --free.")
            least = self.slot
        if self.slot is not None and not 0 <= self.slot <= 9:
            raise Refusal("A slot's level is from 0 to 9.")
        if self.slot is not None and self.slot < least:
            table.forbid(f"{spell_title(plan).capitalize()} needs a slot of level {least} or more", rule.name)
        if level := least if self.slot is None else self.slot:
            plan.pool, plan.unit = f"slot.{level}", f"level {level} slot"


@rule.on(USABLE)
def offer_daily_spells(table: Table, usables: Usables) -> None:
    for pool, limit in limits(usables.who.stats).items():
        if look_up(usables.who.stats, limit.name) and limit.name not in usables.who.sheet.toggles:
            usables.found[limit.name] = Usable(pool, partial(_use_as_a_spell, limit.name))


def _use_as_a_spell(name: str, table: Table, who: Creature, use: Use) -> None:
    if use.off:
        raise Refusal(f"To end {name}, take it off its target with `effect --off`.")
    plan = Cast(who.id, name, use.targets).plan(table)
    plan.action = use.kind("standard") if use.action else plan.action
    carry_out(table, plan)
