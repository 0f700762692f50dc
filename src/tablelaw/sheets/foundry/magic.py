"""An actor's spells: what it knows, what it has prepared, and its slots."""

from typing import Any

from tablelaw.sheets.checks import MAX_ENTRIES
from tablelaw.sheets.foundry.common import items_of, modifier, names
from tablelaw.sheets.foundry.node import Node
from tablelaw.sheets.foundry.pf1_totals import Totals
from tablelaw.sheets.lines.phrases import unbracketed
from tablelaw.sheets.sheet import ListedSpell, SpellList

_CONSTANT = "constant: "


def read_pf1_magic(actor: Node, totals: Totals) -> dict[str, Any]:
    """Slots that the system works out by class are left for the rules to work out too."""
    by_book: dict[str, list[Node]] = {}
    for spell in items_of(actor, "spell")[:MAX_ENTRIES]:
        by_book.setdefault(spell.system["spellbook"].text or "primary", []).append(spell)
    books = [(totals.attributes["spells.spellbooks"][key], spells) for key, spells in by_book.items()]
    if not books:
        return {}
    known, lists, slots = list[str](), list[SpellList](), dict[int, int]()
    for book, spells in books:
        counted = [spell for spell in spells if _copies(spell) and not spell.system["atWill"]]
        if _is_spell_like(book):
            listed = tuple(_spell_like(spell) for spell in spells)
            lists.append(SpellList(kind="spell-like", caster_level=_caster_level(book, totals), spells=listed))
            known += [spell.name for spell in listed if spell.uses is None]
            continue
        known += [name.lower() for name in names(spells)]
        if counted and book["spellPreparationMode"].text in ("prepared", "") and not book["spontaneous"]:
            listed = tuple(_prepared(spell) for spell in spells if _copies(spell) or spell.system["atWill"])
            lists.append(SpellList(kind="prepared", source=book["class"].text.lower(), spells=listed))
        for level in range(1, 10):
            if count := _slots(book, level, totals):
                slots[level] = slots.get(level, 0) + count
    main = next((book for book, _ in books if not _is_spell_like(book)), books[0][0])
    return {
        "spells": tuple(dict.fromkeys(known)),
        "spell_lists": tuple(lists),
        "slots": slots,
        "caster_level": _caster_level(main, totals),
        "casting_ability": main["ability"].text if main["ability"].text in totals.scores else None,
    }


def read_sfrpg_magic(actor: Node) -> dict[str, Any]:
    spells = items_of(actor, "spell")[:MAX_ENTRIES]
    innate = [each for each in spells if each.system["preparation.mode"].text == "innate" and each.system["uses.max"]]
    slots = {}
    for level in range(1, 7):
        stated = actor.system[f"spells.spell{level}"]
        if count := sum(each["max"].number() for _, each in stated["perClass"].pairs()) or stated["max"].number():
            slots[level] = count
    return {
        "spells": tuple(name.lower() for name in names([each for each in spells if each not in innate])),
        "daily": {each["name"].text.lower(): each.system["uses.max"].number(1) for each in innate},
        "slots": slots,
    }


def _is_spell_like(book: Node) -> bool:
    return "spell-like" in (book["name"].text + book["altName"].text).lower() or book["kind"].text == "spelllike"


def _caster_level(book: Node, totals: Totals) -> int | None:
    return book["cl.total"].number() or (totals.hit_dice if book["class"].text == "_hd" else None)


def _copies(spell: Node) -> int:
    return spell.system["preparation.max"].number() or spell.system["preparation.maxAmount"].number()


def _spell_like(spell: Node) -> ListedSpell:
    name = spell["name"].text.lower()
    uses = None if spell.system["atWill"] or name.startswith(_CONSTANT) else _copies(spell) or None
    return ListedSpell(unbracketed(name.removeprefix(_CONSTANT)), uses=uses, constant=name.startswith(_CONSTANT))


def _prepared(spell: Node) -> ListedSpell:
    level = spell.system["level"].number()
    uses = _copies(spell) if level and not spell.system["atWill"] else None
    return ListedSpell(unbracketed(spell["name"].text.lower()), level, uses=uses)


def _slots(book: Node, level: int, totals: Totals) -> int:
    stated = book[f"spells.spell{level}"]
    if stated["max"].number() or book["autoSpellLevelCalculation"] or not stated["base"].number():
        return stated["max"].number()
    ability = modifier(totals.scores.get(book["ability"].text))
    return stated["base"].number() + max(0, (ability - level) // 4 + 1) * bool(book["autoSpellLevels"])
