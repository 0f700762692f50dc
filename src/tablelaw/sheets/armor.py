"""Armor and shields, looked up by the words that a sheet or a gear list uses for them."""

import re
from functools import lru_cache
from typing import Literal
from unicodedata import normalize

from msgspec import Struct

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


# category, bonus, max Dex, check penalty, hardness, hit points
ITEMS: dict[str, tuple[Category, int, int | None, int, int, int]] = {
    "padded": ("light", 1, 8, 0, 0, 5),
    "quilted cloth": ("light", 1, 8, 0, 0, 5),
    "armored kilt": ("light", 1, 6, 0, 2, 5),
    "haramaki": ("light", 1, None, 0, 0, 5),
    "silken ceremonial": ("light", 1, None, 0, 0, 5),
    "leather": ("light", 2, 6, 0, 2, 10),
    "lamellar cuirass": ("light", 2, 4, 0, 2, 10),
    "studded leather": ("light", 3, 5, -1, 2, 15),
    "parade armor": ("light", 3, 5, -1, 2, 15),
    "leaf armor": ("light", 3, 5, 0, 2, 15),
    "hide shirt": ("light", 3, 4, -1, 2, 15),
    "wooden armor": ("light", 3, 3, -1, 5, 15),
    "chain shirt": ("light", 4, 4, -2, 10, 20),
    "leather lamellar": ("light", 4, 3, -2, 2, 20),
    "hide": ("medium", 4, 4, -3, 2, 20),
    "armored coat": ("medium", 4, 3, -2, 10, 20),
    "scale mail": ("medium", 5, 3, -4, 10, 25),
    "horn lamellar": ("medium", 5, 3, -4, 5, 25),
    "kikko": ("medium", 5, 4, -3, 10, 25),
    "do maru": ("medium", 5, 4, -4, 10, 25),
    "chainmail": ("medium", 6, 2, -5, 10, 30),
    "breastplate": ("medium", 6, 3, -4, 10, 30),
    "steel lamellar": ("medium", 6, 3, -5, 10, 30),
    "four mirror": ("medium", 6, 2, -5, 10, 30),
    "mountain pattern": ("medium", 6, 3, -4, 10, 30),
    "splint mail": ("heavy", 7, 0, -7, 10, 35),
    "banded mail": ("heavy", 7, 1, -6, 10, 35),
    "field plate": ("heavy", 7, 1, -5, 10, 35),
    "iron lamellar": ("heavy", 7, 0, -7, 10, 35),
    "tatami do": ("heavy", 7, 3, -6, 10, 35),
    "half-plate": ("heavy", 8, 0, -7, 10, 40),
    "o yoroi": ("heavy", 8, 2, -6, 10, 40),
    "full plate": ("heavy", 9, 1, -6, 10, 45),
    "hellknight plate": ("heavy", 9, 1, -5, 10, 45),
    "stoneplate": ("heavy", 9, 1, -6, 8, 45),
    "buckler": ("shield", 1, None, -1, 10, 5),
    "klar": ("shield", 1, None, -1, 10, 10),
    "light wooden shield": ("shield", 1, None, -1, 5, 7),
    "light steel shield": ("shield", 1, None, -1, 10, 10),
    "heavy wooden shield": ("shield", 2, None, -2, 5, 15),
    "heavy steel shield": ("shield", 2, None, -2, 10, 20),
    "tower shield": ("shield", 4, 2, -10, 5, 20),
}
_SPELLINGS = {
    "chain mail": "chainmail",
    "breast plate": "breastplate",
    "scalemail": "scale mail",
    "splintmail": "splint mail",
    "fullplate": "full plate",
    "halfplate": "half plate",
    "plate mail": "full plate",
    "mithral shirt": "mithral chain shirt",
    "elven chain": "mithral chainmail",
    "celestial armor": "+3 chainmail",
    "dwarven plate": "adamantine full plate",
    "dragonhide plate": "dragonhide full plate",
    "demon armor": "+4 full plate",
    "plate armor of the deep": "+1 full plate",
    "rhino hide": "+2 hide",
    "breastplate of command": "+2 breastplate",
    "banded mail of luck": "+3 banded mail",
    "lion's shield": "+2 heavy steel shield",
    "spined shield": "+1 heavy steel shield",
    "absorbing shield": "+1 heavy steel shield",
    "winged shield": "+3 heavy wooden shield",
    "caster's shield": "+1 light wooden shield",
    "mithril": "mithral",
    "armour": "armor",
}
_FORCE = {"mage armor": 4, "shield spell": 4, "ring of force shield": 2, "robe of the archmagi": 5}
_HARDNESS = {"adamantine": 20, "mithral": 15, "dragonhide": 10, "darkwood": 5, "ironwood": 10, "darkleaf": 10}
# "leather" and "hide" also name boots and tents, so only these words may follow them.
_AFTER_BARE = ("", "armor", "barding", "of", "with", "and")


@lru_cache(maxsize=512)
def find_armor(text: str) -> Armor | None:
    """The armor or shield that the text names, with its enhancement and material worked in."""
    words = " ".join(re.findall(r"\+\d{1,2}|[a-z']+", normalize("NFKC", text[:200]).lower().replace("’", "'")))
    for spelling, usual in _SPELLINGS.items():
        words = words.replace(spelling, usual)
    plus = next((int(word) for word in words.split() if word.startswith("+")), 0)
    if "bracers of armor" in words:
        return Armor("bracers of armor", "force", plus or 1)
    for name, bonus in _FORCE.items():
        if name in words:
            return Armor(name, "force", bonus)
    item = _item(words)
    return _made_of(item, words, plus) if item else None


def _item(words: str) -> str | None:
    present = set(words.split())
    if "shield" in present or "quickdraw" in present:
        if "tower" in present:
            return "tower shield"
        wooden = present & {"wooden", "wood", "darkwood", "ironwood"}
        light = present & {"light", "small"} and "heavy" not in present
        if light or wooden or present & {"heavy", "large", "steel", "mithral", "adamantine"}:
            return f"{'light' if light else 'heavy'} {'wooden' if wooden else 'steel'} shield"
    found = [name for name, parts in _WORDS if parts <= present]
    name = max(found, key=len, default=None)
    if name in ("leather", "hide", "padded"):
        following = f" {words} ".partition(f" {name} ")[2].partition(" ")[0]
        return name if following in _AFTER_BARE or following.startswith("+") else None
    return name


def _made_of(name: str, words: str, plus: int) -> Armor:
    category, bonus, max_dex, check, hardness, hp = ITEMS[name]
    material = next((material for material in _HARDNESS if material in words), "")
    if material == "mithral":
        check += 3
        max_dex = None if max_dex is None else max_dex + 2
    elif material == "darkwood":
        check += 2
    elif plus or material or "masterwork" in words or "mwk" in words:
        check += 1
    if material == "adamantine":
        hp += hp // 3
    hardness = _HARDNESS.get(material, hardness) + 2 * plus
    return Armor(name, category, bonus + plus, max_dex, min(check, 0), hardness, hp + 10 * plus, hp, plus, material)


_WORDS = [(name, frozenset(name.replace("-", " ").split())) for name in ITEMS]
