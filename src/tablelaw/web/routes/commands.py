"""Every command by its words: those of play for whoever may give them, and the rest for the GM."""

from typing import Any

from tablelaw.commands.fields import Field, about
from tablelaw.commands.reading.values import TYPES
from tablelaw.web import giving, running
from tablelaw.web.door.refusals import Forbidden
from tablelaw.web.door.routing import Aside, Routes, Visit
from tablelaw.web.giving import Given

routes = Routes()


@routes.add("GET", "/api/commands", "player")
def commands(visit: Visit) -> dict[str, Any]:
    now, viewer = visit.now, visit.viewer
    described = [
        _described(words, about(command), giving.fields_for(now, command, viewer), plays=True)
        for words, command in giving.commands_for(now, viewer).items()
    ]
    for words, form in running.requests_of(now).items() if viewer is None else ():
        described.append(_described(words, form.about, [each for each in form.fields if not each.local], plays=False))
    return {"commands": sorted(described, key=lambda each: each["command"])}


def _described(words: str, summary: str, fields: list[Field], plays: bool) -> dict[str, Any]:
    listed = [
        {"name": each.name, "type": TYPES[each.type], "many": each.many, "required": each.required}
        | {"help": each.word.help}
        for each in fields
    ]
    return {"command": words, "about": summary, "plays": plays, "fields": listed}


@routes.add("POST", "/api/commands/{words:path}", "player")
def command(visit: Visit) -> dict[str, Any] | Aside:
    now, viewer, path = visit.now, visit.viewer, visit.request.path_params["words"]
    words = path.lower().replace("/", " ")
    if words not in giving.commands_for(now, None) and (form := running.requests_of(now).get(words)):
        if viewer is not None:
            raise Forbidden(f"Only the GM can give the command `{words}`.")
        given = visit.json(Given)
        return running.run(visit, running.request_from(form, given), given.version)
    kind, given = giving.command_named(now, viewer, path), visit.json(Given)
    return giving.give(now, viewer, giving.build(kind, given.fields, viewer), given)
