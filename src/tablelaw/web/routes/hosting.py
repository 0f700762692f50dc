"""The GM as host: links, the table's settings, and simulations."""

from typing import Any

import msgspec

from tablelaw.campaign.hosting import links
from tablelaw.campaign.hosting.settings import Settings, change_settings
from tablelaw.commands.share.invite import Invite
from tablelaw.web.door.routing import Routes, Visit
from tablelaw.web.giving import Versioned
from tablelaw.web.live.discord import start_afresh
from tablelaw.web.live.simulation import Trial
from tablelaw.web.routes.api import Json
from tablelaw.web.running import run_once

routes = Routes()


class Seat(Versioned):
    player: str = ""


@routes.add("POST", "/api/invite", "gm")
def invite(visit: Visit) -> Json:
    return run_once(visit, Invite(visit.json(Seat).player), None)


@routes.add("POST", "/api/revoke", "gm")
def revoke(visit: Visit) -> Json:
    campaign = visit.hub.campaign
    viewer = links.player_named(campaign, visit.json(Seat).player)
    return {"player": viewer, "revoked": links.revoke(campaign, viewer, but=visit.link)}


def _shown(settings: Settings) -> Json:
    """The webhook is a secret that nobody needs to read back."""
    return msgspec.structs.asdict(settings) | {"webhook": bool(settings.webhook)}


@routes.add("GET", "/api/settings", "gm")
def settings(visit: Visit) -> Json:
    return _shown(visit.now.settings)


@routes.add("POST", "/api/settings", "gm")
def set_settings(visit: Visit) -> Json:
    now, changes = visit.now, visit.json(dict[str, Any])
    changes.pop("version", None)
    with now.store.transaction(write=True):
        changed = change_settings(now.store, changes)
        if changes.get("webhook"):
            start_afresh(now)
    return _shown(changed)


@routes.add("GET", "/api/simulation", "gm")
def simulation(visit: Visit) -> Json:
    run = visit.hub.simulator.run
    return {key: getattr(run, key) for key in ("running", "done", "planned", "result", "error")}


@routes.add("POST", "/api/simulation", "gm", cost=10)
def simulate(visit: Visit) -> Json:
    visit.hub.simulator.start(visit.hub.campaign, visit.json(Trial))
    return simulation(visit)


@routes.add("POST", "/api/simulation/stop", "gm")
def stop_simulating(visit: Visit) -> Json:
    visit.hub.simulator.stop()
    return simulation(visit)
