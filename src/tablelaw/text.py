"""Users' text: decoding it, making it safe to print, and finding things by name."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from tablelaw.errors import Refusal

MAX_FILE_BYTES = 4_000_000

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UNMARKED = ["utf_16_le", "utf_16_be"]  # any bytes pass for these as Chinese, so they need a zero byte
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-"))


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    from charset_normalizer import from_bytes  # only a command that reads a file pays for it

    encodings = _ENCODINGS + _UNMARKED if 0 in data else _ENCODINGS
    matches = from_bytes(data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
    best = min(matches, key=lambda match: match.encoding == "cp1252", default=None)  # else a short `×` reads as `Ã—`
    if best is None:
        raise Refusal("This is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(best).replace("\r\n", "\n").replace("\r", "\n")


def read_file(path: str | Path) -> str:
    return decode(read_bytes(path, MAX_FILE_BYTES))


def read_bytes(path: str | Path, most: int) -> bytes:
    """A user's file, or standard input for `-`."""
    try:
        with open(0, "rb", closefd=False) if str(path) == "-" else open(path, "rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > most:
        raise Refusal(f"{path} is over the limit of {most:,} bytes.")
    return data


def printable(text: str) -> str:
    """The text without characters that steer a terminal. Tabs and line ends stay."""
    return _CONTROLS.sub("", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """What a name is compared by: `Goblin 3`, `goblin-3` and `GOBLIN_3` are one."""
    letters = unicodedata.normalize("NFKC", name).casefold().replace("'", "").replace("’", "")
    return re.sub(r"[\W_]+", "-", letters).strip("-") or letters.strip()


def pick(typed: str, names: Iterable[str], what: str, *, any_word: bool = False) -> str:
    """The one name that `typed` spells or begins, in any letter case. Failing that, `any_word` of it may begin so."""
    known = {slug(name): name for name in names}
    wanted = slug(typed)
    if wanted in known:
        return known[wanted]
    found = [name for key, name in known.items() if wanted and key.startswith(wanted)]
    if any_word and wanted and not found:
        found = [name for key, name in known.items() if f"-{wanted}" in key]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"'{typed}' could be {listed(found[:12], 'or')}.")
    raise Refusal(f"There is no {what} '{typed}'.{suggestion(typed, known.values())}")


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence to follow a refusal: the near miss, or else the choices if they are few."""
    import difflib  # only a refusal pays for it

    known = {slug(name): name for name in names}
    if near := difflib.get_close_matches(slug(typed)[:100], known, n=1):
        return f" Did you mean '{known[near[0]]}'?"
    return f" Choose from {listed(known.values(), 'or')}." if 0 < len(known) <= 12 else ""


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
