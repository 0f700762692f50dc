"""Two repairs before labels are looked for: words that copying glued together, and a profile's shorthand."""

import re

# Copying from a web page drops the space beside bold or italic words: `Meleelongsword`, `OgreCR 3`.
_GLUED = re.compile(
    r"(?:Melee|Ranged|Special Attacks|Defensive Abilities|Senses|Immune|Weaknesses|Languages|Feats|Skills|SQ|"
    r"(?:Combat|Other) Gear)(?=[a-z]{2}|[A-Z][a-z])|(?:Gear|Aura)(?=[a-z]{3})(?!smen|sman|ghost)|"
    r"(?:Defense|DEFENSE|Offense|OFFENSE|Statistics|STATISTICS|Tactics|TACTICS)(?=AC\b|HP\b|[A-Z][a-z])"
)
_GLUED_BEFORE = re.compile(
    r"(?:CR|XP|AC|Init|Fort|Speed|Melee|Ranged|Base Atk|Feats|Skills|Defense|Offense|Statistics|Dex|Con|Int|Wis|Cha)"
    r"(?![a-z])"
)
_BONUS = r"([+-] ?\d{1,2}|\d{1,2})"
_SAVES = re.compile(
    rf"(?:\bf(?:ort)?/r(?:ef)?/w(?:ill)?|\bsaves?):? ?{_BONUS} ?[/,] ?{_BONUS} ?[/,] ?{_BONUS}"
    rf"|\bf(?:ort)?:? ?{_BONUS}[ ,;/]{{1,3}}r(?:ef)?:? ?{_BONUS}[ ,;/]{{1,3}}w:? ?{_BONUS}",
    re.IGNORECASE,
)
_HP_LAST = re.compile(r"(?m)(?:^|(?<=; ))(\d{1,4}(?:/\d{1,4})?) ?(?:hp|HP)(?= ?(?:[;,(]|$))")


def spelled_out(text: str) -> str:
    text = _GLUED.sub(r"\g<0> ", text)
    text = _GLUED_BEFORE.sub(_parted, text)
    return _HP_LAST.sub(r"hp \1", _SAVES.sub(_saves, text))


def _parted(word: re.Match[str]) -> str:
    before = word.string[word.start() - 1 : word.start()]
    return f" {word[0]}" if before.islower() or before.isdigit() else word[0]


def _saves(found: re.Match[str]) -> str:
    return "Fort {}, Ref {}, Will {}".format(*filter(None, found.groups()))
