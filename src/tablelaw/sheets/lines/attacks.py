"""Attack lines, such as `bite +9 (1d8+4 plus grab), 2 claws +9 (1d6+4) or spear +9/+4 (1d8+6/x3)`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from tablelaw.errors import Refusal
from tablelaw.sheets.lines.attack_effects import with_effect, write_effect
from tablelaw.sheets.lines.phrases import DICE, masked, tidy
from tablelaw.sheets.lines.weapons import weapon
from tablelaw.sheets.sheet import Attack

MAX_ATTACK_LINE = 3000
MAX_NAME = 120

_BONUSES = r"[+-] ?\d{1,3}(?: ?/ ?[+-]? ?\d{1,3}){0,15}"
_MANNER = r"(?: (?:melee|ranged|touch|incorporeal|attacks?|to hit|primary|secondary|two-handed|flurry of blows)){0,4}"
_FIGURES = re.compile(
    rf"(?<![\d/])(?P<bonuses>{_BONUSES})(?P<manner>{_MANNER})(?: ?\((?P<effect>_*)\)?|(?= ?(?:[,;.]|$|or |and )))"
    r"|\((?P<unrolled>_*)\)?(?= ?(?:[,;.]|$|or |and ))",
    re.IGNORECASE,
)
# Profiles often leave the brackets out: `greataxe +7, 1d12+4, x3`.
_BARE_DAMAGE = re.compile(
    rf"(?<![\d/])({_BONUSES}{_MANNER})[,;:]? (?:(?:for|dmg|damage):? )?"
    rf"({DICE}(?:[ ,/]{{1,3}}(?:\d\d-20|20|x\d)\b){{0,2}})",
    re.IGNORECASE,
)
_UNSIGNED = re.compile(r"(?<=[a-z]) (?=\d{1,2}(?:/\+?\d{1,2}){0,5} \(\d{1,2}d\d)")
_JOINER = re.compile(r"(?:^|[,;.]| (?=(?:or|and) ))[ ,;.]*(?:(or|and)\b)? ?", re.IGNORECASE)
_COUNT = re.compile(r"(\d{1,9}|two|three|four)x? (?=\S)", re.IGNORECASE)
_NUMBERS = {"two": 2, "three": 3, "four": 4}
_UNROLLED = re.compile("swarm|troop", re.IGNORECASE)


def parse_attacks(line: str, ranged: bool = False) -> tuple[Attack, ...]:
    """The attacks of one line. All of it must be understood."""
    attacks, unread = read_attacks(line, ranged)
    if unread:
        raise Refusal(f"Cannot read the attack '{unread[0][:80]}'. Write it like 'longsword +9/+4 (1d8+4/19-20)'.")
    return attacks


def read_attacks(line: str, ranged: bool) -> tuple[tuple[Attack, ...], list[str]]:
    """The attacks of one line, and the pieces of it that are not attacks."""
    if len(line) > MAX_ATTACK_LINE:
        raise Refusal(f"An attack line is over the limit of {MAX_ATTACK_LINE:,} characters.")
    if not line:
        return (), []
    line = _bracketed(_UNSIGNED.sub(" +", tidy(line)))
    routines: list[list[Attack]] = [[]]
    unread, start = [], 0
    for figures in _FIGURES.finditer(masked(line)):
        lead = line[start : figures.start()]
        if figures["bonuses"] and not start and not lead.strip():
            continue  # an enhancement bonus, with the name still to come
        name, alternative, skipped = _name(lead, first=not start)
        start = figures.end()
        unread += skipped
        if not name and routines[-1]:  # the other hand: `2 daggers +7 (1d4+4) and +7 (1d4+2)`
            name = routines[-1][-1].name
            routines[-1][-1] = replace(routines[-1][-1], count=1)
        if alternative and routines[-1]:
            routines.append([])
        if attack := _attack(name, figures, line, ranged):
            routines[-1].append(attack)
        else:
            unread.append(f"{name} {line[figures.start() : start]}".strip())
    rest = line[start:].strip(" ,;.")
    if rest.lower() not in ("", "-", "none", "or", "and") and not (start and _is_remark(rest)):
        unread.append(rest)
    return tuple(attack for index, routine in enumerate(routines) for attack in _ranked(routine, index)), unread


def hits_unrolled(name: str) -> bool:
    return bool(_UNROLLED.search(name))


def write_attacks(attacks: Sequence[Attack]) -> str:
    return " or ".join(", ".join(map(_written, routine)) for _, routine in groupby(attacks, lambda a: a.routine))


def _bracketed(line: str) -> str:
    for bare in reversed(list(_BARE_DAMAGE.finditer(masked(line)))):
        line = f"{line[: bare.start()]}{bare[1]} ({bare[2]}){line[bare.end() :]}"
    return line


def _is_remark(text: str) -> bool:
    """Whether words after an attack only qualify it, as `vs. humans` does."""
    return not re.search(r"[+-]\d|\dd\d", masked(text)) and not text.lower().startswith(("or ", "and "))


def _name(lead: str, first: bool) -> tuple[str, bool, list[str]]:
    """From the words before an attack's figures: its name, whether an `or` came first, and what was passed over."""
    joiners = list(_JOINER.finditer(masked(lead).replace("vs.", "vs_")))
    # A name may hold a comma (`pistol, tactical`), so cut only at the first joiner, an `or`, or after stray figures.
    cut, alternative = joiners[0], bool(joiners[0][1]) and joiners[0][1].lower() == "or"
    for joiner in joiners[1:]:
        passed = lead[cut.end() : joiner.start()]
        is_or = (joiner[1] or "").lower() == "or"
        if re.search(r"\dd\d", passed) or (not first and not cut[0].strip()) or (is_or and not first):
            cut, alternative = joiner, alternative or is_or
    passed = lead[: cut.start()].strip(" ,;.")
    return lead[cut.end() :].strip(" :,"), alternative, [passed] if passed and not _is_remark(passed) else []


def _attack(name: str, figures: re.Match[str], line: str, ranged: bool) -> Attack | None:
    count = 1
    if counted := _COUNT.match(name):
        count, name = _NUMBERS.get(counted[1].lower()) or int(counted[1]), name[counted.end() :]
    if not count or not name or len(name) > MAX_NAME or not (figures["bonuses"] or hits_unrolled(name)):
        return None
    bonuses = tuple(map(int, figures["bonuses"].replace(" ", "").split("/"))) if figures["bonuses"] else ()
    if bonuses and bonuses.count(bonuses[0]) == count:  # `2 swords +6/+6` is two attacks, not four
        count = 1
    words = f"{name} {figures['manner'] or ''}".lower().replace("ghost touch", "").split()
    touch = "touch" in words or words[-1:] in (["ray"], ["rays"])
    attack = replace(weapon(name, ranged), bonuses=bonuses, count=count, touch=touch)
    start, end = figures.span("effect" if bonuses else "unrolled")
    return with_effect(attack, line[start:end]) if start >= 0 else attack


def _ranked(routine: list[Attack], index: int) -> Iterator[Attack]:
    """Number a routine's attacks, and mark its off-hand weapons and secondary natural ones."""
    best = max((attack.bonuses[0] for attack in routine if attack.bonuses), default=0)
    held = [attack for attack in routine if attack.grip not in ("natural", "projectile", "thrown")]
    for attack in routine:
        if attack.grip == "natural":
            # One point behind is only Weapon Focus on another attack.
            secondary = bool(attack.bonuses) and (attack.bonuses[0] <= best - 2 or any(a.types for a in held))
        else:
            secondary = any(attack is other for other in held[1:])
        yield replace(attack, routine=index, secondary=secondary)


def _written(attack: Attack) -> str:
    effect = write_effect(attack)
    words = (
        str(attack.count) if attack.count > 1 else "",
        attack.name,
        "/".join(f"{bonus:+}" for bonus in attack.bonuses),
        "touch" if attack.touch and attack.bonuses and not attack.name.lower().endswith("touch") else "",
        f"({effect})" if effect else "",
    )
    return " ".join(filter(None, words))
