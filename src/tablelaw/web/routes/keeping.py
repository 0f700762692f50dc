"""The campaign as a whole: starting one, changing its rules file, and taking a copy away."""

from starlette.responses import Response

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.copies.restore import restore
from tablelaw.commands.files import Source, on_disk
from tablelaw.commands.setup.new import start_campaign
from tablelaw.commands.setup.rules import Load
from tablelaw.errors import Refusal
from tablelaw.text import pick
from tablelaw.views.documents.chronicle import exported
from tablelaw.web.door.routing import Aside, Routes, Visit
from tablelaw.web.giving import Given, Versioned
from tablelaw.web.routes.api import Json
from tablelaw.web.running import run_once

_SUFFIXES = {"jsonl": "jsonl", "markdown": "md", "html": "html"}
routes = Routes()


class Founding(Versioned):
    rules: str | None = None
    rules_file: str | None = None  # its text, in place of a ruleset's name
    export: str | None = None  # its text, to play on from
    campaign: bytes | None = None  # the same, of a campaign's own file or an automatic backup
    by_post: bool = False


class NewRules(Given):
    rules_file: str = ""


@routes.add("POST", "/api/campaign", "gm")
def found(visit: Visit) -> Json:
    given, hub = visit.json(Founding), visit.hub
    if hub.ready():
        raise Refusal("The campaign has been started already.")
    if given.campaign or (given.export or "").strip():
        with on_disk(given.campaign or Source(text=given.export).read().encode()) as sent:
            restore(sent, hub.path)
    elif (given.rules_file or "").strip():
        start_campaign(hub.path, Source(text=given.rules_file), given.by_post)
    elif given.rules is None and (given.rules_file, given.export, given.campaign) != (None, None, None):
        raise Refusal("There is nothing to start from: no file was given, or it is empty.")
    else:
        start_campaign(hub.path, Source("cinematic" if given.rules is None else given.rules), given.by_post)
    hub.ready()
    return {"rules": hub.campaign.rules().config.base}


@routes.add("POST", "/api/rules", "gm", cost=5)
def load_rules(visit: Visit) -> Json:
    given = visit.json(NewRules)
    if not given.rules_file.strip():
        raise Refusal("Give the text of a rules file.")
    return run_once(visit, Load(Source(text=given.rules_file), given.force), given.version)


@routes.add("GET", "/api/export", "gm", cost=10)
def export(visit: Visit) -> Aside:
    name, path = pick(visit.query("format") or "jsonl", _SUFFIXES, "format"), visit.hub.campaign.store.path
    secrets = bool(visit.number("secrets", int(name == "jsonl"), 1))
    stem = path.stem if path.stem.isascii() and path.stem.replace("-", "").isalnum() else "campaign"
    file = f"{stem}-{'gm' if secrets else 'players'}.{_SUFFIXES[name]}"

    def write() -> Response:
        with Campaign.open(path) as campaign, campaign.store.transaction():
            body = b"".join(piece.encode() for piece in exported(campaign, name, secrets))
        headers = {"content-disposition": f'attachment; filename="{file}"'}
        return Response(body, headers=headers, media_type="application/octet-stream")

    return Aside(write)
