"""The defense section: AC and its parts, hit points, saves, DR, resistances and healing."""

import re
from typing import Any

from tablelaw.sheets.blocks.block import Block
from tablelaw.sheets.lines.defenses import read_reductions, read_resistances, read_words, usual_energies
from tablelaw.sheets.lines.phrases import ENERGIES, aside, masked, number, read_hit_dice, unbracketed
from tablelaw.sheets.sheet import SAVES

_LESSER_ACS = {"touch": r"(?:touch(?: ac)?|tch|t)", "flat_footed": r"(?:flat[- ]{0,2}foot(?:ed)?(?: ac)?|flat|ff|fl)"}
_FIGURE_FIRST = re.compile(r"[ ,;(/]+\d{1,3} ?(?:touch|t|flat|ff)\b")
_SLASHED = re.compile(r"\d{1,3} ?/ ?(\d{1,3}) ?/ ?(\d{1,3})")
_PART = re.compile(
    r"([+-] ?\d{1,3}) ?([a-z][a-z' -]{0,40}?)(?= ?(?:[,;(\[]|[+-] ?\d|$))|([a-z][a-z ]{0,30}) ([+-]\d{1,3})"
)
_PART_NAMES = {
    "natural armor": "natural",
    "nat": "natural",
    "dexterity": "dex",
    "armour": "armor",
    "deflect": "deflection",
    "wisdom": "wis",
}
_HEALING = re.compile(r"\b(fast healing|regeneration) (\d{1,3})( ?\()?")
_VULNERABLE = re.compile(r"vulnerab\w{2,7} (?:to )?([^;]*)|(\w{1,20}) vulnerability")


def read_armor_class(block: Block) -> dict[str, Any]:
    text = block.flat("ac").lower()
    fields: dict[str, Any] = {"ac": block.figure("ac"), "ac_parts": _parts(text)}
    slashed = _SLASHED.match(text)
    rest = text.lstrip("+-0123456789")
    form = r"(?<![\w+-])(\d+) ?LABEL\b" if _FIGURE_FIRST.match(rest) else r"\bLABEL\.? ?[:=]? ?(-?\d+)"
    for index, (key, label) in enumerate(_LESSER_ACS.items(), 1):
        if found := re.search(form.replace("LABEL", label), rest):
            fields[key] = int(found[1][:9])
        elif slashed:
            fields[key] = int(slashed[index])
        else:
            block.warn("ac", f"no {key.replace('_', '-')} AC is given, so it is worked out.")
    return fields


def read_defenses(block: Block) -> dict[str, Any]:
    resist, unread = read_resistances(block.value("resist"))
    if any(kind in ENERGIES for kind in unread):
        block.warn("resist", "a resistance has no amount, so it is not applied.")
    fields: dict[str, Any] = {
        "hp": block.pool("hp"),
        "hit_dice": read_hit_dice(hit_dice_text(block)),
        "saves": {save: block.figure(save) for save in SAVES if save in block},
        "dr": read_reductions(block.value("dr")),
        "sr": block.figure("sr"),
        "immune": read_words(block.value("immune")),
        "resist": resist,
        "vulnerable": _vulnerabilities(f"{block.value('weaknesses')}; vulnerable {block.value('vulnerable')}".lower()),
    }
    text = "; ".join(block.flat(kind) for kind in ("hp", "rp", "ac", "kac", "will", "defensive", "dr", "sq")).lower()
    for healing in reversed(list(_HEALING.finditer(text))):
        fields[healing[1].replace(" ", "_")] = int(healing[2])
        if healing[1] == "regeneration" and healing[3]:
            stops = re.sub(
                r"\b(?:weapons|spells|artifacts|effects|damage|attacks)\b|-aligned", "", aside(text[healing.start() :])
            )
            fields["regeneration_stopped_by"] = tuple(dict.fromkeys(read_words(re.sub(r"\b(?:or|and)\b", ",", stops))))
    return fields


def hit_dice_text(block: Block) -> str:
    """The brackets after the hit points, without any `plus 1d10 false life`."""
    text = block.flat("hp").lower()
    return aside(text).partition(" plus ")[0] if re.match(r"[\d,/ ]+(?:each ?)?[(\[]", text) else ""


def _parts(text: str) -> dict[str, int]:
    parts: dict[str, int] = {}
    for bracket in re.finditer(r"\((_*)", masked(text)):
        # After a semicolon come bonuses that hold only against some foes.
        for found in _PART.finditer(text[bracket.start(1) : bracket.end(1)].partition(";")[0]):
            name = (found[2] or found[3]).strip().removesuffix(" bonus")
            if not re.search(r"\b(?:vs|against|when|with|while|if|touch|flat)\b", name):
                name = _PART_NAMES.get(name, name)
                parts[name] = parts.get(name, 0) + number(found[1] or found[4])
        if parts:
            break
    return parts


def _vulnerabilities(text: str) -> tuple[str, ...]:
    """From `vulnerable to fire`, `fire vulnerability` or plain `fire`."""
    clauses = " ".join(after or before for after, before in _VULNERABLE.findall(usual_energies(text)))
    bare = read_words(unbracketed(text))
    return tuple(energy for energy in ENERGIES if energy in bare or re.search(rf"\b{energy}\b(?! iron)", clauses))
