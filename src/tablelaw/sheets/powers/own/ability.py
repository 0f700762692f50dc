"""A creature's own ability, from its prose. What is not plain is left to the GM, and the power says so."""

import re

from tablelaw.sheets.powers.figures import Listed
from tablelaw.sheets.powers.own.afflictions import Affliction, read_affliction
from tablelaw.sheets.powers.own.occasions import read_cost, read_trigger
from tablelaw.sheets.powers.own.prose import Prose
from tablelaw.sheets.powers.own.saves import Gate, read_gate, read_unsaved
from tablelaw.sheets.powers.own.victims import read_descriptors, read_targets, with_immunity
from tablelaw.sheets.powers.words import AMOUNT, Entry, amount, attacks_named, attacks_of
from tablelaw.sheets.sheet import Sheet

_TOUCH = re.compile(r"\b(?:making|with|makes?|as|requires|at|on) an? (?:successful )?(ranged|melee)? ?touch attack")
_CRITICAL = re.compile(r"\bcritical(?:ly)? hit")
_BLEEDS = re.compile(rf"\b(?:cause|deal|inflict)s? ({AMOUNT}) (?:points? of )?bleed(?: damage)?\.")
# In the sentence of the save, these say that not every hit or every bystander calls for one.
_ONLY_SOMETIMES = re.compile(
    r"\b(?:two|both|three|twice|moved by|constrict\w*|from an area|teleport\w*|grappl\w+|swallowed|pinned|helpless|"
    r"charg\w+|slain|killed|reduced to|lawful|chaotic|good|evil|spellcasters?|casts?|attempts? to|each round at)\b"
)


def on_hit(weapons: list[str]) -> Entry:
    return {"on": "hit", "if": ["weapon.rider"], "weapons": weapons}


def listed_cost(listed: Listed) -> Entry:
    cost: Entry = {"recharge": listed.recharge} if listed.recharge else {}
    return cost | ({"uses": listed.values["uses"], "per": "rest"} if "uses" in listed.values else {})


def read_own(sheet: Sheet, listed: Listed, text: str, weapons: list[str]) -> Entry:
    """`weapons` carry it as a rider. With nothing to play, the entry has only the trigger that shows its text."""
    prose = Prose(text, sheet)
    affliction = read_affliction(listed.name, prose.text)
    if affliction and (weapons or not read_gate(Prose(affliction.before, sheet), {})):
        return _afflicting(sheet, listed, affliction, weapons, text)
    gate = read_gate(prose, listed.values)
    entry = _occasion(prose, listed, gate.at if gate else prose.sentence_at(0)[1], weapons)
    if not gate:
        return _without_a_save(Prose(text, sheet), listed, weapons) or (entry if entry["on"] != "use" else {})
    descriptors = [*read_descriptors(prose), *(["gaze"] if _is_gaze(listed) else [])]
    if descriptors:
        entry["descriptors"] = list(dict.fromkeys(descriptors))
    entry["do"] = _outcomes(prose, gate, entry["on"], listed)
    lead = prose.text[prose.sentence_at(gate.at)[0] : gate.at]
    if entry["on"] in ("hit", "near") and _ONLY_SOMETIMES.search(lead):
        return _left_to_the_gm(entry, text)
    return entry | ({"played": "partly"} if listed.rest else prose.how_played(gate.start))


def _without_a_save(prose: Prose, listed: Listed, weapons: list[str]) -> Entry:
    """Spines, an aura of flame or a last burst. What a hit deals is left to the attack line, which prints it."""
    opening = prose.text[: prose.sentence_at(0)[1]]
    if (
        weapons
        and (bleed := _BLEEDS.search(opening))
        and not (_ONLY_SOMETIMES.search(opening) or "critical" in opening)
    ):
        prose.mark(0, len(opening))
        outcome = {"apply": "bleed", "amount": amount(bleed[1])}
        return on_hit(weapons) | {"if": ["weapon.rider", "dealt > 0"], "do": [outcome]} | prose.how_played(0)
    gate = read_unsaved(prose)
    if not gate or weapons:
        return {}
    entry = _occasion(prose, listed, gate.at, [])
    start, closing = prose.sentence_at(gate.at)
    if entry["on"] not in ("hit-by", "near", "dies") or _ONLY_SOMETIMES.search(prose.text, start, closing):
        return {}
    return entry | {"do": gate.before} | prose.how_played(gate.start)


def _is_gaze(listed: Listed) -> bool:
    return "gaze" in listed.name.split()


def _left_to_the_gm(entry: Entry, text: str) -> Entry:
    """The GM is reminded at each hit, and sets it off when its condition is met."""
    trigger = {key: entry[key] for key in ("on", "if", "weapons") if key in entry}
    rest = {key: value for key, value in entry.items() if key not in trigger}
    reminder = {"triggers": [trigger | {"played": "text", "text": text}]} if entry["on"] == "hit" else {}
    return {"on": "use"} | rest | reminder | {"played": "partly"}


def _occasion(prose: Prose, listed: Listed, end: int, weapons: list[str]) -> Entry:
    """The trigger, cost and targets, from the words before `end`."""
    entry = _trigger(prose, listed, end, weapons)
    cost, targets = read_cost(prose, end), read_targets(prose, end)
    only = {"if": targets["if"]} if "if" in targets else {}
    if entry.get("on") in ("hit", "critical", "hit-by"):
        cost.pop("action", None)
        return entry | _stated(targets=only, cost=cost, optional=bool(cost))
    cost = listed_cost(listed) | cost
    feet = listed.values.get("feet")
    if feet and "shape" not in targets and ("shape" in listed.values or listed.line == "aura"):
        targets = only | {"shape": listed.values.get("shape", "burst"), "size": feet}
    if entry:
        return entry | {"targets": targets if "shape" in targets else targets | {"count": 0}}
    if not cost and (listed.line == "aura" or _is_gaze(listed) or listed.name.endswith(" aura")):
        feet = targets.get("size") or targets.get("range") or feet
        return {"on": "near", "targets": ({"shape": "aura", "size": feet} if feet else {"count": 0}) | only}
    if cost or re.search(rf"(?:^|, ){prose.owner} (?:can|may) ", prose.text[: prose.sentence_at(0)[1]]):
        cost.setdefault("action", "standard")  # the rule for any ability that names no other
    return {"on": "use"} | _stated(cost=cost, targets=targets)


def _stated(**parts: object) -> Entry:
    return {key: value for key, value in parts.items() if value}


def _trigger(prose: Prose, listed: Listed, end: int, weapons: list[str]) -> Entry:
    entry = read_trigger(prose, end)
    attacks = attacks_of(prose.sheet)
    lead = prose.text[prose.sentence_at(end - 1)[0] : end]
    weapons = weapons or [attack.name for attack in attacks if attack.name.lower() == listed.name][:1]
    if critical := _CRITICAL.search(lead):
        weapons = weapons or attacks_named(prose.text[:end], attacks)
    if not weapons:
        return entry
    entry = on_hit(weapons) | entry | {"weapons": weapons}
    if critical and entry["on"] == "hit":
        entry["on"] = "critical"
    if "damaged by" in lead and entry["if"] == ["weapon.rider"]:
        entry["if"].append("dealt > 0")
    return entry


def _outcomes(prose: Prose, gate: Gate, on: str, listed: Listed) -> list[Entry]:
    save, *after = with_immunity(prose, gate.save)
    if on in ("hit", "critical"):
        # Damage that is stated before the save may be the attack line's own, which the blow has dealt.
        if gate.before or ((save.get("half") or "success" in save) and "damage" in save["fail"][0]):
            prose.doubt()
            return [save if gate.before else {"save": save["save"], "dc": save["dc"]}]
        return [save, *after]
    outcomes = [*gate.before, save, *after]
    attack = _attack_roll(prose, gate, listed) if on == "use" else {}
    return [attack | {"hit": outcomes}] if attack else outcomes


def _attack_roll(prose: Prose, gate: Gate, listed: Listed) -> Entry:
    """The roll that must hit before there is a save: `spit (+3 ranged touch)`, or a touch attack in the prose."""
    detail = listed.values.get("detail", "")
    if "bonus" in listed.values and (kind := re.search(r"\b(?:ranged|melee)\b", detail)):
        touch = "touch" in detail or bool(re.search(r"\beac\b", prose.text))
        return {"attack": kind[0], "bonus": listed.values["bonus"], "touch": touch}
    found = prose.take(_TOUCH, end=gate.at)
    return {"attack": found[1] or "melee"} if found else {}


def _afflicting(sheet: Sheet, listed: Listed, affliction: Affliction, weapons: list[str], text: str) -> Entry:
    attacks = attacks_of(sheet)
    weapons = weapons or attacks_named(affliction.delivery.rpartition(":")[2], attacks)
    after = text[len(text) - len(affliction.after) :]
    after = after if after.lower().replace("’", "'") == affliction.after else affliction.after
    around = Prose(f"{affliction.before} {after}".strip(), sheet)
    descriptors = [affliction.outcome["kind"], *read_descriptors(around)]
    entry = on_hit(weapons) if weapons else _occasion(around, listed, len(affliction.before), [])
    wounding = all(attack.damage for attack in attacks if attack.name in weapons)
    if weapons and wounding and "injury" in affliction.delivery:
        entry["if"].append("dealt > 0")
    entry |= {"descriptors": list(dict.fromkeys(descriptors)), "do": [affliction.outcome], "played": "partly"}
    if not (affliction.whole and weapons):
        return entry
    if around.understood(len(affliction.before)):
        return entry | {"played": "full"}
    if Prose(affliction.before, sheet).understood(len(affliction.before)):  # the rest concerns one who has caught it
        return entry | {"do": [affliction.outcome | {"note": around.unplayed(len(affliction.before))}], "unplayed": ""}
    return entry
