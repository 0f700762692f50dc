"""A ring, a cloak or a belt counts while it is worn, and its bonuses stack by their types. Each slot holds one item.

A stat block's gear is worn, and its printed totals hold it already: they move when it is taken off. A sheet's gear
waits for `equip`.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from tablelaw.engine.abilities import Origin
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect, Modifier
from tablelaw.engine.state.stats import STACKING, Part, Stats, derived
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.checking import Checker
from tablelaw.rules.abilities.powers import GRANTS, Entry, read_ability
from tablelaw.rules.abilities.standing import IN_TOTAL
from tablelaw.rules.core.immunities import IMMUNE
from tablelaw.rules.core.own_entries import check_parts
from tablelaw.rules.core.steps import ENLIST
from tablelaw.rules.d20.gear.wearables import SLOTS, WEARABLES, Piece, Wearable, piece_of, properties_of, room_in
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import slug

rule = Rule(
    "worn-items",
    __doc__,
    only_with=["attacks", "checks"],
    rulings=[
        "Of a block's items for one slot, the first listed is worn.",
        "An item's bonus to an ability score counts as a temporary one, so it adds no spells a day and no WP.",
        "What is put on in a full slot takes the place of the item that has been there longest.",
    ],
)
rule.fills(WEARABLES, {})
rule.fills(SLOTS, {"ring": 2})
rule.declares(flags=["* (printed)"])
_SOLID = ("armor", "shield")  # touch AC leaves these out, so they come off the totals themselves


@WEARABLES.checks
def check_wearable(rules: Ruleset, name: str, entry: Wearable) -> None:
    check_parts(rules, Piece(name, name, entry, 1, entry.choices).modifiers, (), ())
    Checker(rules, {}, ()).flags(entry.flags)
    for power, stated in entry.powers.items():
        read_ability(rules, power, stated)


def _fitting(rules: Ruleset, lines: list[str]) -> list[Piece]:
    """Those that there is room for."""
    found: list[Piece] = []
    for piece in filter(None, (piece_of(rules, line) for line in lines)):
        slot = piece.entry.slot
        if not piece.lacks and (not slot or sum(each.entry.slot == slot for each in found) < room_in(rules, slot)):
            found.append(piece)
    return found


@derived
def _printed(base: Stats) -> list[Piece]:
    """What the sheet's totals hold, whether or not it is still worn."""
    return _fitting(base.rules, [line for line, state in base.sheet.worn.items() if state != "worn"])


@derived
def _wearing(base: Stats) -> list[Piece]:
    sheet = base.sheet
    printed = [piece.line for piece in _printed(base) if sheet.worn[piece.line] == "printed"]
    put_on = [line for line, state in sheet.worn.items() if state == "worn"]
    return _fitting(base.rules, [line for line in (*printed, *put_on) if line in sheet.gear])


def wearing(stats: Stats) -> list[Piece]:
    return _wearing(stats.base.bare)


def _armor_properties(stats: Stats) -> list[Piece]:
    return [
        piece for line in (stats.sheet.armor, stats.sheet.shield) if line for piece in properties_of(stats.rules, line)
    ]


@rule.defines(GRANTS, "worn items")
def of_its_items(stats: Stats) -> Iterator[tuple[str, Entry]]:
    for piece in (*wearing(stats), *_armor_properties(stats)):
        yield from piece.entry.powers.items()


def _is_a_part(sheet: Sheet, modifier: Modifier) -> bool:
    """A bonus that is printed among the parts of AC has its type there, and stacks as it should by itself."""
    return modifier.stat == "ac" and sheet.ac_parts.get(modifier.type, 0) >= modifier.value


def _held(base: Stats, modifier: Modifier) -> list[str]:
    """The stats whose printed totals hold a modifier."""
    if modifier.stat == "skill":
        return [f"skill.{slug(skill)}" for skill in base.sheet.skills]
    if modifier.type in _SOLID:
        return []
    always = not modifier.when or modifier.stat.startswith(("attack", "damage"))
    return [modifier.stat] * (always and modifier.stat != "sr" and base.rules[IN_TOTAL](base.sheet, modifier.stat))


def _modifiers(base: Stats, piece: Piece) -> list[Modifier]:
    found = list(map(base.rules.modifier, piece.modifiers))
    if piece in _printed(base.bare):
        return [each for each in found if not _is_a_part(base.sheet, each)]
    in_print = piece.line in (base.sheet.armor, base.sheet.shield) and any(
        line.startswith(piece.line) and state == "printed" for line, state in base.sheet.worn.items()
    )
    return [each for each in found if not (in_print and _held(base, each))]


def _offsets(base: Stats) -> Iterator[Effect]:
    """What takes the printed items out of the totals again, so that each counts once, and only while it is worn."""
    held: dict[tuple[str, tuple[str, ...]], list[Part]] = {}
    for piece in _printed(base.bare):
        for each in _modifiers(base, piece):
            for stat in _held(base, each):
                held.setdefault((stat, each.when), []).append(Part(each.value, piece.name, each.type))
    for (stat, when), parts in held.items():
        for part in base.rules[STACKING](parts):
            yield Effect(f"{part.source} (printed)", rule.name, (Modifier(stat, -part.value, "", when),), quiet=True)


def _effects(who: Creature) -> Iterator[Effect]:
    base = who.stats.base
    for piece in (*wearing(base), *_armor_properties(base)):
        flags = (*piece.entry.flags, *(IMMUNE + word for word in piece.entry.immune))
        origin = Origin(who.id, piece.name, descriptors=("force",) * ("force" in piece.name.split()))
        yield Effect(piece.name, rule.name, tuple(_modifiers(base, piece)), flags, quiet=True, origin=origin)
    yield from _offsets(base)


def dress(who: Creature) -> None:
    """Make its effects agree with what its sheet wears."""
    effects = list(_effects(who)) if who.stats.rules.has(rule.name) else []
    if effects != [effect for effect in who.effects if effect.source == rule.name]:
        who.drop(lambda effect: effect.source == rule.name)
        for effect in effects:
            who.add(effect)


@rule.on(ENLIST, order=Phase.EARLIER)
def dress_a_newcomer(table: Table, who: Creature) -> None:
    dress(who)


def _restate(who: Creature, sheet: Sheet) -> None:
    who.sheet = sheet
    who.bind(who.stats.rules)
    dress(who)


def take_off(who: Creature, line: str) -> None:
    """Harmless for what is not worn."""
    sheet, base = who.sheet, who.stats.base
    worn = {each: state for each, state in sheet.worn.items() if each != line}
    if piece := next((each for each in _printed(base.bare) if each.line == line), None):
        worn = sheet.worn | {line: "removed"}
        for each in map(base.rules.modifier, piece.modifiers):
            if each.stat == "ac" and sheet.ac_parts.get(each.type) == each.value and sheet.worn[line] == "printed":
                sheet = _without_part(sheet, each.type)
    _restate(who, replace(sheet, worn=worn))


def _without_part(sheet: Sheet, kind: str) -> Sheet:
    """For any but armor and a shield the total stands, and the item's offset then takes it out."""
    lost = sheet.ac_parts[kind] * (kind in _SOLID)
    return replace(
        sheet,
        ac_parts={part: bonus for part, bonus in sheet.ac_parts.items() if part != kind},
        ac=sheet.ac and sheet.ac - lost,
        flat_footed=sheet.flat_footed and sheet.flat_footed - lost,
    )


def wear(who: Creature, piece: Piece) -> list[str]:
    """Put on a line of its gear, and say what had to come off for it."""
    slot = piece.entry.slot
    rivals = [each.line for each in wearing(who.stats) if slot and each.entry.slot == slot]
    displaced = rivals[: max(0, len(rivals) + 1 - room_in(who.stats.rules, slot))]
    for line in displaced:
        take_off(who, line)
    worn = dict(who.sheet.worn)
    if piece in _printed(who.stats.base.bare):
        worn[piece.line] = "printed"
    else:
        worn.pop(piece.line, None)
        worn[piece.line] = "worn"
    _restate(who, replace(who.sheet, worn=worn))
    return displaced


@rule.shows(Section.ARMOR)
def show(who: Creature) -> Iterator[Figure]:
    if pieces := wearing(who.stats):
        yield Figure("wearing", "wearing", [piece.line for piece in pieces])
