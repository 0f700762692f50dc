"""An ability's standing modifiers, flags and immunities count for as long as the creature has it.

A printed total holds them already, and moves only as they do. One that has an `if` is settled at each roll, and stacks
with the others as it would without.
"""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tablelaw.engine.abilities import Ability, Origin
from tablelaw.engine.rolls import BEFORE_ROLL, Roll
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect, Modifier, with_proviso
from tablelaw.engine.state.stats import INNATE, STACKING, Part, Stats, all_modifiers, derived
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.tags import roll_facts
from tablelaw.rules.abilities.powers import parts_of, powers
from tablelaw.rules.abilities.scene import Scene, origin_of
from tablelaw.rules.core.immunities import IMMUNE
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import slug

rule = Rule("standing-abilities", __doc__)
rule.declares(stats=["use"], flags=["listens"])

IN_TOTAL: Slot[Callable[[Sheet, str], bool]] = Slot("which stats a sheet states as totals", lambda sheet, stat: False)
LISTENS = "listens"  # the flag of one who has a trigger for what others do
_SELF_CONTAINED = frozenset(("save", "skill", "damage", "ac"))  # no other roll of the creature's own is made from these


def listens(ability: Ability) -> bool:
    return any(":" in moment for moment in ability.on)


def at_rest(stats: Stats, name: str, ability: Ability) -> Scene:
    """For working out what depends on the stats alone."""
    table, who = Table(World(), stats.rules), Creature("", stats.sheet, "", effects=stats.effects, stats=stats)
    return Scene(table, who, who, origin_of(table, who, name, ability))


def flags_of(scene: Scene, flags: tuple[str, ...], immune: tuple[str, ...]) -> tuple[str, ...]:
    return (*map(scene.text, flags), *(IMMUNE + scene.text(word) for word in immune))


@derived
def _standing(base: Stats) -> list[tuple[str, Ability]]:
    parts = [(name, part) for name, ability in powers(base).items() for part in parts_of(ability)]
    return [(name, part) for name, part in parts if part.modifiers or part.flags or part.immune or listens(part)]


def _modifiers(scene: Scene, ability: Ability) -> tuple[Modifier, ...]:
    """These are read as soon as the sheet is, and so before its powers are checked."""
    try:
        return tuple(scene.table.rules.modifier(scene.text(text)) for text in ability.modifiers)
    except Refusal as refusal:
        raise Refusal(f"In {scene.who.name}'s powers.{scene.origin.name}: at modifiers: {refusal}") from None


@derived
def _given(stats: Stats) -> tuple[Effect, ...]:
    """The `if` of an ability that only stands is about the creature itself, and says whether it does."""
    effects = []
    for name, ability in _standing(stats.base):
        scene = at_rest(stats, name, ability)
        if ability.do or scene.holds(ability.if_):
            modifiers = _modifiers(scene, ability)
            flags = flags_of(scene, ability.flags, ability.immune) + (LISTENS,) * listens(ability)
            effects.append(Effect(name, modifiers=modifiers, conditions=flags, origin=scene.origin))
    return tuple(effects)


@derived
def _printed(base: Stats) -> tuple[Effect, ...]:
    """What takes out again the modifiers that the sheet's totals hold. Left in as well, they stack as they should."""
    held: dict[str, list[Part]] = {}
    for effect in _given(base):
        for each in effect.modifiers:
            stats = [f"skill.{slug(name)}" for name in base.sheet.skills] if each.stat == "skill" else [each.stat]
            for stat in stats if not each.when else ():
                if base.rules[IN_TOTAL](base.sheet, stat):
                    held.setdefault(stat, []).append(Part(each.value, effect.name, each.type))
    counted = [(stat, part) for stat, parts in held.items() for part in base.rules[STACKING](parts)]
    return tuple(Effect(part.source, modifiers=(Modifier(stat, -part.value),)) for stat, part in counted)


@rule.owns(INNATE)
def innate(stats: Stats) -> tuple[Effect, ...]:
    base = stats.base.bare
    return _given(stats.bare) + _printed(base) if _standing(base) else ()


@derived
def has_provisos(stats: Stats) -> bool:
    return any(each.when for _, each in all_modifiers(stats)) or any(" if " in flag for flag in stats.flags)


def _with_provisos(who: Creature) -> Iterator[Effect]:
    book = who.stats.rules[CONDITIONS]
    yield from (effect for effect in (*who.stats.innate, *who.effects) if not effect.once)
    for name in [name for name in who.stats.conditions if name in book]:
        modifiers = tuple(map(who.stats.rules.modifier, book[name].modifiers))
        yield replace(who.effect(name) or Effect(name), modifiers=modifiers, conditions=book[name].flags)


@derived
def _swayed(stats: Stats) -> frozenset[str] | None:
    """The kinds of stat that its provisos can move, or None if they could move any."""
    kinds = frozenset(each.stat.partition(".")[0] for _, each in all_modifiers(stats) if each.when)
    return kinds if kinds <= _SELF_CONTAINED and not any(" if " in flag for flag in stats.flags) else None


def sways(stats: Stats, kind: str) -> bool:
    """Whether a proviso could bear on a kind of stat, such as `save`."""
    kinds = _swayed(stats)
    return kinds is None or kind in kinds


@derived
def _nobody(base: Stats) -> Creature:
    """Who has no tags."""
    nobody = Creature("", Sheet(name="", type=""), "")
    nobody.bind(base.rules)
    return nobody


def as_met(table: Table, who: Creature, roll: Roll, kind: str = "") -> Stats:
    """A creature's stats for one roll, its own or another's against it, with each proviso settled.

    Name the `kind` of stat that is wanted, if there is just one, to pass over provisos that cannot bear on it.
    """
    if not (sways(who.stats, kind) if kind else has_provisos(who.stats)):
        return who.stats
    other = (roll.cause or roll.against if roll.who is who else roll.who) or _nobody(who.stats.base)
    facts, holding = roll_facts(table, roll), []
    for effect in _with_provisos(who):
        scene = Scene(table, who, other, effect.origin or Origin(who.id, effect.name), effect, facts)
        modifiers = tuple(replace(each, when=()) for each in effect.modifiers if each.when and scene.holds(each.when))
        flags = tuple(flag for flag, when in map(with_proviso, effect.conditions) if when and scene.holds(when))
        if modifiers or flags:
            holding.append(Effect(effect.name, modifiers=modifiers, conditions=flags, quiet=True))
    return who.stats.under((*who.effects, *holding)) if holding else who.stats


@rule.on(BEFORE_ROLL, order=Phase.FIRST, when=has_provisos)
def settle_provisos(table: Table, roll: Roll) -> None:
    if roll.stat and (stats := as_met(table, roll.who, roll, roll.stat.partition(".")[0])) is not roll.who.stats:
        for part in stats.changes(roll.stat, since=roll.who.stats):
            roll.add(part.value, part.source)
            roll.lasting += part.value
