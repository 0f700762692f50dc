"""An ability's prose, with a record of which words have been understood."""

import re

from tablelaw.sheets.powers.words import CONDITION, Entry, singular
from tablelaw.sheets.sheet import Sheet

_STOP = re.compile(r"(?<!\bft)(?<!\bvs)\.(?: |$|(?=[a-z]{2}))")
_OF_NO_ACCOUNT = re.compile(
    r"\b(?:the|this|these|its|save)(?: [a-z']+){0,3} (?:dcs?|saves?|saving throws?)(?: [a-z']+){0,5} "
    r"(?:(?:is|are) [a-z]{3,13}[- ]+based|(?=includes))"
    r"(?:,? ?(?:and includes|includes|with) an? [+-]\d+ racial (?:bonus|modifier|penalty))?"
)
# Left over in a sentence, any of these may change how the ability plays.
_BEARS_ON_A_FIGHT = re.compile(
    rf"\d|\b(?:{CONDITION}|if|unless|except|only|non|not|no|cannot|can't|while|when|whenever|until|after|once|"
    r"each time|every|per|instead|also|addition\w*|immun\w+|bonus|penalty|damag\w+|spells?|"
    r"checks?|saves?|saving|grappl\w+|"
    r"rounds?|turn|action|heal\w*|attacks?|hits?|as|that|who|whose|with|other|than|smaller|larger|helpless|dead|"
    r"humanoids?|evil|good|lawful|chaotic|undead|may|either|whether|under\w*|water|adjacent|half)\b|\bnon\w"
)
_UNTELLING = {"the", "of", "adult", "young", "ancient", "giant", "greater", "elder", "lesser", "creature"}


class Prose:
    def __init__(self, text: str, sheet: Sheet) -> None:
        self.text = text.lower().replace("’", "'")
        self.sheet = sheet
        self._printed = text if len(text) == len(self.text) else self.text
        self._unread = list(self.text)
        self._doubted = False
        stops = [stop.end() for stop in _STOP.finditer(self.text)]
        self.sentences = [(a, b) for a, b in zip([0, *stops], [*stops, len(self.text)], strict=True) if a < b]
        names = re.findall(r"[a-z][a-z'-]+", sheet.name.lower().replace("’", "'"))
        names = [name for name in names if name not in _UNTELLING or name == names[-1]] or ["monster"]
        # How the prose speaks of the creature whose ability this is.
        self.owner = rf"(?:(?:an?|the|this|any|each) )?(?:[a-z'-]+ ){{0,2}}?(?:{'|'.join(map(singular, names))})s?\b"
        for found in _OF_NO_ACCOUNT.finditer(self.text):
            self.mark(*found.span())
        self._of_account = "".join(self._unread)

    def mark(self, start: int, end: int) -> None:
        self._unread[start:end] = " " * (end - start)

    def doubt(self) -> None:
        """Something was read that is not played exactly."""
        self._doubted = True

    def take(self, pattern: str | re.Pattern[str], start: int = 0, end: int | None = None) -> re.Match[str] | None:
        """The first match, which then counts as understood."""
        found = re.compile(pattern).search(self.text, start, len(self.text) if end is None else end)
        if found:
            self.mark(*found.span())
        return found

    def sentence_at(self, position: int) -> tuple[int, int]:
        return next((bounds for bounds in self.sentences if position < bounds[1]), (position, position))

    def sentence(self, position: int) -> str:
        start, end = self.sentence_at(position)
        return self.text[start:end]

    def understood(self, played_from: int) -> bool:
        """Whether only scene-setting is left: harmless words, and none after the rule begins."""
        return not (self._doubted or self.unplayed(played_from))

    def unplayed(self, played_from: int) -> str:
        """The sentences that hold more than was understood, as printed. After a doubt, that may be any of them."""
        unread, played_from = (self._of_account, 0) if self._doubted else ("".join(self._unread), played_from)
        return " ".join(
            self._printed[start:end].strip()
            for start, end in self.sentences
            if _BEARS_ON_A_FIGHT.search(unread[start:end]) or re.search("[a-z]", unread[max(start, played_from) : end])
        )

    def how_played(self, played_from: int) -> Entry:
        if self.understood(played_from):
            return {"played": "full"}
        return {"played": "partly", "unplayed": self.unplayed(played_from)}
