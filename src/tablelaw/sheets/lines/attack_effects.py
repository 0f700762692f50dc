"""What stands in an attack's brackets: `1d8+4/19-20/x3 plus 1d6 fire and grab`, or `2d6 F; critical burn 1d6`."""

import re
from functools import lru_cache

from msgspec.structs import replace

from tablelaw.sheets.lines.phrases import DICE, ENERGIES, aside, split
from tablelaw.sheets.lines.weapons import DAMAGE_LETTERS, weapon
from tablelaw.sheets.sheet import PHYSICAL, Attack, ExtraDamage

_TYPES = {name: name for name in (*PHYSICAL, *ENERGIES)} | {"electric": "electricity", "electrical": "electricity"}
_TYPE = rf"(?:{'|'.join(_TYPES)}|so|[abcefps])\b"
_DAMAGE = re.compile(rf"(?:{DICE}|\d{{1,3}}(?: ?[+-] ?\d{{1,3}}(?![\dd]))?)(?![\d%])", re.IGNORECASE)
_DETAIL = re.compile(
    r"[ ,;/]*(?:(?:crit(?:ical)?:? ?)?"
    r"(?:(?P<threat>[12]?\d) ?- ?20|(?P<only>19|20)(?=[ /x]|$)|(?:[x*] ?|(?<=/))(?P<multiplier>[2-6])(?![\dd]))"
    rf"|(?:(?:&|and|or) ?)?(?P<type>{_TYPE})|(?P<nonlethal>non-?lethal)|damage|dmg|points of|"
    rf"(?<=/)(?P<other_end>{DICE}))",
    re.IGNORECASE,
)
# Dice of these are no hit point damage, so they stay as text.
_NOT_DAMAGE = re.compile(
    r" ?(?:str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|ability|bleed|"
    r"negative levels?|levels?|rounds?|minutes?)\b",
    re.IGNORECASE,
)
_EXTRA = re.compile(rf"\+?({DICE}|\d{{1,3}})(?: (?:points? of )?([a-z ]{{1,20}}?))?(?: damage)?", re.IGNORECASE)
_BETWEEN = re.compile(r"[,;]|(?:^| )(?:plus|and|\+) (?!(?:So|[ABCEFPS])\b)", re.IGNORECASE)
_CRITICAL = re.compile(r"[;,] ?critical:? (?![\dx])([^;]*)", re.IGNORECASE)
_LATE_CRITICAL = re.compile(r"(?<=[a-z])(?: ?/ ?(?:1\d-20|x\d)){1,2}$", re.IGNORECASE)
_AGAINST_A_FOE = re.compile(r"2d6 (?:[a-z]+ ){0,2}(?:vs\.?|against) ", re.IGNORECASE)
_HAS_A_FOE = re.compile(r"\+\d.*\b(?:bane|holy|unholy|axiomatic|anarchic)\b", re.IGNORECASE)
_TYPED_TAIL = re.compile(rf" ?\+ ?(\d{{0,3}}d\d{{1,3}} {_TYPE})", re.IGNORECASE)


@lru_cache(maxsize=2048)
def with_effect(attack: Attack, text: str) -> Attack:
    """The attack with the damage, critical and riders that its brackets state."""
    if critical := _CRITICAL.search(text):
        attack = replace(attack, critical=critical[1].strip())
        text = text[: critical.start()] + text[critical.end() :]
    text = _TYPED_TAIL.sub(r" plus \1", text.strip())
    if text.lower().startswith("explode"):
        blast = next(
            (
                part
                for part in split(aside(text) if "[" in text[:10] or "(" in text[:10] else text)
                if re.match(DICE, part, re.IGNORECASE)
            ),
            "",
        )
        return replace(_with_damage(attack, blast)[0], riders=tuple(split(text)))
    attack, rest = _with_damage(attack, text)

    extra, riders = [], list(attack.riders)
    for part in split(rest, _BETWEEN):
        if late := _LATE_CRITICAL.search(part):  # `1d6 plus poison/19-20`
            attack, part = _with_details(attack, late[0])[0], part[: late.start()]
        dice = _EXTRA.fullmatch(part)
        kind = (dice[2] or "").lower() if dice else ""
        kind = DAMAGE_LETTERS.get(kind) or _TYPES.get(kind, kind)
        if dice and attack.damage and (kind in _TYPES or (" " not in kind and not _NOT_DAMAGE.match(kind))):
            extra.append(ExtraDamage(dice[1].replace(" ", "").lower(), kind))
        elif _AGAINST_A_FOE.match(part) and _HAS_A_FOE.search(attack.name):
            continue  # the weapon's property deals it
        elif part.lower() == "nonlethal":
            attack = replace(attack, nonlethal=True)
        elif (after := _with_details(attack, part))[1]:
            riders.append(part)
        else:
            attack = after[0]
    return replace(attack, extra=tuple(extra), riders=tuple(riders))


def ability_damage(attack: Attack) -> ExtraDamage | None:
    """The dice of an attack that harms only an ability score, as in `1d6 Strength damage`."""
    dice = re.match(DICE, attack.riders[0]) if attack.riders and not attack.damage else None
    return ExtraDamage(dice[0], attack.riders[0][dice.end() :].strip().lower()) if dice else None


def write_effect(attack: Attack) -> str:
    main = attack.damage or ""
    if main and attack.types != weapon(attack.name, False).types:
        main += " " + " & ".join(attack.types)
    main += " nonlethal" if attack.nonlethal else ""
    main += f"/{attack.threat}-20" if attack.threat < 20 else ""
    main += f"/x{attack.multiplier}" if attack.multiplier != 2 else ""
    more = ", ".join([f"{extra.dice} {extra.type}".strip() for extra in attack.extra] + list(attack.riders))
    if more.lower().startswith("explode"):
        main = ""  # the blast's own brackets hold the damage
    text = " plus ".join(filter(None, (main.strip(), more)))
    return f"{text}; critical {attack.critical}" if attack.critical else text


def _with_damage(attack: Attack, text: str) -> tuple[Attack, str]:
    damage = _DAMAGE.match(text)
    if not damage or _NOT_DAMAGE.match(text, damage.end()):
        return attack, text
    return _with_details(replace(attack, damage=damage[0].replace(" ", "").lower()), text[damage.end() :])


def _with_details(attack: Attack, text: str) -> tuple[Attack, str]:
    """Read the threat range, multiplier and damage types at the start of the text, in any order."""
    types, position = [], 0
    while detail := _DETAIL.match(text, position):
        if kind := (detail["type"] or "").lower():
            if re.match(r" (?!plus|and|or|damage|dmg|non|crit|x\d)[a-z]", text[detail.end() :], re.IGNORECASE):
                break  # the first word of a rider, such as `acid splash`
            types.append(DAMAGE_LETTERS.get(kind) or _TYPES[kind])
        elif threat := detail["threat"] or detail["only"]:
            attack = replace(attack, threat=int(threat))
        elif detail["multiplier"]:
            attack = replace(attack, multiplier=int(detail["multiplier"]))
        elif detail["nonlethal"]:
            attack = replace(attack, nonlethal=True)
        elif detail["other_end"]:
            attack = replace(attack, riders=(f"other end {detail['other_end']}",))
        position = detail.end()
    return replace(attack, types=tuple(types)) if types else attack, text[position:].rstrip(" ./")
