"""A cleric, a wizard or another prepared caster can prepare spells in its slots, and then casts only those spells.

The list stands from day to day until it prepares afresh, which needs a night's rest since it last spent a slot.
"""

import re
from collections import Counter
from typing import Annotated

from msgspec.structs import replace

from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.d20.magic.commands import spell_named
from tablelaw.rules.d20.magic.repertoire.casters import (
    CASTERS,
    has_extra_slot,
    known_spells,
    slots_of,
    training_for,
    trainings,
)
from tablelaw.rules.d20.magic.repertoire.lists import title_of
from tablelaw.rules.d20.magic.spellbook import Spell, key_of, look_up
from tablelaw.rules.pf1.magic.metamagic import METAMAGIC, feat_called
from tablelaw.sheets.sheet import ListedSpell, SpellList
from tablelaw.text import counted, listed

rule = Rule(
    "preparing",
    __doc__,
    only_with=["spell-lists", "cast"],
    rulings=[
        "A caster who has prepared nothing casts any of its spells, and its slots are counted by level.",
        "A domain's or a school's slot can hold a spell that is not on the class's list. The GM sees that it fits.",
        "A spontaneous cure or summons spends a slot, and so whichever prepared spell of that level is left to last.",
    ],
)

_TYPED = re.compile(r"(.+?)(?: ?\(([1-9])\)| x([1-9]))?(?::([0-9]))?")


@rule.command("prepare", group="Time", example='prepare ilse "magic missile (2)" web', for_players=True)
class Prepare(Command, frozen=True):
    """Choose the spells in a prepared caster's slots.

    Write "web (2)" for two copies, "empowered fireball" for metamagic, and "bless:2" for a higher slot.
    """

    name: Who
    spells: Annotated[tuple[str, ...], Word(names="spell", positional=True)] = ()
    more: Annotated[bool, Word("Add these in slots that were left open.")] = False
    clear: Annotated[bool, Word("Keep no list, and count slots by level alone.")] = False

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        earlier = next((each for each in who.sheet.spell_lists if each.kind == "prepared"), None)
        if not earlier and all(each.spontaneous or not each.level for each in trainings(who.stats)):
            raise Refusal(f"{who.name} has no class that prepares spells.")
        if bool(self.spells) == self.clear:
            raise Refusal("Either some spells are prepared, or none.", "Name {SPELLS}, or give {--clear} alone.")
        self._check_rested(table, who)
        earlier = earlier or SpellList(kind="prepared")
        chosen = [*earlier.spells] if self.more else []
        for typed in self.spells:
            _add(chosen, _read(table, who, typed, earlier))
        _check_room(table, who, chosen)
        chosen.sort(key=lambda each: -(each.level or 0))
        others = [each for each in who.sheet.spell_lists if each is not earlier]
        who.sheet = replace(who.sheet, spell_lists=(*[replace(earlier, spells=tuple(chosen))] * bool(chosen), *others))
        who.bind(table.rules)
        names = [title_of(each) + (f" ({each.uses})" if (each.uses or 1) > 1 else "") for each in chosen]
        table.tell(
            f"{who.name} prepares {listed(names) or 'no list of spells'}.", who, secret=who.player is None, kind="books"
        )

    def _check_rested(self, table: Table, who: Creature) -> None:
        if table.world.fight and who.id in table.world.fight.members:
            table.forbid(f"{who.name} cannot prepare spells in a fight", rule.name)
        if not self.more and any(who.tally.get(f"slot.{level}", 0) < 0 for level in slots_of(who.stats)):
            table.forbid(f"{who.name} has cast spells since the last rest, and can only fill open slots", rule.name)


def _add(chosen: list[ListedSpell], spell: ListedSpell) -> None:
    for place, each in enumerate(chosen):
        if (title_of(each), each.level) == (title_of(spell), spell.level):
            chosen[place] = replace(each, uses=spell.uses and spell.uses + (each.uses or 0))
            return
    chosen.append(spell)


def _read(table: Table, who: Creature, typed: str, earlier: SpellList) -> ListedSpell:
    parts = _TYPED.fullmatch(" ".join(typed.lower().split()))
    if not parts:
        raise Refusal("A spell to prepare needs a name.")
    words, feats, added = parts[1].split(), [], 0
    while len(words) > 1 and not look_up(who.stats, " ".join(words)) and (feat := feat_called(table.rules, words[0])):
        if not who.sheet.has(f"{feat} spell"):
            table.forbid(f"{who.name} does not have the feat {feat.title()} Spell", rule.name)
        feats.append(words.pop(0))
        added += table.rules[METAMAGIC][feat].levels
    name = spell_named(table, who, " ".join(words))
    printed = next((each for each in earlier.spells if key_of(each.name) == key_of(name)), ListedSpell(name))
    spell = look_up(who.stats, name) or Spell(level=printed.level)
    least = training_for(who.stats, spell).level_of(spell) + added
    level = int(parts[4] or least)
    if not least <= level <= 9:
        raise Refusal(f"{parts[1].capitalize()} needs a slot of level {least}{' or more' * (least < 9)}.")
    copies = int(parts[2] or parts[3] or 1) if level else None
    return replace(printed, name=name, level=level, uses=copies, metamagic=tuple(feats))


def _is_foreign(who: Creature, name: str) -> bool:
    """Whether it is neither on its sheet nor, for a class that needs no book, on the class's list."""
    spell, known = look_up(who.stats, name), known_spells(who.stats)
    if key_of(name) in known or spell is None:
        return False
    training = training_for(who.stats, spell)
    caster = who.stats.rules[CASTERS].get(training.name)
    return not training.lists(spell) or bool(known and caster and caster.book)


def _check_room(table: Table, who: Creature, chosen: list[ListedSpell]) -> None:
    filled, foreign = Counter[int](), Counter[int]()
    for each in chosen:
        level = each.level or 0
        filled[level] += each.uses or 0
        if _is_foreign(who, each.name):
            foreign[level] += each.uses or 1
            if foreign[level] > (level and has_extra_slot(who.stats, "domain")):
                table.forbid(f"{each.name.capitalize()} is not among the spells that {who.name} can prepare", rule.name)
    for level, number in filled.items():
        if number > (room := who.stats[f"slot.{level}"]):
            table.forbid(
                f"{who.name} has {counted(room, f'level {level} slot')}, and that would fill {number}", rule.name
            )
