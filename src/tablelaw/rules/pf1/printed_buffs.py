"""A stat block whose AC names a spell or a power, such as mage armor or rage, joins with it in effect.

The printed figures stand while it lasts. Casting it again adds nothing, and when it ends they drop.
"""

from typing import Any

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.abilities import Origin
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.lasting import Apply, new_id
from tablelaw.rules.abilities.outcomes import foreseen
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.abilities.scene import Scene, origin_of
from tablelaw.rules.core.steps import ENLIST
from tablelaw.rules.d20.advancement.totals import restated
from tablelaw.rules.d20.attack.weapons import Weapon, weapons
from tablelaw.rules.d20.magic.spellbook import SPELLS
from tablelaw.sheets.sheet import Attack, Sheet
from tablelaw.text import slug

rule = Rule(
    "printed-buffs",
    __doc__,
    only_with=["armor-class", "spells"],
    rulings=[
        "A printed buff has no set end, and brings only its modifiers: a block's attacks hold haste's extra blow.",
        "A part that names only a type, such as +4 armor or +4 shield, stays. A spell of that type does not add to it.",
    ],
)
_TYPES = ("armor", "shield", "natural", "dex", "size", "dodge", "deflection")
_TOTALS = ("hp", "init", "ac", "touch", "cmb", "cmd", "speed")  # each rests only on those before it


def _of_a_power(table: Table, who: Creature, name: str) -> Effect | None:
    """Nothing of it runs down, until it is used."""
    ability = powers(who.stats).get(name)
    if ability is None:
        return None
    scene = Scene(table, who, who, origin_of(table, who, name, ability))
    for outcome in foreseen(scene, who, ability.do):
        if isinstance(outcome, Apply) and outcome.in_full(scene).modifiers:
            effect = replace(outcome.in_full(scene), for_="").effect_on(scene, who)
            triggers = tuple(each for each in effect.triggers if "turn-start" not in each.on)
            return replace(effect, triggers=triggers, until=(*effect.until, *["self:down"] * ability.cost.upkeep))
    return None


def _of_a_spell(table: Table, who: Creature, name: str) -> Effect | None:
    spell = table.rules[SPELLS].get(name)
    if spell is None or not spell.modifiers:
        return None
    origin = Origin(who.id, name, "spell", {"cl": who.stats["caster_level"] or who.stats["level"]})
    modifiers = map(Scene(table, who, who, origin).text, spell.modifiers)
    return Effect(name, modifiers=tuple(map(table.rules.modifier, modifiers)), id=new_id(table), origin=origin)


def without(printed: Stats, part: str, buff: Effect) -> Sheet:
    """The sheet that comes to the printed figures once the buff is on it."""
    sheet = printed.sheet

    def buffed() -> Stats:
        return Stats(printed.rules, sheet, printed.pc).under([buff])

    scores = {each.stat: score - each.value for each in buff.modifiers if (score := sheet.abilities.get(each.stat))}
    if scores:
        sheet = restated(printed, replace(sheet, abilities=sheet.abilities | scores))
    sheet = replace(sheet, ac_parts={name: bonus for name, bonus in sheet.ac_parts.items() if name != part})
    for stat in _TOTALS:
        if (stated := getattr(sheet, stat)) is not None:
            moved: dict[str, Any] = {stat: stated + printed[stat] - buffed()[stat]}
            sheet = replace(sheet, **moved)
    if sheet.flat_footed is not None and sheet.ac is not None:
        flat_footed = sheet.ac - printed["dex_loss"]
        sheet = replace(sheet, flat_footed=flat_footed)
        dodged = buffed()["dex_loss"] - printed["dex_loss"]
        sheet = replace(sheet, flat_footed=flat_footed + dodged)
    now = buffed()

    def less(totals: dict[str, int], root: str) -> dict[str, int]:
        stats = {name: f"{root}.{slug(name)}" for name in totals}
        return {name: totals[name] + printed[stat] - now[stat] for name, stat in stats.items()}

    attacks = tuple(map(_as_printed, weapons(printed), weapons(now)))
    melee, single = len(sheet.melee), len(sheet.melee) + len(sheet.ranged)
    sheet = replace(sheet, melee=attacks[:melee], ranged=attacks[melee:single], multiattack=attacks[single:])
    return replace(sheet, saves=less(sheet.saves, "save"), skills=less(sheet.skills, "skill"))


def _as_printed(printed: Weapon, now: Weapon) -> Attack:
    attack, damage = printed.attack, printed.damage_bonus - now.damage_bonus
    hit = printed.bonuses[0] - now.bonuses[0] if now.bonuses else 0
    text = parse(attack.damage).plus(damage).text if attack.damage and damage else attack.damage
    return replace(attack, bonuses=tuple(bonus + hit for bonus in attack.bonuses), damage=text)


def _named_parts(stats: Stats) -> list[str]:
    return [part for part in stats.sheet.ac_parts if part not in _TYPES] if stats.sheet.ac is not None else []


@rule.on(ENLIST, order=Phase.EARLIER, when=_named_parts)
def take_buffs_off_the_sheet(table: Table, who: Creature) -> None:
    for part in _named_parts(who.stats):
        name = slug(part).replace("-", " ")
        if buff := _of_a_power(table, who, name) or _of_a_spell(table, who, name):
            who.sheet = without(who.stats.base, part, buff)
            who.bind(table.rules)
            if not who.effect(buff.name):
                who.add(buff)
