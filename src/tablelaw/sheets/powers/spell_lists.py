"""Spell lists and spell-like abilities, with each spell's own figures."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tablelaw.sheets.lines.phrases import masked, split, unbracketed, unmarked
from tablelaw.sheets.sheet import ListedSpell, Sheet, SpellList

MAX_SPELLS = 500

LEVEL = re.compile(r"(?<![\w/+-])(\d)(?:st|nd|rd|th)?(?: level)? ?(?:\((_*)\) ?)?[-:] ?", re.IGNORECASE)
FREQUENCY = re.compile(r"(?:at will|constant|(?<!\d)(\d{1,2})/(\w{1,7}))(?: each)?(?: \(_*\))? ?[-:]? ?", re.IGNORECASE)
CASTER_LEVEL = re.compile(r"\b(?:CL|caster level) ?(\d{1,2})(?:st|nd|rd|th)?", re.IGNORECASE)
_FOOTNOTE = re.compile(
    r"\b(?:[A-Z] [A-Z][a-z]+ spell|Domains?|Bloodline|Connection|Mystery|Patron|Opposition|Prohibited|Spirit)\b"
)
_TITLE = re.compile(
    r"(?P<source>[a-z() -]{0,60}?)(?:(?:spells|extracts) (?P<how>known|prepared)|(?P<spells>spells)(?= \(c)|"
    r"spell-? ?like abilit(?:y|ies)|abilities(?= \(c))",
    re.IGNORECASE,
)
_CONCENTRATION = re.compile(r"concentration:? ([+-]\d{1,2})", re.IGNORECASE)
_ATTACK = re.compile(r"(melee|ranged) ([+-]\d{1,2})")
_METAMAGIC = re.compile(
    r"(?:empowered|enlarged|extended|heightened|maximized|quickened|"
    r"silent(?! image| table)|silenced|still(?:ed)?|widened) "
)
_DETAIL = re.compile(
    r"dc (?P<dc>\d{1,2})|x?(?P<copies>\d)|(?:cl|caster level) (?P<caster_level>\d{1,2})[a-z]{0,2}|"
    r"(?P<level>\d)(?:st|nd|rd|th)[- ]level"
)


def read_spell_lists(sheet: Sheet) -> tuple[SpellList, ...]:
    lists = (_spell_list(title, note[title.end() :]) for note in sheet.notes if (title := _TITLE.match(note)))
    return tuple(spell_list for spell_list in lists if spell_list.spells)


def rows(text: str, heading: re.Pattern[str]) -> Iterator[tuple[re.Match[str], list[str]]]:
    """Each heading, such as `2nd (4/day)-`, and the entries under it."""
    top = masked(text)
    footnote = _FOOTNOTE.search(top)
    end = footnote.start() if footnote else len(text)
    headings = list(heading.finditer(top, 0, end))
    for found, stop in zip(headings, [*(later.start() for later in headings[1:]), end], strict=False):
        yield found, split(text[found.end() : stop])


def spell_name(entry: str) -> str:
    return unmarked(unbracketed(entry)).lower().strip(" .")[:80]


def _spell_list(title: re.Match[str], text: str) -> SpellList:
    spells: list[ListedSpell] = []
    slots: dict[int, int] = {}
    how = (title["how"] or "").lower()
    if how or title["spells"]:
        for heading, entries in rows(text, LEVEL):
            level, limit = int(heading[1]), text[heading.start(2) : heading.end(2)].lower()
            if per_day := re.match(r"\d{1,2}\b", limit):
                slots[level] = int(per_day[0])
            counted = level > 0 and how != "known" and not limit
            listed = (_spell(entry, 1) for entry in entries)
            spells += (replace(spell, level=level, uses=spell.uses if counted else None) for spell in listed)
    else:
        for heading, entries in rows(text, FREQUENCY):
            uses, per = int(heading[1]) if heading[1] else None, (heading[2] or "day").lower()
            constant = heading[0].lower().startswith("constant")
            spells += (replace(_spell(entry, uses), uses=uses, per=per, constant=constant) for entry in entries)
    header = text[: text.find(")") + 1] if text.lstrip(": ").startswith("(") else ""
    caster_level, concentration = CASTER_LEVEL.search(header), _CONCENTRATION.search(header)
    known = how == "known" or (title["spells"] and slots)
    return SpellList(
        kind="known" if known else "prepared" if how or title["spells"] else "spell-like",
        source=title["source"].strip().lower(),
        caster_level=int(caster_level[1]) if caster_level else None,
        concentration=int(concentration[1]) if concentration else None,
        attacks={reach: int(bonus) for reach, bonus in _ATTACK.findall(header.lower())},
        slots=slots,
        spells=tuple(spell for spell in spells if spell.name)[:MAX_SPELLS],
    )


def _spell(entry: str, uses: int | None) -> ListedSpell:
    name, metamagic = spell_name(entry), []
    while feat := _METAMAGIC.match(name):
        metamagic.append(feat[0].strip())
        name = name[feat.end() :]
    figures: dict[str, int] = {}
    variant = []
    for bracket in re.finditer(r"\((_*)", masked(entry)):
        inside = entry[bracket.start(1) : bracket.end(1)]
        for part in split(inside.lower()) if entry[bracket.start()] == "(" else ():
            if (detail := _DETAIL.fullmatch(part)) and detail.lastgroup:
                figures[detail.lastgroup] = int(detail[detail.lastgroup])
            else:
                variant.append(part)
    return ListedSpell(
        name,
        level=figures.get("level"),
        dc=figures.get("dc"),
        uses=figures.get("copies", uses),
        caster_level=figures.get("caster_level"),
        metamagic=tuple(metamagic),
        variant=", ".join(variant),
    )
