"""An sfrpg actor's DR, resistances and healing, which it keeps as traits, as modifiers, or in an ability's name."""

import re
from collections.abc import Iterator
from typing import Any

from tablelaw.sheets.foundry.bonuses import Bonuses
from tablelaw.sheets.foundry.common import items_of, names, usual_words
from tablelaw.sheets.foundry.node import Node
from tablelaw.sheets.lines.defenses import read_reductions, read_resistances, read_words
from tablelaw.sheets.lines.phrases import aside
from tablelaw.sheets.sheet import Reduction

_HEALING = re.compile(r"(fast healing|regeneration)(?: \((?:ex|su)\))?[ (]{0,2}(\d{1,3})\)?(?: \((?:ex|su)\))?")


def standing_modifiers(actor: Node) -> Iterator[tuple[str, Node]]:
    """Each with its owner's name. Those that the player ticks roll by roll are left out."""
    for owner in (actor, *actor["items"].each()):
        if owner["type"].text in ("equipment", "weapon", "shield") and not owner.system["equipped"]:
            continue
        for entry in owner.system["modifiers"].each():
            if entry["enabled"] and entry["modifierType"].text == "constant":
                yield owner["name"].text, entry


def read_defenses(actor: Node, bonuses: Bonuses) -> dict[str, Any]:
    traits = actor.system["traits"]
    return {
        "dr": _reductions(actor, bonuses),
        "resist": _resistances(actor, bonuses),
        "immune": tuple(dict.fromkeys(usual_words(traits["di"]) + usual_words(traits["ci"]))),
        "vulnerable": usual_words(traits["dv"]),
        "sr": traits["sr"].number() or None,
    } | _healing(actor)


def _given(actor: Node, effect: str, bonuses: Bonuses) -> Iterator[tuple[int, str]]:
    """The amount of each such modifier, and the words for what it concerns."""
    for owner, entry in standing_modifiers(actor):
        if entry["effectType"].text == effect:
            words = entry["notes" if entry["valueAffected"].text == "custom" else "valueAffected"]
            yield bonuses.figure(owner, entry["modifier"].text), " or ".join(usual_words(words))


def _reductions(actor: Node, bonuses: Bonuses) -> tuple[Reduction, ...]:
    stated = actor.system["traits.damageReduction"]
    given = [(stated["value"].number(), " or ".join(usual_words(stated["negatedBy"])))]
    given += _given(actor, "damage-reduction", bonuses)
    found = [each for amount, words in sorted(given) if amount > 0 for each in read_reductions(f"{amount}/{words}")]
    return tuple({reduction.bypass: reduction for reduction in found}.values())  # the highest of each kind


def _resistances(actor: Node, bonuses: Bonuses) -> dict[str, int]:
    traits = actor.system["traits"]
    stated = [f"{kind} {amount.text}" for entry in traits["dr.value"].each() for kind, amount in entry.pairs()]
    resist = read_resistances(", ".join([*stated, traits["dr.custom"].text]))[0]
    for amount, words in _given(actor, "energy-resistance", bonuses):
        for kind in read_words(words.replace(" or ", ", ")):
            if amount > resist.get(kind, 0):
                resist[kind] = amount
    return resist


def _healing(actor: Node) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name in map(str.lower, names(items_of(actor, "feat"))):
        if found := _HEALING.match(name):
            fields[found[1].replace(" ", "_")] = int(found[2])
            if found[1] == "regeneration":
                fields["regeneration_stopped_by"] = read_words(aside(name[found.end() :]).replace(" or ", ", "))
    return fields
