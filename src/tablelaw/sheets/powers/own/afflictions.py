"""Poisons, diseases and curses: `Bite-injury; save Fort DC 14; frequency 1/round for 6 rounds; effect 1d2 Str`."""

import re
from typing import NamedTuple

from tablelaw.sheets.powers.own.outcomes import read_outcomes
from tablelaw.sheets.powers.words import ABILITY, AMOUNT, SAVE, SPAN, Entry, amount, save_name, span

_SAVE = re.compile(
    rf"(?:\bsave(?::? |-)|(?<=[;,] ))"
    rf"(?:(?P<save>{SAVE}) (?:dc )?(?P<dc>\d{{1,2}})|dc (?P<dc_first>\d{{1,2}}) (?P<save_last>{SAVE}))"
    r"[^.]{0,60}?(?=\b(?:onset|frequency|track|effect)\b)"
)
_FIELD = re.compile(r"\b(onset|frequency|track|(?:initial|secondary)(?: effect)?|effect|cure)\b(?::? |-)")
_SHORT = {"rd.": "round", "rds.": "rounds", "freq": "frequency", "freq.": "frequency"}
_FREQUENCY = re.compile(
    rf"(?:1|once)(?:/| per | )(?P<every>{SPAN}|(?:round|minute|hour|day|week))\.?"
    r"(?: for (?P<times>\d{1,2}) (?P<unit>[a-z]+))?"
)
_CURE = re.compile(rf"(?P<saves>{AMOUNT}) (?P<consecutive>consecutive )?saves?")
_KIND = re.compile(r"\b(curse|disease|poison|venom|toxin|fever|plague)")
_OWN_NAME = re.compile(r"([a-z][a-z' ]{2,40}(?=:)|[a-z' ]{2,30} (?:poison|venom)(?=-))")
_TRACK = re.compile(rf"{ABILITY}|physical|mental")
_EFFECTS = ("effect", "initial", "secondary")


class Affliction(NamedTuple):
    outcome: Entry
    delivery: str  # "bite-injury"
    before: str  # prose around the line
    after: str
    whole: bool  # all of the line was understood


def read_affliction(name: str, text: str) -> Affliction | None:
    text = re.sub(r"\b(?:rds?\.|freq\b\.?)", lambda short: _SHORT[short[0]], text)
    save = _SAVE.search(text)
    if not save:
        return None
    opening = text.rfind(".", 0, save.start()) + 1
    delivery = text[opening : save.start()].strip()
    fields, after = _fields(text[save.end() :])
    if not fields.keys() & {"frequency", "track", "onset"}:
        return None
    own_name = _OWN_NAME.match(delivery)
    outcome: Entry = {
        "affliction": own_name[1] if own_name and own_name[1] != "type" else name,
        "kind": _kind(f"{delivery} {name}", fields),
        "save": save_name(save["save"] or save["save_last"]),
        "dc": int(save["dc"] or save["dc_first"]),
        "cure": 0,
    }
    understood = [_read_timing(fields, outcome), _read_cure(fields, outcome), _read_effects(fields, outcome)]
    return Affliction(outcome, delivery, text[:opening].strip(), after, all(understood))


def _fields(text: str) -> tuple[dict[str, str], str]:
    """Each field of the line, and the prose after it. Starfinder's effect is itself prose, with the cure to follow."""
    fields: dict[str, str] = {}
    key, start = "", 0
    for label in _FIELD.finditer(text):
        word, value = label[1].split()[0], text[start : label.start()]
        if "track" in fields and key == "effect":
            if word != "cure" or not re.match(r"\d|none|-", text[label.end() :]):
                continue
        elif re.search(r"(?<!min)\. ", value) or key == "cure":
            break
        elif word in fields or word == key or value.count("(") > value.count(")"):
            continue
        if key:
            fields[key] = value.strip(" ,;.")
        key, start = word, label.end()
    last, _, after = text[start:].partition(". ")
    return fields | {key: last.strip(" ,;.")}, after


def _kind(words: str, fields: dict[str, str]) -> str:
    if found := _KIND.search(words):
        return {"venom": "poison", "toxin": "poison", "fever": "disease", "plague": "disease"}.get(found[1], found[1])
    return "disease" if "day" in fields.get("frequency", "") else "poison"


def _read_timing(fields: dict[str, str], outcome: Entry) -> bool:
    onset = re.match(SPAN, fields.get("onset", ""))
    if onset:
        outcome["onset"] = span(onset[0])
    frequency = _FREQUENCY.match(fields.get("frequency", ""))
    if not frequency:
        outcome["times"] = 1
        return False
    outcome["every"] = span(frequency["every"])
    in_step = not frequency["times"] or frequency["unit"][:3] == frequency["every"][:3]
    if frequency["times"] and in_step:
        outcome["times"] = int(frequency["times"])
    return in_step and bool(onset or fields.get("onset", "immediate").startswith("immediate"))


def _read_cure(fields: dict[str, str], outcome: Entry) -> bool:
    cure = _CURE.match(fields.get("cure", ""))
    if not cure or not amount(cure["saves"]).isdigit():
        return fields.get("cure", "").strip("- ") in ("", "none")
    outcome["cure"] = int(amount(cure["saves"]))
    outcome["consecutive"] = bool(cure["consecutive"])
    return cure.end() == len(fields["cure"])


def _read_effects(fields: dict[str, str], outcome: Entry) -> bool:
    if "track" in fields:
        track = _TRACK.match(fields["track"])
        if track:
            outcome["track"] = track[0]
        else:
            outcome["effect"] = [{"gm": f"A step on its track: {fields['track']}."}]
        return bool(track and track[0] == fields["track"]) and "effect" not in fields
    whole = True
    for key in _EFFECTS:
        if text := fields.get(key):
            found, end = read_outcomes(text)
            rest = re.sub(r"^(?:and|plus) ", "", text[end:].strip(" ,;"))
            outcome[key] = [*found, {"gm": rest}] if rest else found
            whole = whole and not rest
    return whole
