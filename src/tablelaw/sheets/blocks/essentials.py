"""What text must have to be a stat block of Pathfinder 1e or Starfinder 1e."""

import re

from tablelaw.errors import Refusal
from tablelaw.sheets.blocks.block import Block
from tablelaw.text import listed

_SAVES = {"fort": "Fort save", "ref": "Ref save", "will": "Will save"}
_OTHER_GAMES = {
    "D&D 5e": r"\bchallenge \d|\bpassive perception\b|\bmelee (?:weapon )?attack(?: roll)?: \+",
    "Pathfinder 2e or Starfinder 2e": r"\bcreature -?\d|\[(?:one|two|three)-actions?\]|[◆]|, damage \d+d\d",
}
_FIRST_EDITION = re.compile(r"touch|flat|\bff\b|\bt ?:? ?\d|\d/\d+/\d|\(\s*\+")


def require_essentials(block: Block, starfinder: bool) -> None:
    """Refuse text that lacks what a fight needs, and warn of lesser gaps."""
    needed = ({"eac": "EAC", "kac": "KAC"} if starfinder else {"ac": "AC"}) | {"hp": "hit points"} | _SAVES
    missing = [words for kind, words in needed.items() if kind not in block]
    if not starfinder and not _is_first_edition(block):
        missing += ["touch AC", "flat-footed AC", "base attack bonus"] if "ac" in block else []
    elif len(missing) == 1 and _can_do_without(block, missing[0], starfinder):
        block.warn("fort", f"the block gives no {missing.pop()}. Check the figure that the rules work out.")
    if missing:
        game = _other_game(block)
        raise Refusal(
            f"This is no Pathfinder 1e or Starfinder 1e stat block: it has no {listed(missing, 'or')}."
            + (f" It looks like {game}." if game else "")
        )
    if "init" not in block:
        block.warn(0, "no initiative is given, so it is worked out.")
    if not starfinder and "bab" not in block:
        block.warn(0, "no base attack bonus is given, so it is worked out.")


def _is_first_edition(block: Block) -> bool:
    """Other games have AC, hit points and three saves too."""
    if "bab" in block or "cmd" in block or _FIRST_EDITION.search(block.flat("ac").lower()[:40]):
        return "fort" in block or not _other_game(block)
    return "init" in block and block.flat("fort").startswith(("+", "-")) and not _other_game(block)


def _can_do_without(block: Block, words: str, starfinder: bool) -> bool:
    """Published blocks do drop a save now and then, and Starfinder's have dropped their hit points."""
    return "init" in block and "str" in block and (words in _SAVES.values() or (starfinder and words == "hit points"))


def _other_game(block: Block) -> str | None:
    text = " ".join(block.text[:20_000].lower().split())
    return next((game for game, marks in _OTHER_GAMES.items() if re.search(marks, text)), None)
