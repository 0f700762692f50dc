"""The map in letters, for a terminal or a code block."""

from collections import Counter
from typing import Any

from tablelaw.engine.state.grid import MASKED
from tablelaw.rules.map.squares import column_name

_KEY = {".": "floor", "#": "wall", "~": "difficult", MASKED: "masked"}


def marks_for(names: list[str]) -> dict[str, str]:
    """A short mark for each token: `Ay` for Ayla and `Go3` for Goblin 3, since `G3` is a square."""
    marks: dict[str, str] = {}
    for name in names:
        letters, last = [each for each in name if each.isascii() and each.isalpha()] or ["X"], name.split()[-1]
        first, numbered = letters[0].upper(), last.isascii() and last.isdecimal() and len(last) < 3
        wishes = (
            [first + "".join(letters[1:2]).lower() + last]
            if numbered
            else [first + each.lower() for each in letters[1:]]
        )
        wishes += map(str, range(1, len(names) + 1))  # where two would be alike
        marks[name] = next(each for each in wishes if each not in marks.values())
    return marks


def write_map(view: dict[str, Any]) -> str:
    tokens, rows = view["tokens"], view["rows"]
    marks = marks_for([token["name"] for token in tokens])
    cells = [
        [ground + MASKED * (mask == MASKED != ground) for ground, mask in zip(row, masks, strict=True)]
        for row, masks in zip(rows, view.get("masks") or rows, strict=True)
    ]
    used = Counter(mark for row in cells for cell in row for mark in cell)
    for token in sorted(tokens, key=lambda token: (token["looks"] != "dead", -token["size"])):
        for row in cells[token["y"] : token["y"] + token["size"]]:
            for x in range(token["x"], min(len(row), token["x"] + token["size"])):
                row[x] = "x" if token["looks"] == "dead" else marks[token["name"]]
    wide, margin = max([2, *map(len, marks.values())]) + 1, len(str(view["height"])) + 1
    labelled = [("", [*map(column_name, range(view["width"]))]), *((str(at), row) for at, row in enumerate(cells, 1))]
    lines = [f"{label:>{margin - 1}} {''.join(cell.ljust(wide) for cell in row)}".rstrip() for label, row in labelled]
    lines += ["", "  ".join(f"{mark} {words}" for mark, words in _KEY.items() if mark in used)]
    lines += [_about(token, marks[token["name"]], wide) for token in tokens]
    lines += [f"Off the map: {', '.join(view['off_map'])}"] * bool(view["off_map"])
    return "\n".join(lines)


def words_for(token: dict[str, Any]) -> str:
    words = [token["square"], *[f"{token['height']} feet up"] * bool(token["height"]), token["side"]]
    words += [*["hidden"] * token["hidden"], *dict.fromkeys([token["looks"], *token["conditions"]])]
    return ", ".join(words)


def _about(token: dict[str, Any], mark: str, wide: int) -> str:
    return f"{'x' if token['looks'] == 'dead' else mark:<{wide}}{token['name']}: {words_for(token)}"
