"""A spell reaches each target in turn: any touch attack, spell resistance, the save, and then what it does.

Spells ignore armor and DR. An area's damage is rolled once. Positive energy harms the undead and negative energy heals
them.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.engine.abilities import Ability, Formula, Origin, Outcomes, Targets
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.abilities.language.tags import KINDS
from tablelaw.rules.d20.attack.blow import PLAIN, How
from tablelaw.rules.d20.magic.spellbook import CROWDS, RANGES, SPELLS, Spell

rule = Rule(
    "spells",
    __doc__,
    only_with=["attacks", "checks", "conditions"],
    rulings=[
        "The GM names who is in range or in an area. A harmless spell needs no attack roll, and meets no resistance.",
        "The missiles that strike one target are rolled together, and are one hit. Each ray is a blow of its own.",
    ],
)
rule.fills(SPELLS, {})


class Casting(Struct, frozen=True, omit_defaults=True):
    """All that was settled when a spell was cast. It is plain data, so it can wait on an answer."""

    who: str
    name: str
    spell: Spell
    level: int
    dc: int
    values: dict[str, int]  # for formulas: cl, mod and the ability modifiers
    feats: tuple[str, ...] = ()  # metamagic
    at: str = ""  # the choice made, or the item, spell or ability that it is aimed at
    at_wounds: bool = False
    from_item: bool = False
    how: How = PLAIN

    @property
    def origin(self) -> Origin:
        spell = self.spell
        values: dict[str, Formula] = {**self.values, "dc": self.dc, "spell_level": self.level, "at": self.at}
        said = {"wounds": self.at_wounds, "item": self.from_item, "aim": self.how.bonus}
        values |= {key: int(each) for key, each in said.items() if each}
        descriptors = (*spell.descriptors, *filter(None, [spell.school]))
        return Origin(
            self.who,
            self.name,
            "spell",
            values,
            descriptors,
            spell.shape or "burst" * (spell.targets in CROWDS and not spell.bolts),
        )


# What a spell leaves behind, given its name and the outcomes that end with it.
LINGERS: Slot[Callable[[str, Spell, Outcomes], Outcomes]] = Slot("what a spell leaves", lambda name, spell, do: do)
ALTERED: Slot[Callable[[Ruleset, Casting, Ability], Ability]] = Slot(
    "what metamagic does to a spell", lambda rules, casting, ability: ability
)


@rule.defines(KINDS, "printed spells")
def printed_shield(stats: Stats) -> list[str]:
    return ["shield"] * (stats.sheet.shield == "shield spell")


def is_harmless(spell: Spell, target: Creature) -> bool:
    if (target.sheet.type == "undead" or target.bears("negative-healing")) and _is_lifeforce(spell):
        return spell.type == "negative"
    return bool(spell.healing) or spell.harmless


def _is_lifeforce(spell: Spell) -> bool:
    return spell.type in ("positive", "negative") and bool(spell.damage or spell.healing)


def is_friendly(spell: Spell, caster: Creature, target: Creature) -> bool:
    return is_harmless(spell, target) or (spell.willing and caster.side == target.side)


def as_cast(rules: Ruleset, casting: Casting) -> Ability:
    return rules[ALTERED](rules, casting, as_ability(rules, casting.name, casting.spell))


def as_ability(rules: Ruleset, name: str, spell: Spell) -> Ability:
    """A spell's keys are a short way to write outcomes."""
    only = [f"not target.{proof}" for word in spell.spares for proof in (word, f"immune to {word}")]
    only += [" or ".join(f"target.{word}" for word in spell.only)] * bool(spell.only)
    feet = RANGES.get(str(spell.range), spell.range)
    targets = Targets(range=feet, shape=spell.shape, size=spell.size, bolts=spell.bolts, if_=(*only, *spell.if_))
    lingering = spell.do if spell.again else rules[LINGERS](name, spell, spell.do)
    do = outcomes_of(spell, spell.at_once + lingering)
    return Ability(kind="spell", targets=replace(targets, apart=bool(spell.attack and spell.bolts)), do=do)


def outcomes_of(spell: Spell, lingering: Outcomes) -> Outcomes:
    after = lingering + _tricks(spell)
    dice = spell.damage or spell.healing
    kind = (_stated(heal=dice, type=spell.type),) * bool(dice) + after
    harsh = _gated(spell, (_stated(damage=dice, type=spell.type, nonlethal=spell.nonlethal),) * bool(dice) + after)
    do = kind if spell.healing or spell.harmless else harsh
    if spell.willing:
        do = ({"when": ["target.ally"], "then": kind, "else": do},)
    if _is_lifeforce(spell):
        do = (
            {
                "when": ["target.undead or target.negative-healing"],
                "then": kind if spell.type == "negative" else harsh,
                "else": do,
            },
        )
    return do


def _stated(**keys: Any) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _tricks(spell: Spell) -> Outcomes:
    harm = [{"ability_damage": dice, "ability": ability} for ability, dice in spell.ability_damage.items()]
    trick = [{str(spell.trick): True}] if spell.trick in ("break", "dispel", "stabilize") else []
    return (*harm, *[{"restore": spell.restores}] * bool(spell.restores), *trick)


def _gated(spell: Spell, outcomes: Outcomes) -> Outcomes:
    if spell.save and not spell.save_in_do:
        saved = (*({"apply": name, "for": "1r"} for name in spell.saved_conditions), *spell.saved)
        gate = {"let_go" if spell.trick == "disarm" else "save": spell.save}
        outcomes = (
            gate
            | _stated(dc=spell.dc)
            | _stated(half=spell.on_save == "half", partial=spell.on_save == "partial", fail=outcomes, success=saved),
        )
    if spell.sr:
        outcomes = ({"resist": True, "then": outcomes},)
    return ({"attack": spell.attack, "hit": outcomes} | _stated(plus=spell.to_hit),) if spell.attack else outcomes
