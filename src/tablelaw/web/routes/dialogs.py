"""What opens over a page: a creature's sheet and orders, the paste box and the post."""

from tablelaw.campaign.hosting.links import players
from tablelaw.rules.core.steps import RANKS
from tablelaw.views.posts.markup import FORMATS
from tablelaw.views.posts.post import posts_made
from tablelaw.views.readings import reading_text
from tablelaw.web.door.routing import Aside, Routes, Visit
from tablelaw.web.drawing.rendering import render
from tablelaw.web.live.snapshot import version_of
from tablelaw.web.pasting import Paste
from tablelaw.web.routes.acting import own_creature
from tablelaw.web.routes.api import post_for

routes = Routes()


@routes.add("GET", "/dialogs/orders", "player")
def orders(visit: Visit) -> str:
    who = own_creature(visit)
    known = visit.now.state.rules.decisions_of(who).values()
    decisions = [each for each in known if each.faced_by is None or each.faced_by(who.stats)]
    theirs = [each for each in decisions if visit.viewer is None or not each.rulings]
    rows = [(each, who.orders.get(each.name) or each.usual(who.pc)) for each in theirs]
    return render("dialogs/orders", name=who.name, rows=rows, gm=visit.viewer is None)


@routes.add("GET", "/dialogs/paste", "gm")
def paste(visit: Visit) -> str:
    now = visit.now
    return render(
        "dialogs/paste",
        party=bool(visit.query("party")),
        ranks=now.state.rules[RANKS],
        fighting=bool(now.state.world.fight),
        players=players(now.state, now.links),
        creatures=[who.name for who in now.commanded_by(None)],
    )


@routes.add("POST", "/dialogs/reading", "gm", cost=2)
def reading(visit: Visit) -> Aside:
    given = visit.json(Paste)

    def read() -> str:
        readings = given.readings() if given.text.strip() else []
        return render(
            "dialogs/reading", readings=[(each, reading_text(each, 10_000).splitlines()) for each in readings]
        )

    return Aside(read)


@routes.add("GET", "/dialogs/post", "player", cost=5)
def post(visit: Visit) -> str:
    gm = visit.viewer is None
    usual = (gm and visit.hub.campaign.preference("format")) or "paizo"
    with visit.now.store.transaction():
        version, post = version_of(visit.now.store, visit.viewer), post_for(visit, visit.query("format") or usual)
        old = gm and post["post"] == posts_made(visit.now.store)
    return render("dialogs/post", post=post, version=version, formats=FORMATS, gm=gm, old=old)
