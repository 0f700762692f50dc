"""Natural attacks that have no printed bonus: a form's, a mutagen's, or a new companion's."""

import re

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.errors import Refusal
from tablelaw.sheets.sheet import Attack

_PIECE = re.compile(r"(?P<name>[a-z0-9 ]+?)(?P<secondary>\*)? (?P<effect>\(.+\))")


def natural_attacks(line: str, to_hit: int, strength: int) -> tuple[Attack, ...]:
    """From a line such as `bite (1d4 plus trip), 2 hooves* (1d6)`, where a star marks a secondary attack."""
    from tablelaw.sheets.lines.attacks import parse_attacks  # its patterns are slow to compile

    pieces = [_PIECE.fullmatch(piece) for piece in line.split(", ") if piece]
    attacks = []
    for piece in pieces:
        if piece is None:
            raise Refusal(f"Cannot read the attacks '{line[:80]}'. Write them like 'bite (1d6), 2 hooves* (1d4)'.")
        attack, secondary = parse_attacks(f"{piece['name']} +0 {piece['effect']}")[0], bool(piece["secondary"])
        share = 0.5 if secondary else 1.5 if len(pieces) == attack.count == 1 else 1
        more = int(strength * share) if strength > 0 else strength
        damage = attack.damage and parse(attack.damage).plus(more).text
        bonuses = (to_hit - 5 * secondary,)
        attacks.append(replace(attack, bonuses=bonuses, damage=damage, grip="natural", secondary=secondary))
    return tuple(attacks)
