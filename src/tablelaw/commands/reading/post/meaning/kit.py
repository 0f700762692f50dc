"""What a creature has that a post can name, and the short ways in which players write those names."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from tablelaw.campaign.storage.state import State
from tablelaw.commands.fields import candidates
from tablelaw.commands.reading.post.text.wording import Words, find, has, stem, words_of
from tablelaw.engine.state.creature import Creature

_QUALITIES = frozenset(("mwk", "masterwork", "of", "the", "ranged", "attack", "flaming", "frost", "shock", "strike"))
_WEIGHTS = ("light", "heavy")  # alone they name no weapon
_SHORT = {"xbow": "crossbow", "fist": "unarmed", "punch": "unarmed", "kick": "unarmed", "uas": "unarmed"}
_SHORT |= {"arrow": "bow", "gs": "greatsword", "ls": "longsword", "lb": "longbow"}
_KINDS = ("sword", "bow", "axe", "hammer", "staff", "spear", "mace", "pick", "rifle", "gun", "blade", "club")
_SKILLS = {
    "umd": "use-magic-device",
    "dd": "disable-device",
    "sm": "sense-motive",
    "demoralize": "intimidate",
    "tumble": "acrobatics",
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
}
_COMMON = (  # words and terms of the game that are nobody's initials
    "vs|as|at|is|it|in|on|of|to|so|he|me|be|do|my|no|up|we|us|an|am|by|or|go|oh|ok|if|ah"
    "|ac|dc|hp|ft|sp|rp|ap|xp|cl|sr|dr|ic|cr|ff|sa|mh|gm|dm|pc|rd|fs|aoo|cmb|cmd|bab"
)


def where(words: Words, name: str, clipped: bool = False) -> int | None:
    """Where the words have this name: whole, by its initials, or less its end. `clipped` allows its first word."""
    whole = tuple(word for word in words_of(name.partition("(")[0]) if not word.isdigit())
    forms = [whole] if whole else []
    if len(whole) > 2:
        alone = whole[1] == "of" and len(whole[0]) > 5 and not (whole[0].endswith("ing") and whole[0] not in words)
        forms.append(whole[:1] if alone else whole[:2] if len(whole[1]) > 2 else whole)
    if clipped and len(whole) > 1 and len(whole[0]) > 1:
        forms.append(whole[:1])
    found = next((at for form in forms if (at := find(words, form)) is not None), None)
    initials = "".join(word[0] for word in whole)
    if found is None and len(whole) > 1 and initials in words and not has((initials,), _COMMON):
        return words.index(initials)
    return found


def named(words: Words, names: Iterable[str], clipped: bool = False) -> list[str]:
    """Of names that begin at one word, those that are written out furthest."""
    best: dict[int, list[tuple[int, str]]] = {}
    for name in names:
        if (at := where(words, name, clipped)) is not None:
            same = [stem(one) == stem(other) for one, other in zip(words[at:], words_of(name), strict=False)]
            best.setdefault(at, []).append((sum(same) * 2 + (sum(same) == len(words_of(name))), name))
    return [name for at in sorted(best) for score, name in best[at] if score == max(best[at])[0]]


def scrolls_of(who: Creature) -> list[str]:
    return [found[1] for item in who.sheet.gear if (found := re.search(r"scrolls? of ([^(]+)", item.lower()))]


class Kit:
    def __init__(self, state: State, who: Creature) -> None:
        self._state, self._who = state, who

    def names(self, kind: str) -> list[str]:
        return candidates(self._state, kind, self._who, ())

    @cached_property
    def weapons(self) -> list[str]:
        return self.names("weapon")

    @cached_property
    def options(self) -> list[str]:
        return self.names("attack option")

    @cached_property
    def spells(self) -> list[str]:
        """With those in its wands, scrolls and potions."""
        sheet = self._who.sheet
        spare = [*self._spontaneous(), *scrolls_of(self._who), *sheet.potions]
        return list(dict.fromkeys(name.partition("(")[0].strip().lower() for name in (*self.names("spell"), *spare)))

    def _spontaneous(self) -> Iterator[str]:
        if not self._who.sheet.classes.keys().isdisjoint(("cleric", "oracle")):
            for verb in ("cure", "inflict"):
                yield from (f"{verb} {size} wounds" for size in ("light", "moderate", "serious", "critical"))

    @cached_property
    def powers(self) -> list[str]:
        """Those that are used, and neither cast nor declared with an attack."""
        found = [*self.names("ability"), *self._who.sheet.toggles]
        return [
            name for name in dict.fromkeys(found) if name not in (*self.options, *self.spells, *self.names("maneuver"))
        ]

    def weapons_in(self, words: Words) -> list[str]:
        """`Longbow`, `bow` and `arrow` are all the +1 composite longbow. Those that fit best."""
        said = {stem(_SHORT.get(word.removesuffix("s"), _SHORT.get(word, word))) for word in words}
        said |= {stem(one + other) for one, other in pairwise(words)}
        scores = {}
        for name in self.weapons:
            own = [stem(word) for word in words_of(name) if word not in _QUALITIES and not word.isdigit()]
            ends = {kind for kind in _KINDS for each in words_of(name) if each.endswith(kind) and stem(kind) in said}
            clipped = len(words) == 1 and len(words[0]) > 3 and any(each[:-2].startswith(words[0]) for each in own)
            shared = said.intersection(own)
            scores[name] = 2 * len(shared) * bool(ends or shared.difference(_WEIGHTS)) + bool(ends or clipped)
        return [name for name, score in scores.items() if score and score == max(scores.values())]

    def skill_in(self, words: Words) -> str:
        """`Kn. local`, `K(arcana)`, `perc` and `disable` are skills."""
        skills = self.names("skill")
        if whole := [name for name in skills if find(words, name.split("-")) is not None and len(name) > 3]:
            best = max(whole, key=lambda name: (len(name.split("-")), -(find(words, name.split("-")) or 0)))
            if best not in ("knowledge", "craft", "perform", "profession"):
                return best
        lore = bool(words) and (words[0] == "k" or has(words, r"kn|know\w*|kno"))
        fields = [name for name in skills if name.startswith("knowledge-")]
        for index, word in enumerate(words):
            if lore and index and (fitting := [name for name in fields if len(word) > 2 and f"-{word}" in name]):
                return fitting[0]
            begun = [name for name in skills if len(word) > 2 and re.match(rf"(?:knowledge-)?{word}", name)]
            if not (index or lore) and len(begun) == 1 and (len(word) > 3 or len(words) == 1 or begun[0] == word):
                return begun[0]
            if not index and _SKILLS.get(word) in skills:
                return _SKILLS[word]
        if words[1:] and (lore or words[0] in ("craft", "perform", "profession")) and skills:
            return f"{'knowledge' if lore else words[0]}-{words[1]}"
        return ""
