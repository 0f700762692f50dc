"""What play needs of a creature's sheet, for the terminal and the browser. Only for one who may know its figures."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.abilities.costs import paid_from
from tablelaw.rules.abilities.powers import powers

_LABELLED = re.compile(
    r"(Saves|Fort|Ref|Will|AC|Speed|Senses|Aura|Weakness(?:es)?|Space|Languages|Melee|Ranged):? (.+)"
)
# A block's prose and spell lists, which its powers and spells have been read from, and its tactics.
_READ = re.compile(r"special abilities|description|[a-z() -]{0,60}?(?:spells|extracts|spell-? ?like) ", re.IGNORECASE)


class Placed(NamedTuple):
    figure: Figure
    section: int
    rule: Rule  # that shows it


def placed_figures(who: Creature) -> list[Placed]:
    shows = who.stats.rules.figures
    return list({f.key: Placed(f, section, rule) for section, show, rule in shows for f in show(who)}.values())


def is_of_spells(figure: Figure) -> bool:
    """Whether the spells by level say it already."""
    return figure.key == "spells" or figure.pool.startswith(("slot.", "prepared.", "spell-like."))


def description(who: Creature) -> str:
    """`CE large dragon (water), CR 11`."""
    sheet = who.sheet
    if sheet.game == "ratings":
        return ""
    kind = sheet.species or sheet.type + f" ({', '.join(sheet.subtypes)})" * bool(sheet.subtypes)
    career = "/".join(f"{name} {level}" for name, level in sheet.classes.items())
    words = " ".join(filter(None, (sheet.alignment, sheet.size.capitalize(), kind, career)))
    return words + f", CR {sheet.cr}" * bool(sheet.cr)


class Notes(NamedTuple):
    lines: list[tuple[str, str]]  # a block's short ones, by label: senses, languages, speed
    own: list[str]
    printed: list[str]  # what has been read into powers and spells


def notes_of(who: Creature) -> Notes:
    notes = Notes([], [], [])
    for note in who.sheet.notes:
        if found := _LABELLED.fullmatch(note):
            notes.lines.append((found[1], found[2]))
        else:
            was_read = _READ.match(note) and (who.sheet.spell_lists or who.sheet.powers)
            (notes.printed if was_read else notes.own).append(note)
    return notes


class Power(NamedTuple):
    name: str
    played: str
    text: str
    action: str
    pool: str  # of its uses, if they are counted
    detail: str  # what the sheet has in brackets after its name


def powers_of(who: Creature) -> Iterator[Power]:
    named = (entry.lower().removesuffix(")").partition(" (") for entry in (*who.sheet.feats, *who.sheet.special))
    details = {name: detail.replace("dc ", "DC ") for name, _, detail in reversed(list(named))}
    for name, power in powers(who.stats).items() if who.stats.rules.has("powers") else ():
        pool = paid_from(who, name, power.cost)
        action = power.cost.action.replace("none", "")
        text = "" if power.text.lower().removeprefix("aura: ") in (name, *who.sheet.special) else power.text
        yield Power(name, power.played, text, action, pool if pool and who.stats[pool] else "", details.get(name, ""))
