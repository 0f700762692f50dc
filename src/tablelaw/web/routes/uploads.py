"""Files that the GM chooses, and a pasted sheet in place of a creature's own."""

from io import BytesIO
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from tablelaw.commands.session import Session
from tablelaw.commands.setup.add import Revised
from tablelaw.errors import Refusal
from tablelaw.rules.core.steps import RANKS
from tablelaw.sheets.portfolio import blocks_in
from tablelaw.sheets.reading import ZIP
from tablelaw.text import decode, slug
from tablelaw.web.door.routing import Aside, Routes, Visit
from tablelaw.web.drawing.rendering import render
from tablelaw.web.pasting import Paste
from tablelaw.web.running import run_once

routes = Routes()


class Upload(Struct, forbid_unknown_fields=True):
    file: bytes


class Replacement(Paste):
    another: str = ""  # the name on the sheet, where the GM has seen that it is not the creature's

    def paste(self) -> Paste:
        return Paste(**{key: value for key, value in asdict(self).items() if key != "another"})


@routes.add("POST", "/files/text", "gm", cost=2)
def text(visit: Visit) -> Aside:
    data = visit.json(Upload).file
    return Aside(lambda: {"text": blocks_in(BytesIO(data)) if data.startswith(ZIP) else decode(data)})


@routes.add("GET", "/dialogs/new-sheet", "gm")
def new_sheet(visit: Visit) -> str:
    now = visit.now
    return render("dialogs/new-sheet", who=now.find(visit.query("name"), None), ranks=now.state.rules[RANKS])


def _stranger(name: str, given: Paste) -> str:
    """The name on the sheet, unless one of the two names holds the other, as `Goblin 2` and `Goblin` do."""
    written = given.readings()[0].sheet.name
    own, other = (set(slug(each).split("-")) for each in (name, written))
    return "" if own <= other or other <= own else written


@routes.add("POST", "/dialogs/revision", "gm", cost=2)
def revision(visit: Visit) -> str:
    given = visit.json(Replacement).paste()
    name = visit.now.find(given.update, None).name
    if not given.text.strip():
        return ""
    revised = given.request(preview=True).run(Session(visit.hub.campaign))
    assert isinstance(revised, Revised)
    found = {"revision": revised.revision, "warnings": given.readings()[0].warnings}
    return render("dialogs/revision", name=name, stranger=_stranger(name, given), **found)


@routes.add("POST", "/editor/replace", "gm", cost=2)
def replace(visit: Visit) -> dict[str, Any]:
    given = visit.json(Replacement)
    name = visit.now.find(given.update, None).name
    if (stranger := _stranger(name, given)) not in ("", given.another):
        raise Refusal(f"This is the sheet of {stranger}, not of {name}. If you mean that, tick the box above.")
    return run_once(visit, given.paste().request(), given.version)
