"""Dice that were rolled on a forum or at a real table."""

import re
from collections.abc import Callable, Iterable, Mapping

from tablelaw.campaign.records import Entered
from tablelaw.dice import Dice, read_pasted
from tablelaw.engine.state.creature import Creature
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import known_rules
from tablelaw.text import plain_dashes, slug, suggestion

MAX_FACES = 100_000
PREFIXES = ("aoo",)
_NUMBER = r"[+-]?[0-9]{1,12}"


def read_faces(text: str) -> list[Entered]:
    """`5,4`; `total:18` or `=18`; or a forum's `1d20 + 7 ⇒ (11) + 7 = 18`."""
    plain = plain_dashes(text).strip().lower()
    if total := re.fullmatch(rf"(?:=|total\s*:?)\s*({_NUMBER})", plain):
        return [Entered(int(total[1]), is_total=True)]
    faces = re.split(r"[,\s]+", plain)
    if len(faces) <= MAX_FACES and all(re.fullmatch(_NUMBER, face) for face in faces):
        return [Entered(int(face)) for face in faces]
    found = []
    for roll in read_pasted(text):
        pasted = [
            Entered(face, sides=sides or None, bonus=roll.bonus)
            for face, sides in zip(roll.faces, roll.sides, strict=True)
        ]
        found += pasted or [Entered(roll.total, is_total=True)]
    if not found:
        raise Refusal(f"Cannot read the dice '{text[:80]}'. Give faces as 5,4, a total as total:18, or paste a roll.")
    return found


def read_entered(
    typed: Iterable[str], labels: Mapping[str, int | None], find: Callable[[str], Creature]
) -> dict[str, list[Entered]]:
    """`LABEL=FACES` for each. A label is `[aoo.]NAME[.BLOW or .CREATURE]`."""
    entered: dict[str, list[Entered]] = {}
    for text in typed:
        label, equals, faces = text.partition("=")
        if not equals:
            raise Refusal(f"Enter dice as LABEL=FACES, such as attack=12, not '{text[:80]}'.")
        first, _, rest = label.strip().lower().partition(".")
        prefix = f"{first}." if first in PREFIXES and rest else ""
        name, _, whose = (rest if prefix else label.strip().lower()).partition(".")
        if (name := slug(name)) not in labels:  # those of a rule that is off are known, and go unused
            labels = {key: None for rule in known_rules().values() for key in rule.labels} | dict(labels)
        if name not in labels:
            raise Refusal(f"There are no dice called '{name}'.{suggestion(name, labels)}")
        if whose and not whose.isdigit():
            whose = find(whose).id
        read = read_faces(faces)
        for each in read:
            most = labels[name] or each.number
            if not each.is_total and not (1 if labels[name] else -1) <= each.number <= most:
                raise Refusal(f"A die for {name} cannot show {each.number}.")
        entered.setdefault(prefix + name + (f".{whose}" if whose else ""), []).extend(read)
    return entered


def faces_for(dice: Dice, total: int) -> list[Entered]:
    """Some faces that give an entered total, as a user would have typed them."""
    return [Entered(face - 2 * dice.fate) for face in dice.faces_for(total)]


def face_of(entered: Entered, sides: int, dice: Dice, label: str) -> int:
    face = entered.number + (2 if dice.fate and sides == 3 else 0)
    if entered.sides not in (None, sides):
        raise Refusal(f"{label} needs a d{sides}, but a d{entered.sides} was pasted.")
    if not 1 <= face <= sides:
        raise Refusal(f"{label} is rolled on {dice.text}, which cannot show {entered.number}.")
    return face


def unused(entered: Mapping[str, list[Entered]]) -> list[str]:
    return [f"{label}={','.join(str(each.number) for each in left)}" for label, left in entered.items() if left]
