"""The maneuvers of each d20 game, with those that a hold allows before the rest."""

from collections.abc import Iterator

from tablelaw.engine.state.creature import Creature
from tablelaw.rules.abilities.triggers import cues
from tablelaw.rules.d20.attack.weapons import by_name
from tablelaw.rules.pf1.grapple import holds as pf1_holds
from tablelaw.rules.pf1.grapple.struggle import TIED
from tablelaw.rules.sf1.attack import holds as sf1_holds
from tablelaw.rules.sf1.attack import maneuvers as sf1
from tablelaw.sheets.sheet import MANEUVERS
from tablelaw.views.repertoire.asking import Asking
from tablelaw.views.repertoire.attacks import armory, attack_options
from tablelaw.views.repertoire.deeds import Deed, capital, plain_choices

_TITLES = {
    "grapple": "Keep hold of",
    "damage": "Hurt",
    "tie": "Tie up",
    "escape": "Escape from",
    "reverse": "Reverse the hold of",
}
_ASKS = {"disarm": ("item",), "sunder": ("item", "spare"), "dirty-trick": ("trick",)}
_ASKS_IN_A_HOLD = {"damage": ("weapon", "nonlethal"), "escape": ("skill",), "reverse": ("skill",)}


def maneuvers(asking: Asking) -> Iterator[Deed]:
    who, pathfinder = asking.who, asking.rules.game == "pf1"
    melee = [each for each in armory(who) if not by_name(who.stats)[each.value].ranged]
    choices = {"weapon": melee, "using": attack_options(asking), "trick": plain_choices(sf1.TRICKS)}
    for other in asking.others:
        for kind in _between_in_pathfinder(who, other) if pathfinder else _between_in_starfinder(who, other):
            action = "free" if kind == "release" else "standard"
            if kind not in ("release", "escape", "reverse") and who.sheet.has("greater grapple"):
                action = "move"
            yield Deed(
                f"{_TITLES.get(kind, capital(kind))} {other.name}",
                "maneuver",
                {"kind": kind, "target": other.name},
                "In a hold",
                why=asking.lacks(action),
                asks=_ASKS_IN_A_HOLD.get(kind, ()),
                extras=("bonus",),
                choices=choices,
                dice=("attack", "check") if kind in ("escape", "reverse") else ("attack",),
            )
    for kind in MANEUVERS if pathfinder else (*sf1.KINDS, "feint"):
        yield Deed(
            capital(kind.replace("-", " ")),
            "maneuver",
            {"kind": kind},
            "Maneuvers",
            detail=_in_pathfinder(who, kind) if pathfinder else "",
            why=asking.lacks("standard"),
            asks=("target", *_ASKS.get(kind, ()), "flanking"),
            extras=("weapon", "using", "charge", "bonus"),
            choices=choices,
            dice=("check",) if kind == "feint" else ("attack",),
        )


def _in_pathfinder(who: Creature, kind: str) -> str:
    safe = who.sheet.has(f"improved {kind.replace('-', ' ')}") or (kind == "grapple" and who.has("grabs"))
    return f"{who.stats[f'cmb.{kind}']:+}{'' if safe else ', provokes'}"


def _between_in_pathfinder(who: Creature, other: Creature) -> tuple[str, ...]:
    if pf1_holds.hold_on(who, other):
        return ("grapple", "damage", "move", "pin", "tie", "release")
    if pf1_holds.hold_on(other, who):
        return ("escape", "reverse")
    snares = [cue.effect.origin for cue in cues(who) if cue.effect and "escape" in cue.ability.on]
    snares += [each.origin for each in who.effects if each.name == TIED]
    return ("escape",) if any(origin and origin.who == other.id for origin in snares) else ()


def _between_in_starfinder(who: Creature, other: Creature) -> tuple[str, ...]:
    if sf1_holds.hold_on(who, other):
        return ("grapple", "release")
    return ("escape",) if sf1_holds.hold_on(other, who) else ()
