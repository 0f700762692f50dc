"""What a weapon's name says about it: how it is held, how it hurts, and what it is made of."""

import re
from functools import lru_cache

from tablelaw.sheets.sheet import Attack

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

# grip, hardness, hit points, and the weapons of each damage type
_TABLE = (
    ("natural", 0, 0, {
        "bps": "bite, jaws, fangs, beak, maw, mandibles",
        "bs": "claw, foreclaw, rake",
        "s": "talon, swarm",
        "p": "gore, sting, stinger, horn, tusk, quill, spine, spike, antler, proboscis",
        "b": "slam, hoof, hooves, tentacle, wing, tail, tail slap, pincer, vine, tendril, arm, tongue, stomp, kick, "
             "pseudopod, branch, root, trunk, head butt, hair, natural weapon, troop",
        "": "touch, ray, web, spit, spittle, beam",
    }),
    ("unarmed", 0, 0, {"b": "unarmed, unarmed strike, flurry of blows, fist, punch"}),
    ("light", 10, 2, {
        "ps": "dagger, knife, wakizashi, gladius",
        "p": "short sword, shortsword, punching dagger, starknife, spiked gauntlet, armor spikes, siangham, katar",
        "s": "kukri, sickle, kama, dogslicer, war razor, machete",
        "b": "gauntlet, sai, cestus, brass knuckles",
    }),
    ("light", 10, 10, {"b": "light mace, light shield"}),
    ("light", 5, 2, {
        "s": "handaxe, hand axe, throwing axe, hatchet",
        "p": "light pick",
        "b": "light hammer, sap, nunchaku, tonfa, baton",
    }),
    ("one-handed", 10, 5, {
        "s": "longsword, long sword, scimitar, bastard sword, katana, falcata, cutlass, khopesh, sabre, saber, "
             "sword, blade",
        "p": "rapier, sword cane",
    }),
    ("one-handed", 10, 20, {"b": "heavy mace, mace, shield, shield bash, rod"}),
    ("one-handed", 5, 5, {
        "s": "battleaxe, waraxe, axe",
        "b": "club, flail, warhammer, hammer, cudgel, torch",
        "bp": "morningstar",
        "p": "shortspear, trident, heavy pick, pick",
    }),
    ("one-handed", 2, 5, {"s": "whip"}),
    ("two-handed", 10, 10, {
        "s": "greatsword, great sword, falchion, curve blade, two bladed sword, nodachi",
        "p": "spiked chain, chain",
    }),
    ("two-handed", 5, 10, {
        "s": "greataxe, great axe, glaive, guisarme, bardiche, double axe, naginata, fauchard, horsechopper, doshko",
        "ps": "halberd, scythe, urgrosh",
        "p": "spear, longspear, lance, ranseur, pike, pitchfork, ogre hook",
        "b": "greatclub, quarterstaff, staff, heavy flail, dire flail, maul, earth breaker, tetsubo",
        "bp": "lucerne hammer, hooked hammer, bec de corbin",
    }),
    ("projectile", 5, 5, {
        "p": "longbow, shortbow, bow, crossbow, blowgun",
        "b": "sling, sling staff",
        "bp": "pistol, musket, rifle, blunderbuss, revolver",
    }),
    ("thrown", 5, 2, {
        "p": "javelin, dart, shuriken, harpoon",
        "b": "rock, stone, boulder, bolas, boomerang",
        "s": "chakram",
        "": "net, bomb, grenade, flask, alchemist's fire",
    }),
)  # fmt: skip
_WEAPONS = {
    name: (grip, hardness, hp, tuple(DAMAGE_LETTERS[letter] for letter in letters))
    for grip, hardness, hp, kinds in _TABLE
    for letters, names in kinds.items()
    for name in names.split(", ")
}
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

    grip, hardness, hp, types = _known(words) or _unknown(ranged, made=bool(properties) or " mwk " in spaced)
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


def _known(words: list[str]) -> tuple[str, int, int, tuple[str, ...]] | None:
    """The last weapon named, since qualities come first: a `ghost touch longsword` is a sword."""
    for stop in ("of", "with", "flurry"):
        if stop in words[1:] and (found := _known(words[: words.index(stop, 1)])):
            return found
    for end in range(len(words), 0, -1):
        for start in range(max(end - 3, 0), end):
            phrase = " ".join(words[start:end])
            if found := _WEAPONS.get(phrase) or _WEAPONS.get(phrase.removesuffix("s")):
                return found
    return None


def _unknown(ranged: bool, made: bool) -> tuple[str, int, int, tuple[str, ...]]:
    if ranged:
        return "projectile", 5, 5, ()
    return "one-handed", 10, 5, ("slashing",) if made else ()
