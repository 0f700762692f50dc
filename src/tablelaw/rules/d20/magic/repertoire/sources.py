"""Where a creature's own casting comes from: a printed list, its daily uses or its slots."""

from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.limited import limits
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.d20.magic.casting import Aim, Plan, spell_title
from tablelaw.rules.d20.magic.repertoire.casters import (
    CASTERS,
    Training,
    is_caster,
    known_spells,
    slots_of,
    training_for,
)
from tablelaw.rules.d20.magic.repertoire.lists import Listing, listings_of
from tablelaw.rules.d20.magic.spellbook import Spell, key_of, look_up
from tablelaw.text import slug

RULE = "cast"
_ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")


class Wish(NamedTuple):
    """What a user says of how a casting is to be paid for."""

    level: int | None = None
    slot: int | None = None
    free: bool = False
    unlisted: bool = False  # the GM allows it, whatever the sheet lists


def daily_uses(stats: Stats) -> dict[str, str]:
    """By pool, the names of its counted uses that could be spells. A spider's web is a power, and not the spell."""
    played = {name for name, power in powers(stats).items() if power.do} - stats.sheet.daily.keys()
    return {pool: limit.name for pool, limit in limits(stats).items() if limit.name not in played}


def plan_own(table: Table, who: Creature, name: str, spell: Spell, aim: Aim, wish: Wish) -> Plan:
    stats, key = who.stats, key_of(name)
    training, known = training_for(stats, spell), known_spells(stats)
    printed = listings_of(stats, name)
    listing = _best(who, printed, key, aim, wish)
    converts = _converts(who, training, key)
    if listing and not (converts and not listing.is_power and _is_spent(who, listing)):
        return as_listed(who, listing, spell, aim, wish)
    power = next((pool for pool, each in daily_uses(stats).items() if key_of(each) == key), "")
    if power and not (key in known and (who[power] < 1 or aim.meta or wish.slot)):
        level, modifier = wish.level or spell.usual_level, stats["mod.cha"]
        plan = Plan(who, name, spell, "power", level, stats["caster_level"], modifier, aim, spell.action)
        plan.pool, plan.time = "" if wish.free else power, spell.time
        return plan
    plan = from_class(who, name, spell, training, aim, wish)
    plan.spontaneous |= converts
    if look_up(stats, name) and not (wish.unlisted or converts):
        prepared = [each for within in who.sheet.spell_lists if within.kind == "prepared" for each in within.spells]
        if not is_caster(stats) or (known and key not in known and not printed):
            hint = ", but it has the wand" if key in map(key_of, who.sheet.wands) else ""
            table.forbid(f"{name.capitalize()} is not among {who.name}'s spells{hint}", RULE)
        elif prepared and not training.spontaneous and (plan.level or any(each.level == 0 for each in prepared)):
            table.forbid(f"{who.name} has not prepared {name}{' in that way' * bool(printed)}", RULE)
    return plan


def _converts(who: Creature, training: Training, key: str) -> bool:
    """Whether its class can cast this spell in place of any other."""
    caster = who.stats.rules[CASTERS].get(training.name)
    begun = caster.converts if caster and caster.converts else ("cure", "inflict") * (training.list == "cleric")
    return key.removeprefix("mass-").startswith(tuple(map(slug, begun)))


def _is_spent(who: Creature, listing: Listing) -> bool:
    slot = not listing.is_power and listing.spell.level and slots_of(who.stats)
    return bool((listing.pool and who[listing.pool] < 1) or (slot and who[f"slot.{listing.spell.level}"] < 1))


def _stems(feats: tuple[str, ...]) -> set[str]:
    """`maximized` and `Maximize Spell` are one."""
    return {slug(each)[:5] for text in feats for each in text.split(",") if each.strip()}


def _best(who: Creature, printed: list[Listing], key: str, aim: Aim, wish: Wish) -> Listing | None:
    """Of those that fit what was asked for: one that is left, then a plain one, then a spell-like ability."""

    def fits(each: Listing) -> bool:
        if each.spell.metamagic and key != key_of(each.spell.name):
            return True
        if each.within.kind == "known":
            return True
        if aim.meta and _stems(aim.meta) != _stems(each.spell.metamagic):
            return each.is_power and all(other.is_power and not other.spell.metamagic for other in printed)
        return wish.slot is None or (wish.slot == each.spell.level and not each.is_power)

    def rank(each: Listing) -> tuple[bool, ...]:
        other_level = wish.level is not None and wish.level != each.spell.level
        return other_level, bool(each.spell.metamagic) and not aim.meta, _is_spent(who, each), not each.is_power

    return min(filter(fits, printed), key=rank, default=None)


def from_class(who: Creature, name: str, spell: Spell, training: Training, aim: Aim, wish: Wish) -> Plan:
    level = training.level_of(spell) if wish.level is None else wish.level
    modifier = who.stats[f"mod.{training.ability}"]
    plan = Plan(who, name, spell, "spell", level, training.level, modifier, aim, spell.action, time=spell.time)
    plan.takes_metamagic, plan.spontaneous = True, training.spontaneous
    return plan


def as_listed(who: Creature, listing: Listing, spell: Spell, aim: Aim, wish: Wish) -> Plan:
    listed, within, stats = listing.spell, listing.within, who.stats
    training = training_for(stats, spell, within.source)
    ability = "cha" if listing.is_power else training.ability
    plan = from_class(who, listed.name, spell, training._replace(ability=ability), aim, wish)
    if listing.is_power:
        plan.source, plan.takes_metamagic, plan.spontaneous = "power", False, False
    else:
        plan.spontaneous, plan.unit = within.kind == "known", "prepared casting"
    printed_level = spell.usual_level if listing.is_power else training.level_of(spell)
    if listed.level is not None and not (listed.metamagic and not listing.is_power):
        printed_level = listed.level
    if wish.level is None:
        plan.level = printed_level
    if listing.caster_level:
        plan.caster_level = listing.caster_level + stats["caster_level"] - stats.base["caster_level"]
    moved = plan.modifier - stats.base[f"mod.{ability}"]
    if listed.dc is not None:
        plan.printed_dc = listed.dc + moved + plan.level - printed_level
    if within.concentration is not None and listing.caster_level:
        plan.knack = within.concentration - listing.caster_level - stats.base[f"mod.{ability}"]
    if listed.metamagic:
        feats = [f"{feat}:{listed.level}" if feat == "heightened" else feat for feat in listed.metamagic]
        plan.aim = aim._replace(meta=tuple(feats) if stats.rules.has("metamagic") else ())
        plan.takes_metamagic, plan.needs_feats = True, False
    plan.pool = "" if wish.free else listing.pool
    plan.prepared_at = listed.level if within.kind == "prepared" else None
    _vary(plan, listed.variant)
    return plan


def _vary(plan: Plan, variant: str) -> None:
    """A variant that names an energy or a choice takes effect, and any other is shown with the spell's terms."""
    spell, word = plan.spell, variant.removesuffix(" only").removesuffix(" damage")
    if word in _ENERGIES and spell.type in _ENERGIES:
        descriptors = (word, *(each for each in spell.descriptors if each not in _ENERGIES))
        plan.spell = replace(spell, type=word, descriptors=descriptors)
    elif word in spell.choices:
        plan.aim = plan.aim._replace(at=plan.aim.at or word)
    elif word == "self" and spell.harmless:
        plan.spell = replace(spell, targets="self")
    else:
        plan.variant = variant


def take_slot(table: Table, plan: Plan, wish: Wish) -> None:
    """Have a slot pay for it, once any metamagic is known."""
    least = plan.level + plan.added_levels if plan.prepared_at is None else plan.prepared_at
    if plan.spell.level is None and not plan.spell.levels and not listings_of(plan.who.stats, plan.name):
        if wish.slot is None:
            if not plan.who.sheet.slots:
                return
            raise Refusal(
                f"The level of {plan.name} is not known.",
                "Give it with {--level} or {--slot}, or spend no slot with {--free}.",
            )
        least = wish.slot
    if wish.slot is not None and not 0 <= wish.slot <= 9:
        raise Refusal("A slot's level is from 0 to 9.")
    if wish.slot is not None and wish.slot < least:
        table.forbid(f"{spell_title(plan).capitalize()} needs a slot of level {least} or more", RULE)
    level = least if wish.slot is None else wish.slot
    if level and plan.pool:
        plan.slot = level
    elif level:
        plan.pool, plan.unit = f"slot.{level}", f"level {level} slot"
