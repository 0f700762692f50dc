"""The map as SVG, from a viewer's projection. The browser shows this same drawing, and the PNG is made of it."""

import base64
import re
from collections.abc import Sequence
from typing import Any

from tablelaw.engine.state.grid import DIFFICULT, MASKED, WALL
from tablelaw.rules.map.squares import column_name
from tablelaw.text import slug
from tablelaw.views.map.text import marks_for, words_for
from tablelaw.views.templating import templates

SQUARE = 40  # the drawing's units
MAX_KEY = 60  # lines under a drawing
_LETTER = 7.6  # the width of one in the key, with room to spare
_PIPS = {"unhurt": 5, "scratched": 4, "hurt": 3, "badly hurt": 2, "barely standing": 1}
_USUAL_SIDES = ("heroes", "foes")


def _outline(rows: Sequence[str], mark: str) -> str:
    """One path for all the squares of a kind, a run of them at a time."""
    return "".join(
        f"M{run.start() * SQUARE} {y * SQUARE}h{len(run[0]) * SQUARE}v{SQUARE}h{-len(run[0]) * SQUARE}z"
        for y, row in enumerate(rows)
        for run in re.finditer(f"[{mark}]+", row)
    )


def _tokens(view: dict[str, Any]) -> list[dict[str, Any]]:
    marks = marks_for([token["name"] for token in view["tokens"]])
    sides = [*dict.fromkeys([*_USUAL_SIDES, *(token["side"] for token in view["tokens"])])]
    return [
        token
        | {"id": slug(token["name"]), "camp": sides.index(token["side"])}
        | {"mark": marks[token["name"]]}
        | {"pips": _PIPS.get(token["looks"], 0), "about": f"{token['name']}: {words_for(token)}"}
        for token in view["tokens"]
    ]


def draw_map(view: dict[str, Any], picture: str = "", keyed: bool = False) -> str:
    """`picture` is the address of what lies under the grid. A drawing that stands alone wants a key to its tokens."""
    tokens, rows = _tokens(view), view["rows"]
    key = tokens[:MAX_KEY] if keyed else []
    notes = [f"And {len(tokens) - len(key)} more."] * (keyed and len(tokens) > MAX_KEY)
    notes += ["The GM's map, with what the players have not seen."] * (keyed and "masks" in view)
    longest = max(map(len, ["", *notes, *(token["about"] for token in key)]))
    return templates.get_template("map.svg").render(
        unit=SQUARE,
        view=view,
        columns=[*map(column_name, range(view["width"]))],
        picture=picture,
        walls=_outline(rows, WALL),
        difficult=_outline(rows, DIFFICULT),
        unseen=_outline(rows, MASKED),
        masks=_outline(view.get("masks", ()), MASKED),
        tokens=sorted(tokens, key=lambda token: (token["looks"] != "dead", -token["size"])),
        keyed=keyed,
        key=key,
        notes=notes,
        key_width=round(min(longest, 160) * _LETTER) + SQUARE * keyed,
    )


def write_svg(view: dict[str, Any], backdrop: bytes | None) -> str:
    inline = f"data:image/jpeg;base64,{base64.b64encode(backdrop).decode()}" if backdrop else ""
    return draw_map(view, inline, keyed=True)
