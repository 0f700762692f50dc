"""What a weapon's name says about it: how it is held, how it hurts, and what it is made of."""

import re
from functools import cache, lru_cache

from tablelaw.sheets.sheet import Attack
from tablelaw.toml_text import shipped

DAMAGE_LETTERS = {
    "a": "acid",
    "b": "bludgeoning",
    "c": "cold",
    "e": "electricity",
    "f": "fire",
    "p": "piercing",
    "s": "slashing",
    "so": "sonic",
}

# Between a shield's weight and the word itself, these do not change how it is held.
_SHIELD_STUFF = re.compile(r"\b(?:(?:steel|wooden|wood|darkwood|mithral|adamantine|quickdraw|spiked) ){1,4}(?=shield)")
_PROPERTIES = {
    "adamantine": "adamantine",
    "cold iron": "cold iron",
    "silver": "silver",
    "silvered": "silver",
    "mithral": "silver",
    "holy": "good",
    "unholy": "evil",
    "axiomatic": "lawful",
    "anarchic": "chaotic",
    "magic": "magic",
    "ghost touch": "ghost touch",
    "vorpal": "vorpal",
}


@lru_cache(maxsize=2048)
def weapon(name: str, ranged: bool) -> Attack:
    """An attack with this name and all that the name implies, still without its figures."""
    text = name.lower()
    words = re.findall(r"[a-z']+", text)
    plus = re.search(r"(?<![\w(])\+(\d{1,2})\b(?! ?str)", text)
    enhancement = int(plus[1]) if plus else 0
    spaced = f" {' '.join(words)} "
    properties = ["magic"] * bool(enhancement) + [to for word, to in _PROPERTIES.items() if f" {word} " in spaced]

    known = _known(_SHIELD_STUFF.sub("", " ".join(words)).split())
    grip, hardness, hp, types = known or _unknown(ranged, made=bool(properties) or " mwk " in spaced)
    if "shield" in words and ("spiked" in words or "spikes" in words):
        types = ("piercing",)
    if ranged and grip in ("light", "one-handed", "two-handed"):
        grip = "thrown"
    if hardness and "adamantine" in properties:
        hardness, hp = 20, hp + hp // 3
    elif hardness and " mithral " in spaced:
        hardness = 15
    return Attack(
        name,
        grip=grip,  # type: ignore[arg-type]
        types=types,
        enhancement=enhancement,
        properties=tuple(dict.fromkeys(properties)),
        hardness=hardness,
        item_hp=hp,
    )


@cache
def _weapons() -> dict[str, tuple[str, int, int, tuple[str, ...]]]:
    """By name: grip, hardness, hit points and damage types."""
    return {
        name: (kind["grip"], kind["hardness"], kind["hp"], tuple(DAMAGE_LETTERS[letter] for letter in letters))
        for kind in shipped("pf1/weapons")["weapons"]
        for letters, names in kind["damage"].items()
        for name in names
    }


def _known(words: list[str]) -> tuple[str, int, int, tuple[str, ...]] | None:
    """The last weapon named, since qualities come first: a `ghost touch longsword` is a sword."""
    for stop in ("of", "with", "flurry"):
        if stop in words[1:] and (found := _known(words[: words.index(stop, 1)])):
            return found
    for end in range(len(words), 0, -1):
        for start in range(max(end - 4, 0), end):
            phrase = " ".join(words[start:end])
            if found := _weapons().get(phrase) or _weapons().get(phrase.removesuffix("s")):
                return found
    return None


def _unknown(ranged: bool, made: bool) -> tuple[str, int, int, tuple[str, ...]]:
    if ranged:
        return "projectile", 5, 5, ()
    return "one-handed", 10, 5, ("slashing",) if made else ()


def made_weapons() -> list[str]:
    """The names of those that are no part of a body."""
    return [name for name, (grip, *_) in _weapons().items() if grip not in ("natural", "unarmed")]
