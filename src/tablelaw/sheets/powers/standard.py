"""Abilities that the book plays. The sheet gives only their printed figures, and the attacks that carry them."""

import re

from tablelaw.sheets.powers.figures import Listed
from tablelaw.sheets.powers.own.ability import listed_cost, on_hit
from tablelaw.sheets.powers.own.prose import Prose
from tablelaw.sheets.powers.words import ABILITY, AMOUNT, Entry, amount, attacks_named, singular
from tablelaw.sheets.sheet import SIZES, Sheet

# The universal monster rules that a hit or a command sets off, and the figures that each is printed with.
RULES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("grab", "attach", "trip", "pounce", "push", "pull", "distraction"), ()),
    **dict.fromkeys(("blast", "line", "unwieldy"), ()),
    **dict.fromkeys(("bleed", "blood drain", "burn", "constrict", "heat", "powerful charge"), ("dice",)),
    **dict.fromkeys(("rake", "rend", "swallow whole", "trample", "whirlwind", "vortex", "engulf"), ("dice",)),
    **dict.fromkeys(("energy drain", "entrap", "fear aura", "fear cone", "stench", "web"), ("dc",)),
    **dict.fromkeys(("frightful presence", "alien presence"), ("dc",)),
    **dict.fromkeys(("channel energy", "channel negative energy", "channel positive energy"), ("dice", "dc")),
    "breath weapon": ("dice", "dc"),
    "paralysis": ("duration", "dc"),
}
_ON_EVERY_BLOW = ("distraction", "burn", "bleed")  # unless the attack line says which
_NAMES_ITS_WEAPON = ("constrict", "rend", "powerful charge", "push", "pull", "trip", "grab")
_GRAB_SIZE = re.compile(
    rf"up to (?:a )?({'|'.join(SIZES)})\b|\b({'|'.join(SIZES)}) or smaller|(any size)|(one size (?:category )?larger)"
)
_DRAINED = re.compile(rf"\b({AMOUNT}) (?:points? of )?({ABILITY}) damage")
_NO_AMOUNT = "Its block prints no amount, so this is a vampire's, which needs a pin and gives it 5 HP each round."
_ENGULFED = re.compile(r"\bdc (\d\d) reflex save (?:to avoid being|or be) engulfed")
_EXEMPT = re.compile(r"\b([a-z]{3,20}) are immune(?: to this effect)?")


def is_standard(listed: Listed, prose: str) -> bool:
    """A rule's name with its figures, or with no prose that could stand in for them."""
    if listed.name not in RULES:
        return False
    if listed.name == "breath weapon":  # its effect is what the brackets say, so they must say it
        return {"dice", "dc"} <= listed.values.keys() and not listed.values.keys() & {"ability", "extra", "condition"}
    return not prose or all(key in listed.values for key in RULES[listed.name])


def with_figures_from(prose: str, listed: Listed) -> Listed:
    """A blood drain or an engulf is often printed bare, with its figures in the prose."""
    stated: Entry = {}
    if listed.name == "blood drain" and (harm := _DRAINED.search(prose.lower())):
        stated = {"dice": amount(harm[1]), "ability": harm[2][:3]}
    elif listed.name == "engulf" and (save := _ENGULFED.search(prose.lower())):
        stated = {"dc": int(save[1]), "dice": ""}
    return listed._replace(values=stated | listed.values)


def variant_of(listed: Listed) -> str:
    """The rule whose name it ends in and whose figures it has: `foul stench (DC 12, 1 round)` is a stench."""
    for name in ("stench", "frightful presence", "fear aura", "web", "trample", "rend"):
        if listed.name.endswith(f" {name}") and all(key in listed.values for key in RULES[name]):
            return name
    breath = listed._replace(name="breath weapon")
    return (
        breath.name if listed.name.endswith(" breath") and "shape" in listed.values and is_standard(breath, "") else ""
    )


def read_standard(sheet: Sheet, listed: Listed, prose: str, weapons: list[str]) -> Entry:
    values, rest = dict(listed.values), listed.rest
    detail = values.get("detail", "")
    if listed.name in _NAMES_ITS_WEAPON and (named := attacks_named(detail.partition(",")[0], sheet.melee)):
        weapons = list(dict.fromkeys([*weapons, *named]))
        rest = " ".join(word for word in rest.split() if singular(word) not in " ".join(named).lower())
    elif listed.name in _ON_EVERY_BLOW and not weapons and (not prose or listed.name == "distraction"):
        weapons = list(dict.fromkeys(attack.name for attack in sheet.melee))
    entry: Entry = {"weapons": weapons} if weapons else {}
    if exempt := _EXEMPT.search(detail):
        entry["targets"] = {"if": [f"not target.{singular(exempt[1])}"]}
        rest = _EXEMPT.sub("", rest)
    if not listed.name.startswith("channel") and (cost := listed_cost(listed)):
        entry["cost"] = {"recharge": ""} | cost
    if listed.name == "grab" and (size := _GRAB_SIZE.search(prose.lower())):
        values["largest"] = _largest(size, sheet)
        prose = prose if len(Prose(prose, sheet).sentences) > 1 else ""
    values.pop("detail", None)
    of_a_score = "ability" in values and "ability_dice" not in values and listed.name != "blood drain"
    if of_a_score or (listed.name == "burn" and values.get("type", "fire") != "fire"):  # not the rule's harm
        return {"like": "", "played": "text"} | (on_hit(weapons) if weapons else {})
    beyond_the_rule = {"ability_dice", "nonlethal", *(() if listed.name == "alien presence" else ("condition",))}
    unplayed = prose or rest.strip() or values.keys() & beyond_the_rule
    entry |= ({"values": values} if values else {}) | ({"played": "partly"} if unplayed else {})
    if listed.name == "blood drain" and "dice" not in values:
        entry |= {"played": "partly", "unplayed": _NO_AMOUNT}
    return entry


def _largest(size: re.Match[str], sheet: Sheet) -> int:
    index = SIZES.index(sheet.size) + 1 if size[4] else SIZES.index(size[1] or size[2] or SIZES[-1])
    return index - SIZES.index("medium")
