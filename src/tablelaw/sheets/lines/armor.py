"""Armor and shields, looked up by the words that a sheet or a gear list uses for them."""

import re
from functools import lru_cache
from typing import Any, Literal
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.toml_text import shipped

Category = Literal["light", "medium", "heavy", "shield", "force"]


class Armor(Struct, frozen=True):
    name: str  # the plain item: "breastplate"
    category: Category
    bonus: int  # enhancement included
    max_dex: int | None = None
    check: int = 0
    hardness: int = 0
    hp: int = 0  # as in the core rulebook, for a Medium item
    base_hp: int = 0  # the same without its enhancement
    enhancement: int = 0
    material: str = ""


class Material(Struct, frozen=True):
    hardness: int | None = None
    check: int = 0
    max_dex: int = 0
    lighter: bool = False
    sturdy: bool = False  # a third more hit points


_NO_LIMIT = 99
_LIGHTER = {"heavy": "medium", "medium": "light"}
# "leather" and "hide" also name boots and tents, so only these words may follow them.
_AFTER_BARE = ("", "armor", "barding", "of", "with", "and")


@lru_cache(maxsize=512)
def find_armor(text: str) -> Armor | None:
    """The armor or shield that the text names, with its enhancement and material worked in."""
    words = " ".join(re.findall(r"\+\d{1,2}|[a-z']+", normalize("NFKC", text[:200]).lower().replace("’", "'")))
    table = shipped("pf1/armor")
    differences: dict[str, Any] = {}
    for spelling, usual in table["spellings"].items():
        if spelling in words:
            differences |= table["named"].get(spelling, {})
            words = words.replace(spelling, usual)
    plus = next((int(word) for word in words.split() if word.startswith("+")), 0)
    if "bracers of armor" in words:
        return Armor("bracers of armor", "force", plus or 1)
    for name, bonus in table["force"].items():
        if name in words:
            return Armor(name, "force", bonus)
    item = _item(words)
    return replace(_made_of(item, words, plus), **differences) if item else None


def armor_names(shields: bool) -> list[str]:
    return [name for name, item in shipped("pf1/armor")["items"].items() if (item[0] == "shield") == shields]


def _item(words: str) -> str | None:
    present = set(words.split())
    if "shield" in present or "quickdraw" in present:
        if "tower" in present:
            return "tower shield"
        wooden = present & {"wooden", "wood", "darkwood", "ironwood"}
        light = present & {"light", "small"} and "heavy" not in present
        if light or wooden or present & {"heavy", "large", "steel", "mithral", "adamantine"}:
            return f"{'light' if light else 'heavy'} {'wooden' if wooden else 'steel'} shield"
    found = [name for name in shipped("pf1/armor")["items"] if present.issuperset(name.replace("-", " ").split())]
    name = max(found, key=len, default=None)
    if name in ("leather", "hide", "padded"):
        following = f" {words} ".partition(f" {name} ")[2].partition(" ")[0]
        return name if following in _AFTER_BARE or following.startswith("+") else None
    return name


def _made_of(name: str, words: str, plus: int) -> Armor:
    table = shipped("pf1/armor")
    category, bonus, max_dex, check, hardness, hp = table["items"][name]
    made_of = next((material for material in table["materials"] if material in words), "")
    masterwork = plus or "masterwork" in words or "mwk" in words
    material = Material(**table["materials"][made_of]) if made_of else Material(check=1 if masterwork else 0)
    hp += hp // 3 if material.sturdy else 0
    return Armor(
        name,
        _LIGHTER.get(category, category) if material.lighter else category,  # type: ignore[arg-type]
        bonus + plus,
        None if max_dex == _NO_LIMIT else max_dex + material.max_dex,
        min(check + material.check, 0),
        (material.hardness or hardness) + 2 * plus,
        hp + 10 * plus,
        hp,
        plus,
        made_of,
    )
