"""A field of the editor is rows of text, which are written from a sheet and read back into one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

import msgspec
from msgspec.structs import replace

from tablelaw.errors import Refusal
from tablelaw.sheets.checks import BOUNDS, MAX_FIGURE, MAX_POOL
from tablelaw.sheets.lines.attack_effects import write_effect
from tablelaw.sheets.lines.attacks import hits_unrolled, parse_attacks
from tablelaw.sheets.sheet import Attack, ListedSpell, Sheet, Sin
from tablelaw.sheets.toml_sheet import with_stated
from tablelaw.sheets.writing import friendly
from tablelaw.text import one_line, plain_dashes, slug

Rows = list[list[str]]
BLANK = Sheet(name="")
_TYPES = get_type_hints(Sheet)


class Column(NamedTuple):
    label: str
    kind: Literal["text", "long", "number", "steps", "choice", "tick", "hidden"] = "text"
    among: str = ""  # the suggestions that it offers; all that it takes, for a choice
    example: str = ""
    figure: str = ""  # that the rules work out while it is empty


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    columns: tuple[Column, ...]
    hint: str = ""
    adds: str = ""  # what a row is called, where there can be any number

    @property
    def shape(self) -> str:
        return type(self).__name__.lower()

    @property
    def counts_up(self) -> bool:
        """Whether a phone's keypad, which has no minus, will do. It does for a score, which is seldom a dash."""
        return BOUNDS.get(self.key, (0,))[0] >= 0

    def write(self, sheet: Sheet) -> Rows:
        raise NotImplementedError

    def read(self, sheet: Sheet, rows: Rows) -> Sheet:
        """The sheet with what these rows say."""
        raise NotImplementedError

    def filled(self, rows: Rows) -> Rows:
        """Tidied, and without those that nothing was typed in."""
        if any(len(row) != len(self.columns) for row in rows) or not (self.adds or len(rows) == 1):
            raise Refusal("That is not this field's shape. Load the page again.")
        typed = [at for at, column in enumerate(self.columns) if column.kind not in ("tick", "hidden")]
        tidied = [[one_line(cell) for cell in row] for row in rows]
        return [row for row in tidied if any(row[at] for at in typed) or not self.adds]


def whole(text: str, what: str, key: str) -> int:
    low, high = BOUNDS.get(key, (0, MAX_POOL if key == "boosts" else MAX_FIGURE))
    digits = re.sub(r"(?<=\d),(?=\d{3}\b)|(?<=[+-]) ", "", plain_dashes(text))
    if not (re.fullmatch(r"[+-]?[0-9]{1,12}", digits) and low <= int(digits) <= high):
        raise Refusal(f"{what[:40]} needs a whole number from {low:,} to {high:,}.")
    return int(digits)


def _text(value: object) -> str:
    return "" if value is None else str(value)


def _once_each(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if not name:
            raise Refusal("A row has no name.")
        if slug(name) in seen:
            raise Refusal(f"{name[:40].capitalize()} is here twice. Keep one.")
        seen.add(slug(name))


class Single(Field):
    def write(self, sheet: Sheet) -> Rows:
        value = getattr(sheet, self.key)
        if isinstance(value, tuple):  # DR and hit dice, as a block prints them
            value = printed if isinstance(printed := friendly(sheet).get(self.key), str) else ""
        return [[_text(value)]]

    def read(self, sheet: Sheet, rows: Rows) -> Sheet:
        if not (text := rows[0][0]):
            return replace(sheet, **{self.key: getattr(BLANK, self.key)})
        is_number = self.columns[0].kind in ("number", "steps")
        return with_stated(sheet, self.key, whole(text, self.label, self.key) if is_number else text)


class Names(Field):
    def write(self, sheet: Sheet) -> Rows:
        names = getattr(sheet, self.key)
        if self.key == "spells":  # those of a list are in the list's own field
            listed = {_title(spell) for within in sheet.spell_lists for spell in within.spells}
            names = [name for name in names if name not in listed]
        return [[name] for name in names]

    def read(self, sheet: Sheet, rows: Rows) -> Sheet:
        return with_stated(sheet, self.key, [name.lower() if self.key == "spells" else name for (name,) in rows])


@dataclass(frozen=True)
class Pairs(Field):
    usual: tuple[str, ...] = ()  # have a row at 0 when the sheet leaves them out

    def write(self, sheet: Sheet) -> Rows:
        stated = getattr(sheet, self.key)
        unstated = [name for name in self.usual if name not in (*stated, *sheet.cp)]
        return [[name, str(value)] for name, value in (stated | dict.fromkeys(unstated, 0)).items()]

    def read(self, sheet: Sheet, rows: Rows) -> Sheet:
        _once_each(name for name, _ in rows)
        if self.columns[1].kind in ("number", "steps"):
            numbers = {name: whole(text, name.capitalize(), self.key) for name, text in rows}
            return with_stated(sheet, self.key, {k: n for k, n in numbers.items() if n or k not in self.usual})
        if lacking := [name for name, text in rows if not text]:
            raise Refusal(f"Fill in “{self.columns[1].label}” for {lacking[0][:40]}.")
        return with_stated(sheet, self.key, dict(rows))


@dataclass(frozen=True)
class Grid(Field):
    """A number for each of a fixed set of names."""

    names: tuple[Any, ...] = ()

    def write(self, sheet: Sheet) -> Rows:
        stated = getattr(sheet, self.key)
        return [["-" if (value := stated.get(name, "")) is None else str(value) for name in self.names]]

    def read(self, sheet: Sheet, rows: Rows) -> Sheet:
        stated = {
            str(name): "-" if self.key == "abilities" and plain_dashes(text) == "-" else whole(text, label, self.key)
            for name, (label, *_), text in zip(self.names, self.columns, rows[0], strict=True)
            if text
        }
        return with_stated(sheet, self.key, stated)


class Couples(Field):
    """Two names to a row, as the pairs that stack."""

    def write(self, sheet: Sheet) -> Rows:
        return [list(pair) for pair in getattr(sheet, self.key)]

    def read(self, sheet: Sheet, rows: Rows) -> Sheet:
        if not all(map(all, rows)):
            raise Refusal("A pair needs both of its names.")
        return with_stated(sheet, self.key, rows)


class Nested(Field):
    """A row for each thing that a name has: a boost's CP in a rating, or a roll that an ability rerolls."""

    def write(self, sheet: Sheet) -> Rows:
        return [
            [name, part, str(parts[part])] if isinstance(parts, dict) else [name, part]
            for name, parts in getattr(sheet, self.key).items()
            for part in parts
        ]

    def read(self, sheet: Sheet, rows: Rows) -> Sheet:
        if not all(map(all, rows)):
            raise Refusal("Fill in the whole of each row.")
        _once_each(f"{name} for {part}" for name, part, *_ in rows)
        stated: dict[str, dict[str, int]] = {}
        for name, part, *amount in rows:
            stated.setdefault(name.lower(), {})[part] = whole(amount[0], name.capitalize(), self.key) if amount else 0
        return with_stated(sheet, self.key, stated if self.columns[2:] else {k: list(v) for k, v in stated.items()})


class SinAndGift(Field):
    def write(self, sheet: Sheet) -> Rows:
        return [[f"{sheet.sin.name}: {sheet.sin.gift}" if sheet.sin else ""]]

    def read(self, sheet: Sheet, rows: Rows) -> Sheet:
        name, _, gift = rows[0][0].partition(": ")
        return replace(sheet, sin=Sin(name, gift) if name else None)


class Attacks(Field):
    """A row is a weapon, its bonuses, its damage, and whether it goes with the row above."""

    def write(self, sheet: Sheet) -> Rows:
        return [
            [
                f"{attack.count} " * (attack.count > 1) + attack.name,
                "/".join(f"{bonus:+}" for bonus in attack.bonuses) + " touch" * bool(attack.touch and attack.bonuses),
                write_effect(attack),
                "yes" * (at > 0),
            ]
            for _, routine in groupby(getattr(sheet, self.key), lambda attack: attack.routine)
            for at, attack in enumerate(routine)
        ]

    def read(self, sheet: Sheet, rows: Rows) -> Sheet:
        line = "".join((", " if row[3] else " or ") * bool(at) + self._line(*row[:3]) for at, row in enumerate(rows))
        attacks = parse_attacks(line, self.key == "ranged")
        if len(attacks) != len(rows):
            raise Refusal("Give each weapon a row of its own.")
        unaimed = [not re.search(r"\d", row[1]) for row in rows]  # the rules work these out
        read: Any = tuple(
            replace(attack, bonuses=(), secondary=attack.secondary and attack.grip != "natural") if left else attack
            for attack, left in zip(attacks, unaimed, strict=True)
        )
        return replace(sheet, **{self.key: read})

    def _line(self, name: str, to_hit: str, damage: str) -> str:
        if not name:
            raise Refusal("An attack has no weapon's name.")
        aim = re.fullmatch(
            r"([+-]?\d{1,3}(?:/[+-]?\d{1,3}){0,15})?(touch)?", plain_dashes(to_hit).lower().replace(" ", "")
        )
        if not aim:
            raise Refusal(f"Write the bonus of the {name[:40]} like +9, or +9/+4 for two attacks, or leave it empty.")
        bonuses = (
            "/".join(f"{int(each):+}" for each in aim[1].split("/")) if aim[1] else "+0" * (not hits_unrolled(name))
        )
        effect = damage[1:-1] if damage.startswith("(") and damage.endswith(")") else damage
        line = f"{name} {bonuses} {aim[2] or ''}" + f" ({effect})" * bool(effect)
        read: tuple[Attack, ...] = parse_attacks(line, self.key == "ranged")
        if not (aim[2] or effect) or (re.match(r"d?\d", effect) and not read[0].damage):
            raise Refusal(f"Write the damage of the {name[:40]} like {self.columns[2].example}.")
        return line


def _title(spell: ListedSpell) -> str:
    return " ".join((*spell.metamagic, spell.name))


@dataclass(frozen=True)
class Listed(Field):
    """One of a block's spell lists. A row carries along what it has no box for."""

    at: int = 0

    def write(self, sheet: Sheet) -> Rows:
        return [
            [_title(spell), *map(_text, (spell.level, spell.dc, spell.uses)), msgspec.json.encode(spell).decode()]
            for spell in sheet.spell_lists[self.at].spells
        ]

    def read(self, sheet: Sheet, rows: Rows) -> Sheet:
        lists = list(sheet.spell_lists)
        lists[self.at] = replace(lists[self.at], spells=tuple(self._spell(lists[self.at].kind, *row) for row in rows))
        return replace(sheet, spell_lists=tuple(lists))

    def _spell(self, kind: str, name: str, level: str, dc: str, uses: str, rest: str) -> ListedSpell:
        if not name or not (level or kind == "spell-like" or rest):
            raise Refusal(f"{name[:40].capitalize()} needs its level." if name else "A spell has no name.")
        try:
            spell = msgspec.json.decode(rest or '{"name": ""}', type=ListedSpell)
        except msgspec.DecodeError:
            raise Refusal("That is not this field's shape. Load the page again.") from None
        spell = spell if _title(spell) == name.lower() else ListedSpell(name.lower())
        figures: dict[str, Any] = {
            key: whole(text, f"{label} of {name}", key) if text else None
            for key, label, text in (("level", "The level", level), ("dc", "The DC", dc), ("uses", "The uses", uses))
        }
        if kind == "prepared" and figures["level"] and not (uses or rest):
            figures["uses"] = 1
        return replace(spell, **figures)


def field(key: str, label: str, *columns: Column, hint: str = "", adds: str = "", among: str = "", **one: Any) -> Field:
    """The kind of field that suits the key's type on a sheet. `among` and `one` describe its first column."""
    kind = _TYPES[key]
    if adds and get_origin(kind) is tuple:
        return Names(key, label, (Column(adds.capitalize(), among=among, **one),), hint, adds)
    if get_origin(kind) is dict:
        return Pairs(key, label, (Column(adds.capitalize(), among=among, **one), *columns), hint, adds)
    one.setdefault("kind", "number" if int in (kind, *get_args(kind)) else "text")
    return Single(key, label, (Column(label, among=among, **one),), hint)
