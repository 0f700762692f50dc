"""Damage reduction, resistances and immunities, in the words of a stat block."""

import re

from tablelaw.sheets.lines.phrases import ENERGIES, split, tidy, unbracketed
from tablelaw.sheets.sheet import Reduction

_REDUCTION = re.compile(r"(?<!\d)(\d{1,3}) ?/ ?([^\d,;]*)")
_AND = re.compile(r"[,;]| and |^and ")
_ELECTRIC = re.compile(r"\b(?:elec|electric|electrical|lightning(?! [a-z]))\b")
_ENERGY_DAMAGE = re.compile(rf"\b({'|'.join(ENERGIES)}) damage\b")
_RESISTANCE = re.compile(r"([a-z][a-z ]{0,30}?) ?:? ?(\d{1,3})|(\d{1,3}) ([a-z][a-z ]{0,30})")


def read_reductions(text: str) -> tuple[Reduction, ...]:
    """From `10/cold iron and good, 5/-`."""
    text = unbracketed(tidy(text).lower()).replace("dr ", "")
    text = re.sub(r", (?=[a-z ]{1,20}, (and|or) )|, (and|or) ", lambda comma: f" {comma[1] or comma[2]} ", text)
    reductions = []
    for amount, clause in _REDUCTION.findall(text):
        options = (
            tuple(filter(None, map(_bypass, re.split(r"\band\b|&", part)))) for part in re.split(r"\bor\b", clause)
        )
        reductions.append(Reduction(int(amount), tuple(filter(None, options))))
    return tuple(reductions)


def write_reduction(reduction: Reduction) -> str:
    return f"{reduction.amount}/{' or '.join(' and '.join(option) for option in reduction.bypass) or '-'}"


def read_resistances(text: str) -> tuple[dict[str, int], list[str]]:
    """From `cold 10, fire 10` or `cold and fire 10`: the amounts, and the entries that have none."""
    amounts: dict[str, int] = {}
    waiting: list[str] = []
    for entry in read_words(unbracketed(text)):
        if " or " not in entry and (found := _RESISTANCE.fullmatch(entry)):
            kinds = [*(kind for kind in waiting if kind in ENERGIES), found[1] or found[4]]
            amounts |= dict.fromkeys(kinds, int(found[2] or found[3]))
            waiting = [kind for kind in waiting if kind not in ENERGIES]
        else:
            waiting.append(entry)
    return amounts, waiting


def read_words(text: str) -> tuple[str, ...]:
    """From `acid, cold and poison`."""
    return tuple(word for entry in split(usual_energies(tidy(text).lower()), _AND) if (word := entry.strip(" .")))


def usual_energies(text: str) -> str:
    """The text with `electric` and `fire damage` as the rules spell them."""
    return _ENERGY_DAMAGE.sub(r"\1", _ELECTRIC.sub("electricity", text))


def _bypass(words: str) -> str:
    words = words.strip(" -.").removesuffix(" weapons")
    return {"none": "", "law": "lawful", "chaos": "chaotic", "magical": "magic"}.get(words, words)
