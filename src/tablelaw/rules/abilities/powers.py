"""A creature has the abilities of its kind and its classes, those that its feats and specials name, and its own.

What its sheet or its block states stands over what the book would derive.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from tablelaw.engine.abilities import Ability
from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.parts import Book, Glossary
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.tags import NUMBERS, TAGS, size_of
from tablelaw.toml_text import CONTENT, converted, explained

rule = Rule(
    "powers",
    __doc__,
    rulings=[
        "A power is played in full, partly or as text. Where it is not played in full, the GM is shown the rest of "
        "its text each time that it is set off; or, of an affliction, when it takes hold."
    ],
)

Entry = dict[str, Any]  # an ability as plain data, of which any key may be left to another entry
Grant = Callable[[Stats], Iterable[tuple[str, Entry]]]

ABILITIES = Book("abilities", Ability, large=True)
FEATURES = Book("features", dict[str, int], large=True)  # by class: each ability, and the level that brings it
GRANTS = Glossary[Grant]("where abilities come from")
rule.fills(ABILITIES, {})
rule.fills(FEATURES, {})
rule.fills(TAGS, CONTENT / "tags.toml")
rule.defines(NUMBERS, "level")(lambda who: who.stats["level"])
rule.defines(NUMBERS, "size")(lambda who: size_of(who.stats))
_TABLES = ("cost", "targets", "values")  # merged key by key
_MAX_LIKENESSES = 10


def merged(under: Entry, over: Entry) -> Entry:
    tables = {key: under[key] | over[key] for key in _TABLES if key in under and isinstance(over.get(key), dict)}
    return under | over | tables


def read_ability(rules: Ruleset, name: str, entry: Entry) -> Ability:
    """An entry with all that it takes from the book: from the one that it is `like`, or else from its namesake."""
    book = rules[ABILITIES]
    like = entry.get("like", name if name in book else "")
    if like and entry.get("printed") and not entry.get("do"):  # the book knows better when it is set off
        entry = {key: each for key, each in entry.items() if key not in ("on", "if")}
        if like in book and book.stated(like).get("played", "full") != "full":  # and what that leaves to the GM
            texts = (entry.get("text", "").rstrip("."), book.stated(like).get("text", ""))
            entry = {"unplayed": ". ".join(filter(None, texts))} | entry
    whole, like_a_book = entry, like in book  # an entry with only text stands for what a rule plays
    for _ in range(_MAX_LIKENESSES):
        if like and like not in book:
            whole = whole | {"played": "partly" if whole.get("do") else "text"}
        if like not in book:
            break
        whole, like = merged(book.stated(like), whole), book.stated(like).get("like", "")
    try:
        ability = converted(whole, Ability)
    except msgspec.ValidationError as error:
        raise Refusal(explained(str(error), name)) from None
    plays = like_a_book or ability.do or ability.modifiers or ability.flags or ability.immune or ability.triggers
    if plays and all(need in ability.values for need in ability.needs):
        return ability
    return replace(ability, played="text", unplayed=None, do=(), triggers=(), modifiers=(), values={}, descriptors=())


@rule.defines(GRANTS, "kind")
def of_its_kind(stats: Stats) -> Iterator[tuple[str, Entry]]:
    for word in (stats.sheet.type, *stats.sheet.subtypes):
        if f"{word} traits" in stats.rules[ABILITIES]:
            yield f"{word} traits", {}


@rule.defines(GRANTS, "classes")
def of_its_classes(stats: Stats) -> Iterator[tuple[str, Entry]]:
    for name, level in stats.sheet.classes.items():
        yield from ((feature, {}) for feature, due in stats.rules[FEATURES].get(name, {}).items() if due <= level)


@rule.defines(GRANTS, "feats and specials")
def named_on_its_sheet(stats: Stats) -> Iterator[tuple[str, Entry]]:
    """What stands in brackets is `{detail}`. A second of one name with brackets is known by its whole text."""
    sheet, taken = stats.sheet, set()
    for text in (*sheet.feats, *sheet.teamwork_feats, *sheet.rank_feats, sheet.history_feat, *sheet.special):
        name, _, detail = (part.strip() for part in text.lower().removesuffix(")").partition("("))
        if name in stats.rules[ABILITIES]:
            entry: Entry = {"values": {"detail": detail}} if detail and "{" not in detail else {}
            yield (text.lower(), entry | {"like": name}) if name in taken and detail else (name, entry)
            if detail:
                taken.add(name)


def powers(stats: Stats) -> dict[str, Ability]:
    """By name."""
    return _powers(stats.base.bare)


def stated_powers(stats: Stats) -> dict[str, Entry]:
    """As its sheet and its grants have them, without what the book adds."""
    entries: dict[str, Entry] = {}
    granted = [each for grant in stats.rules[GRANTS].values() for each in grant(stats)]
    for name, entry in (*granted, *stats.sheet.powers.items()):
        entries[name] = merged(entries.get(name, {}), entry)
    return entries


@derived
def _powers(stats: Stats) -> dict[str, Ability]:
    found = {}
    for name, entry in stated_powers(stats).items():
        try:
            found[name] = read_ability(stats.rules, name, entry)
        except Refusal as refusal:
            raise Refusal(f"In {stats.sheet.name}'s powers.{name}: {refusal}") from None
    return found


def parts_of(ability: Ability) -> Iterator[Ability]:
    """It and the abilities that come with it, which have its values and are carried by its weapons."""
    yield ability
    for each in ability.triggers:
        own = replace(each, values=ability.values | each.values, weapons=each.weapons or ability.weapons)
        if each.on and "use" not in each.on and not (each.optional or each.cost.pool or each.cost.uses != ""):
            own = replace(own, cost=replace(each.cost, points=0))  # the uses of that name are not its to spend
        yield from parts_of(replace(own, kind=each.kind or ability.kind))


@rule.shows(order=Section.POWERS)
def show(who: Creature) -> Iterator[Figure]:
    found = powers(who.stats)
    listed = [{"name": name, "played": each.played} for name, each in found.items()]
    words = [name if each.played == "full" else f"{name} ({each.played})" for name, each in found.items()]
    yield Figure("powers", "powers" if found else "", listed, words=", ".join(words))
