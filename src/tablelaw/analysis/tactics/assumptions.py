"""What a report says of how its fights were fought. It speaks only of what these creatures and rules have."""

from collections.abc import Iterator

from tablelaw.analysis.simulation.arena import Arena
from tablelaw.analysis.simulation.encounter import TARGETING, unnumbered
from tablelaw.analysis.tactics.moves import AREA
from tablelaw.analysis.tactics.omissions import left_out
from tablelaw.analysis.tactics.spending import SPENDING
from tablelaw.analysis.tactics.style import STYLES
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.effects import CONDITIONS
from tablelaw.rules.abilities.triggers import heard
from tablelaw.rules.d20.magic.repertoire.casters import slots_of
from tablelaw.text import counted, listed


def is_lethal(rules: Ruleset) -> bool:
    """Whether anyone can die unless the GM says so."""
    return "dying" in rules[CONDITIONS]


def omitted(arena: Arena) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for kind, who in arena.playbook.rested.items():
        if names := left_out(arena.playbook, kind):
            found[unnumbered(who.name)] = list(dict.fromkeys([*found.get(unnumbered(who.name), ()), *names]))
    return found


def assumed(arena: Arena) -> Iterator[str]:
    encounter, book, rules = arena.encounter, arena.playbook, arena.state.rules
    casters = {}
    for kind, who in book.rested.items():
        spells = [move for move in book.others(kind) if "spell" in move.words and not move.words["wand"]]
        if any(move.pool.startswith("slot.") for move in spells) and not who.sheet.spell_lists:
            casters[unnumbered(who.name)] = 0
        elif spells and not (slots_of(who.stats) or who.sheet.spell_lists) and not all(move.pool for move in spells):
            yield f"{unnumbered(who.name)} has no `slots` on its sheet or by its class, so its spells never run out."
    if casters:
        yield f"Slots count by level, so {listed(casters)} can repeat any spell while a slot is left."
    for side, way in encounter.targeting:
        yield f"Targeting for the {side} is {way}: {TARGETING[way]}."
    for style in dict.fromkeys(arena.styles.values()):
        sides = listed(side for side, each in arena.styles.items() if each == style)
        yield f"Tactics for the {sides} are {style}: {STYLES[style]}."
    rare = listed(each.name for rule in rules.active.values() for each in rule.decisions if each.rare)
    kept = f" It never spends {rare}." if rare and encounter.spending == "careful" else ""
    yield f"An order of ask follows the tactic {encounter.spending}, which {SPENDING[encounter.spending]}.{kept}"
    yield from _ground(arena)
    deaths = " Those of the party left dying after a defeat count as dead." * is_lethal(rules)
    limit = counted(encounter.rounds, "round")
    yield f"A fight ends when one side is left standing, or is a stalemate after {limit}.{deaths}"


def _ground(arena: Arena) -> Iterator[str]:
    book, melee = arena.playbook, arena.encounter.melee
    moves = [move for kind in book.rested for move in (*book.attacks(kind), *book.others(kind))]
    if not any(move.melee for move in moves):
        yield "There is no map: everyone is in reach, and nobody strikes the fallen."
    else:
        yield (
            f"There is no map: up to {melee.engaged} can engage one foe, and {melee.flanking}% of the attacks flank"
            " where two do. Nobody charges, takes cover or strikes the fallen. One who must flee only loses its turns."
        )
    if any(move.most == AREA for move in moves):
        yield f"An area catches {melee.area}, and none whom it is not meant for."
    if any("near" in heard(who.stats) for who in book.rested.values()):
        yield "An aura of up to 10 feet reaches those who are engaged, and a wider one everyone whom it is meant for."
