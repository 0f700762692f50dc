"""What the GM makes ready between fights: encounters, and the bestiary."""

from collections import Counter
from io import BytesIO
from typing import Annotated, Any

from msgspec import Meta, Struct

from tablelaw.commands.files import Source
from tablelaw.commands.setup.bestiary import Bestiary
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.encounters import Prepare, encounter_named, in_words, rehearsed
from tablelaw.rules.core.creatures.roster import Add
from tablelaw.rules.core.steps import RANKS
from tablelaw.sheets import bestiary
from tablelaw.sheets.reading import ZIP
from tablelaw.text import decode, slug
from tablelaw.views.readings import reading_text
from tablelaw.web import giving, running
from tablelaw.web.door.routing import Aside, Routes, Visit
from tablelaw.web.drawing.rendering import render
from tablelaw.web.giving import Versioned
from tablelaw.web.pasting import Short

MAX_UPLOADS = 100  # files in one request
MAX_LISTED = 60
routes = Routes()


class Upload(Source, frozen=True):
    content: bytes = b""

    def read(self) -> str:
        if self.content.startswith(ZIP):
            from tablelaw.sheets.portfolio import blocks_in

            return blocks_in(BytesIO(self.content))
        return decode(self.content) if self.text is None else self.text


class Uploads(Struct, forbid_unknown_fields=True):
    files: Annotated[tuple[Upload, ...], Meta(min_length=1, max_length=MAX_UPLOADS)]


class OneMore(Versioned):
    encounter: Short = ""
    group: int = 0


@routes.add("POST", "/api/bestiary", "gm", cost=2)
def upload(visit: Visit) -> dict[str, Any] | Aside:
    return running.run(visit, Bestiary(keep=visit.json(Uploads).files))


@routes.add("GET", "/dialogs/bestiary", "gm")
def search(visit: Visit) -> Aside:
    campaign, words = visit.hub.campaign, visit.query("words")
    folders, own = campaign.bestiaries(), campaign.own_bestiary

    def draw() -> str:
        whole, found = bestiary.search(folders), bestiary.search(folders, [words]).entries
        named = bestiary.by_name(bestiary.read(bestiary.files_in(folders)).entries)
        held = Counter(entry.file for entry in whole.entries)
        return render(
            "gm/bestiary",
            total=len(whole.entries),
            found=len(found),
            rows=[(each, named.get(slug(each.reading.sheet.name)) == each) for each in found[:MAX_LISTED]],
            kept=sorted((file.name, held[file]) for file in {*held, *whole.unread} if file.parent == own),
            unread=whole.unread,
        )

    return Aside(draw, lengthy=True)


@routes.add("GET", "/dialogs/enlist", "gm")
def enlist(visit: Visit) -> Aside:
    """Creatures for an encounter, pasted or from the bestiary; or one from the bestiary for the table."""
    state, name, folders = visit.now.state, visit.query("creature"), visit.hub.campaign.bestiaries()

    def draw() -> str:
        readings = [bestiary.find(folders, name)] if name else []
        return render(
            "gm/enlist",
            readings=[(each, reading_text(each, 10_000).splitlines()) for each in readings],
            creature=readings[0].sheet.name if readings else "",
            to_table=bool(visit.query("table")),
            encounter=visit.query("encounter"),
            encounters=[each.name for each in state.world.encounters.values()],
            ranks=state.rules[RANKS],
        )

    return Aside(draw)


@routes.add("POST", "/api/encounters/more", "gm")
def one_more(visit: Visit) -> dict[str, Any]:
    now, given = visit.now, visit.json(OneMore)
    encounter = encounter_named(now.state.world, given.encounter)
    if not 0 <= given.group < len(encounter.groups):
        raise Refusal(f"{encounter.name} has no such creature.")
    group = encounter.groups[given.group]
    more = Prepare(encounter.name, Add((group.sheet,), 1, group.hidden, group.owner, waiting=group.waiting))
    return giving.once(now, None, given.version, lambda: now.campaign.submit(more))


@routes.add("GET", "/dialogs/begin", "gm")
def begin(visit: Visit) -> str:
    state = visit.now.state
    encounter = encounter_named(state.world, visit.query("encounter"))
    everyone = [*state.world.creatures.values(), *(group[0] for group in rehearsed(state.rules, encounter))]
    return render(
        "gm/begin",
        name=encounter.name,
        coming=in_words(encounter.groups),
        fighting=bool(state.world.fight),
        sides=list(dict.fromkeys(who.side for who in everyone)),
        bystanders=[who for who in state.world.creatures.values() if not (who.pc or who.waiting or who.has("dead"))],
    )
