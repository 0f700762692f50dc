"""The magic properties that change an attack line itself. A printed line holds them already."""

import re

from msgspec.structs import replace

from tablelaw.sheets.sheet import Attack

_WIDE = re.compile(r"sword|dagger|crossbow")  # these threaten on 19 to begin with


def as_enchanted(attack: Attack, hasted: bool) -> Attack:
    name = attack.name.lower()
    words = name.split() if attack.enhancement else []
    width = 21 - attack.threat
    if "keen" in words and (width % 2 or (width == 2 and _WIDE.search(name))):
        attack = replace(attack, threat=21 - 2 * width)
    if "speed" in words and attack.bonuses:
        first, *rest = attack.bonuses
        later = rest[1:] if rest[:1] == [first] else rest
        attack = replace(attack, bonuses=(first, *later) if hasted else (first, first, *later))
    return replace(attack, nonlethal=True) if "merciful" in words else attack
