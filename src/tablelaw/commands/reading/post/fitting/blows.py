"""Posted attack rolls with their damage, and how well they fit the blows that a command would strike."""

from typing import NamedTuple

from msgspec import Struct

from tablelaw.commands.reading.post.fitting.trial import Wanted
from tablelaw.commands.reading.post.meaning.rolls import DAMAGE, Die, Pool, blow_named
from tablelaw.commands.reading.post.reader import Reader

_EXTRA = (
    r"sneak|sa|precision|bane|holy|unholy|flaming|frost|shock\w*|corrosive|vicious|trick|vital|extra|bonus|additional"
    r"|fire|cold|acid|elec\w*|sonic"
)
_CRITICAL = r"crit\w*|conf\w*"


class Swung(Struct, eq=False):
    """One posted blow."""

    die: Die
    damage: list[Die] = []
    critical: list[Die] = []  # more damage, if it is one
    confirm: Die | None = None
    shared: bool = False  # its damage roll is for whichever of several blows hits first


class Fit(NamedTuple):
    """A posted blow as one of the command's."""

    swung: Swung
    attack: Wanted
    faces: list[tuple[Die, str, list[int]]]  # each roll's, by label
    spare: list[Die]  # with dice that the blow has no use for
    lacking: int  # how many of its dice the post leaves to be rolled
    damage_bonus: tuple[int, int]  # as posted, and by the rules


def _number(reader: Reader, die: Die) -> int:
    spans, offset = [], 0
    for part in [each for each in die.posted.parts if each.mood != "denied"]:
        spans += [range(offset + each.start, offset + each.end) for each in reader.mentions([part])]
        offset += len(part.words)
    return blow_named(die, spans)


def sort_blows(reader: Reader, heads: list[Die], threat: int, spell: bool = False) -> list[Swung]:
    """Damage may follow each attack or all of them, and a confirmation may stand at the foot of the post."""
    blows = [Swung(each) for each in heads]
    latest, previous = blows[0], heads[0]
    rolls = sorted((more for each in heads for more in each.more), key=lambda die: die.posted.place)
    rolls = [each for each in rolls if each.purpose in ("amount", "confirm")]
    for die in rolls:
        before = [each for each in blows if each.die.posted.place < die.posted.place]
        if before[-1].die.posted.place > previous.posted.place:
            latest = before[-1]
        number = _number(reader, die)
        counted = [blows[number - 1]] if 0 < number <= len(blows) else []
        if die.purpose == "confirm":
            threats = [each for each in before if each.confirm is None and _best_face(each.die) >= threat]
            latest = (counted or [each for each in threats if each.die.bonus == die.bonus] or threats or before[-1:])[0]
            latest.confirm = die
        elif die.has(_CRITICAL) or (previous.purpose == "confirm" and latest.damage and not _is_extra(die, spell)):
            threats = [each for each in before if _best_face(each.die) >= threat and not each.critical]
            latest = (counted or ([latest] if latest.confirm else threats) or [latest])[0]
            latest.critical.append(die)
        elif _is_extra(die, spell):
            latest = (counted or [latest])[0]
            latest.damage.append(die)
        else:
            latest = (counted or [_owner(reader, die, before, rolls, blows, spell) or latest])[0]
            latest.damage.append(die)
        previous = die
    return blows


def _best_face(die: Die) -> int:
    return max([*die.pools[0].faces, *(each.faces[0] for each in die.more if each.purpose == "reroll")])


def _is_extra(die: Die, spell: bool) -> bool:
    return not spell and die.has(_EXTRA) and not die.bonus and not (die.pools[1:] and die.has(DAMAGE))


def _owner(
    reader: Reader, die: Die, before: list[Swung], rolls: list[Die], blows: list[Swung], spell: bool
) -> Swung | None:
    """Of the latest blows that have no damage yet, the one whose turn it is."""
    kit = reader.kits[die.who]
    bare = [each for each in before if all(_is_extra(other, spell) for other in each.damage)]
    weapons = set(kit.weapons_in(die.words))
    if armed := [each for each in bare if weapons & set(kit.weapons_in(each.die.words))]:
        bare = armed
    elif before[-1] not in bare and not (bare and before.index(bare[0]) > 0 and before[0].damage):
        return None
    until = next((each.die.posted.place for each in blows[len(before) :]), 1 << 60)
    run = [each for each in rolls if die.posted.place <= each.posted.place < until and each.purpose == "amount"]
    run = [each for each in run if not (_is_extra(each, spell) or each.has(_CRITICAL))]
    if len(run) >= len(bare) or len(bare) == 1:
        return bare[0]
    chosen = bare[-len(run)]
    chosen.shared = len({tuple(kit.weapons_in(each.die.words)) for each in bare} - {()}) <= 1
    return chosen


def fit(swung: Swung, attack: Wanted, wanted: list[Wanted], spell: bool = False) -> Fit:
    """Each posted pool goes to the dice that it is: the weapon's, or those that are added to them."""
    own = [each for each in wanted if each.blow == attack.blow and each.label in ("damage", "extra", "healing")]
    own = [each for each in own if each.sides or not spell]  # a splash has no dice
    room = {each: each.sides for each in own}
    threatens = bool(attack.weapon and _best_face(swung.die) >= attack.weapon.threat)
    faces: list[tuple[Die, str, list[int]]] = []
    spare: list[Die] = []
    times = 1
    for die in sorted(swung.damage, key=lambda each: _is_extra(each, spell)):
        for pool in die.pools:
            left = _share(die, pool, room, faces)
            if left and threatens and own and set(own[0].sides) == {pool.sides} and not len(left) % len(own[0].sides):
                faces.append((die, own[0].label, left))
                times += len(left) // len(own[0].sides)
            elif left:
                spare.append(die)
    for die in swung.critical:
        most = len(own[0].sides) * (attack.weapon.multiplier - 1 + (not swung.damage)) if own and attack.weapon else 0
        pools = [pool for pool in die.pools if own and pool.sides in own[0].sides][:1]
        if threatens and (not pools or len(pools[0].faces) > most):
            spare.append(die)
        faces += [(die, own[0].label, pool.faces) for pool in pools]
    posted, bonus = sum(each.bonus for each in swung.damage), sum(each.bonus for each in own)
    bonus += own[0].bonus * (times - 1) if own else 0
    lacking = sum(map(len, room.values())) if swung.damage else 0
    return Fit(swung, attack, faces, spare, lacking, (posted, bonus) if swung.damage else (0, 0))


def _share(die: Die, pool: Pool, room: dict[Wanted, list[int]], faces: list[tuple[Die, str, list[int]]]) -> list[int]:
    left = list(pool.faces)
    exact = [each for each, sides in room.items() if sides == [pool.sides] * len(left)]
    first = [each for each in room if each.label != "extra" and not _is_extra(die, False)]
    for wanted in dict.fromkeys([*first, *exact, *room]):
        if count := min(len(left), room[wanted].count(pool.sides)):
            faces.append((die, wanted.label, left[:count]))
            left = left[count:]
            for _ in range(count):
                room[wanted].remove(pool.sides)
    return left
