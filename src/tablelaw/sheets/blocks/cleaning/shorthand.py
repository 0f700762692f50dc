"""Repairs before labels are looked for: words that copying glued together, and a profile's shorthand."""

import re

# Copying from a web page drops the space beside bold or italic words: `Meleelongsword`, `OgreCR 3`.
_BEFORE_WORDS = "Melee|Ranged|Special Attacks|Defensive Abilities|Senses|Immune|Weaknesses|Languages|Feats|Skills|SQ"
_HEADINGS = "Defense|DEFENSE|Offense|OFFENSE|Statistics|STATISTICS|Tactics|TACTICS"
_FOLLOWED_BY = {
    f"{_BEFORE_WORDS}|Combat Gear|Other Gear": "(?=[a-z]{2}|[A-Z][a-z])",
    "Gear|Aura": "(?=[a-z]{3})(?!smen|sman|ghost)",
    _HEADINGS: r"(?=AC\b|HP\b|[A-Z][a-z])",
}
_AFTER_WORDS = (
    "CR|XP|AC|Init|Fort|Speed|Melee|Ranged|Base Atk|Feats|Skills|Defense|Offense|Statistics|Dex|Con|Int|Wis|Cha"
)
# Every branch of these patterns starts with a plain letter, which lets a search skip most of the text.
_GLUED = re.compile("|".join(word + after for words, after in _FOLLOWED_BY.items() for word in words.split("|")))
_GLUED_BEFORE = re.compile("|".join(rf"{word}(?<=[a-z\d]{word})(?![a-z])" for word in _AFTER_WORDS.split("|")))
_BONUS = r"((?:[+-] ?)?\d{1,2}(?:[+-]\d{1,2}){0,5})"
_SAVES = re.compile(
    rf"[FfSs](?<!\w.)(?i:(?:(?:ort)?/r(?:ef)?/w(?:ill)?|aves?):? ?{_BONUS} ?[/,] ?{_BONUS} ?[/,] ?{_BONUS}"
    rf"|(?:ort)?:? ?{_BONUS}[ ,;/]{{1,3}}r(?:ef)?:? ?{_BONUS}[ ,;/]{{1,3}}w:? ?{_BONUS})"
)
_HP_LAST = re.compile(r"([0-9](?:(?<![^\n].)|(?<=; .))\d{0,3}(?:/\d{1,4})?) ?(?:hp|HP)(?= ?(?:[;,(\n]|$))")
_CURRENT_HP = re.compile(r"\(currently -?\d{1,6}[^()\n]{0,40}\) ?")  # Hero Lab's note on a wounded character


def spelled_out(text: str) -> str:
    text = _GLUED_BEFORE.sub(r" \g<0>", _GLUED.sub(r"\g<0> ", text))
    text = _CURRENT_HP.sub("", text)
    return _HP_LAST.sub(r"hp \1", _SAVES.sub(_saves, text))


def _saves(found: re.Match[str]) -> str:
    bonuses = (bonus if bonus[0] in "+-" else f"+{bonus}" for bonus in found.groups() if bonus)
    return "Fort {}, Ref {}, Will {}".format(*bonuses)
