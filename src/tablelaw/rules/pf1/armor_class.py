"""AC is 10, plus armor, shield, Dexterity (capped by armor), size, natural armor, deflection, dodge and the rest.

Touch AC leaves out armor, shield and natural armor. One who is denied Dexterity loses a Dexterity bonus and all
dodge bonuses.
"""

from collections.abc import Iterator

from tablelaw.engine import figures
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.phases import Layer, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Part, Stats, Sum, derived
from tablelaw.rules.d20.scores import size_step
from tablelaw.rules.pf1.gear.items import worn, worn_bonus

rule = Rule(
    "armor-class",
    __doc__,
    needs=["items"],
    rulings=["Where a printed total differs from its parts, the total stands, and effects move it."],
)
rule.fills(STATS, {"ac": "ac", "armor-class": "ac", "natural": "natural", "natural-armor": "natural"})

SIZE_MODIFIERS = dict(zip(range(-4, 5), (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
ARMOR_TYPES = ("armor", "shield", "natural")


def size_modifier(stats: Stats) -> int:
    return SIZE_MODIFIERS[size_step(stats)]


@rule.derives("aim")
def size_on_touch_attacks(stats: Stats, total: Sum) -> None:
    total.add(size_modifier(stats), "size")


def _capped_dex(stats: Stats) -> int:
    caps = [(item.max_dex, place) for place, item in worn(stats).items() if item.max_dex is not None]
    return min([stats["mod.dex"], *(cap + stats["armor_training"] * (place == "armor") for cap, place in caps)])


@derived
def _sheet_parts(stats: Stats) -> dict[str, int]:
    """The parts of its AC with no effects, by type. They add up to a printed total."""
    sheet = stats.sheet
    parts = {place: worn_bonus(stats, place) for place in worn(stats)}
    if sheet.ac is None or not sheet.ac_parts:
        parts |= {"dex": _capped_dex(stats), "size": size_modifier(stats), "dodge": int(sheet.has("dodge"))}
    parts |= sheet.ac_parts
    if sheet.ac is not None:
        if sheet.touch is not None and not sheet.ac_parts:
            parts["natural"] = max(0, sheet.ac - sheet.touch - parts.get("armor", 0) - parts.get("shield", 0))
        parts["other"] = parts.get("other", 0) + sheet.ac - 10 - sum(parts.values())
    return parts


@rule.derives("natural")
def natural_armor(stats: Stats, total: Sum) -> None:
    total.add(_sheet_parts(stats.base).get("natural", 0), "on the sheet")


@rule.derives("ac")
def armor_class(stats: Stats, total: Sum) -> None:
    parts = _sheet_parts(stats.base)
    total.add(10, "base")
    for place, item in worn(stats).items():
        total.add(worn_bonus(stats, place), item.name, place)
    total.add(parts.get("dex", 0) + _capped_dex(stats) - _capped_dex(stats.base), "Dex", "dex")
    total.add(stats["natural"], "natural armor", "natural")
    for kind, value in parts.items():
        if kind not in (*ARMOR_TYPES, "dex"):
            total.add(value, kind, "" if kind == "other" else kind)


def _nimbleness(parts: list[Part]) -> int:
    return sum(part.value for part in parts if part.type in ("dex", "dodge") and part.value > 0)


def _dex_loss(stats: Stats, parts: list[Part]) -> int:
    sheet, loss = stats.sheet, _nimbleness(parts)
    if sheet.ac is None or sheet.flat_footed is None:
        return loss
    usual = sum(max(0, _sheet_parts(stats.base).get(kind, 0)) for kind in ("dex", "dodge"))
    return max(0, loss - usual + sheet.ac - sheet.flat_footed)


@rule.derives("ac", order=Layer.AFTER_EFFECTS)
def denied_dexterity(stats: Stats, total: Sum) -> None:
    if "denied-dex" in stats.flags:
        total.add(-_dex_loss(stats, total.parts), "denied Dex")


@rule.derives("dex_loss")
def left_to_lose(stats: Stats, total: Sum) -> None:
    if "denied-dex" not in stats.flags:
        total.add(_dex_loss(stats, stats.parts("ac")), "Dex and dodge")


@rule.derives("ac_from")
def one_type(stats: Stats, total: Sum) -> None:
    """`ac_from.shield` is the shield bonus that counts."""
    for part in stats.parts("ac"):
        if part.type == total.detail:
            total.add(part.value, part.source)


def add_ac_without(stats: Stats, total: Sum, *types: str) -> None:
    for part in stats.parts("ac"):
        if part.type not in types:
            total.add(*part)


@rule.derives("touch")
def touch(stats: Stats, total: Sum) -> None:
    add_ac_without(stats, total, *ARMOR_TYPES)
    if stats.sheet.touch is not None:
        parts = _sheet_parts(stats.base)
        total.add(stats.sheet.touch - 10 - sum(parts[kind] for kind in parts if kind not in ARMOR_TYPES), "as printed")


@rule.shows(Section.ARMOR_CLASS)
def show(who: Creature) -> Iterator[Figure]:
    yield figures.stat(who, "ac", "AC")
    yield figures.stat(who, "touch", "touch")
    yield Figure("flat_footed", "flat-footed", who.stats["ac"] - who.stats["dex_loss"])
