"""A creature's deeds in sections. Which it has is quick to say, and what is in one is worked out when asked for."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tablelaw.engine.state.creature import Creature
from tablelaw.rules.abilities.limited import limits
from tablelaw.rules.abilities.using import usable_cues
from tablelaw.rules.core.spending import SPEND
from tablelaw.rules.d20.magic.repertoire.casters import trainings
from tablelaw.rules.d20.magic.spellbook import look_up
from tablelaw.rules.pf1.magic.scrolls import scrolls
from tablelaw.views.repertoire import attacks, checks, magic, maneuvers, powers, ratings
from tablelaw.views.repertoire.asking import Asking
from tablelaw.views.repertoire.deeds import Deed


class Section(NamedTuple):
    key: str
    title: str
    commands: tuple[str, ...]  # that it stands for. The rules must have one of them
    deeds: Callable[[Asking], Iterable[Deed]]
    fits: Callable[[Creature], object] = lambda who: True
    single: bool = False  # it is one deed, and no list


def _has_powers(who: Creature) -> bool:
    counted = [each.name for each in limits(who.stats).values()]
    own = [name for name in counted if not (who.stats.rules.has("cast") and look_up(who.stats, name))]
    return bool(own or who.sheet.sin or usable_cues(who))


def _has_spells(who: Creature) -> bool:
    stats = who.stats
    daily = any(look_up(stats, each.name) for each in limits(stats).values())
    return bool(who.sheet.spells or who.sheet.spell_lists or daily or any(each.level for each in trainings(stats)))


def _has_items(who: Creature) -> bool:
    return bool(who.sheet.potions or who.sheet.wands or scrolls(who.stats.base))


_POWERS = Section("powers", "Powers", ("use", "sin"), powers.powers, _has_powers)
_D20 = (
    Section("attack", "Attack", ("attack",), attacks.attack, attacks.armory, single=True),
    Section("spells", "Spells", ("cast", "dismiss"), magic.spells, _has_spells),
    _POWERS,
    Section("items", "Items", ("drink",), magic.items, _has_items),
    Section("maneuvers", "Maneuvers", ("maneuver",), maneuvers.maneuvers),
    Section("checks", "Checks", ("check", "save"), checks.checks),
    Section("points", "Points", ("spend",), powers.purchases, lambda who: who.stats.hooks[SPEND]),
)
_RATINGS = (
    Section("attack", "Attack", ("attack",), ratings.attack, single=True),
    Section("check", "Check", ("check",), ratings.check, single=True),
    Section("boost", "Boost", ("boost",), ratings.boost, single=True),
    _POWERS,
    Section("items", "Items", ("drink", "wear"), ratings.gear, lambda who: who.sheet.boosts),
)


def all_sections(who: Creature) -> list[Section]:
    rules = who.stats.rules
    known = _RATINGS if rules.game == "ratings" else _D20
    return [each for each in known if any(words in rules.commands for words in each.commands)]


def sections_of(who: Creature) -> tuple[Section, ...]:
    return tuple(each for each in all_sections(who) if each.fits(who))
