"""The GM's round: the players' posts, and the foes' turn."""

from typing import Any

from msgspec.structs import replace

from tablelaw.campaign.campaign import Campaign
from tablelaw.commands.files import Source
from tablelaw.commands.play.paste import Matched, Paste
from tablelaw.commands.play.turn import merged, play_turn, proposal, require_few, require_gms_turn, run_by_gm
from tablelaw.commands.playing import Play
from tablelaw.commands.session import Session
from tablelaw.errors import Refusal
from tablelaw.rules.core.time.turns import Done
from tablelaw.web import giving
from tablelaw.web.door.routing import Aside, Routes, Visit
from tablelaw.web.drawing.rendering import render
from tablelaw.web.drawing.table import deeds
from tablelaw.web.drawing.table.deeds import Deed
from tablelaw.web.giving import Texts, Versioned
from tablelaw.web.live.snapshot import Snapshot
from tablelaw.web.pasting import Short
from tablelaw.web.running import run_once

routes = Routes()


class Thread(Versioned):
    text: str = ""
    poster: Short = ""
    target: Short = ""
    corrections: Texts = ()
    done: bool = False
    force: bool = False

    def request(self) -> Paste:
        if self.target and not self.poster:
            raise Refusal("A target goes with one poster. Choose who posted it, or leave the target to the post.")
        words = tuple(filter(None, (self.poster, self.target)))
        return Paste(Source(text=self.text), words, self.corrections, self.done, force=self.force)


class Plan(Versioned):
    deeds: list[Deed] = []
    force: bool = False


@routes.add("GET", "/dialogs/thread", "gm")
def thread(visit: Visit) -> str:
    world = visit.now.state.world
    posters = [who for who in world.creatures.values() if who.player]
    targets = [who for who in world.creatures.values() if not (who.player or who.has("dead"))]
    return render("gm/thread", posters=posters, targets=targets, fighting=bool(world.fight))


@routes.add("POST", "/dialogs/thread", "gm", cost=2)
def thread_as_read(visit: Visit) -> Aside | str:
    given, path = visit.json(Thread), visit.hub.campaign.store.path
    if not given.text.strip():
        return ""
    request = replace(given.request(), explain=True)

    def read() -> str:
        with Campaign.open(path) as campaign:
            state, matched = campaign.state(), request.run(Session(campaign))
        assert isinstance(matched, Matched)
        pasting, creatures = matched.pasting, state.world.creatures.values()
        return render(
            "gm/thread_read",
            actions=[
                [deeds.command_in_words(state, each) for each in (*step.act.before, step.act.command)]
                for step in pasting.steps
            ],
            lines=pasting.thread.lines.values(),
            openings={post.line.at for post in pasting.thread.posts},
            labels={roll.line.at: roll.label for post in pasting.thread.posts for roll in post.rolls},
            corrected={each.partition("=")[0]: each.partition("=")[2] for each in given.corrections},
            posters=[who.name for who in creatures if who.pc],
            targets=[who.name for who in creatures if not (who.player or who.has("dead"))],
            notes=[*pasting.remarks, *matched.notes],
            doubt=matched.doubt,
        )

    return Aside(read)


@routes.add("POST", "/api/thread", "gm", cost=2)
def play_thread(visit: Visit) -> dict[str, Any]:
    given = visit.json(Thread)
    played = run_once(visit, replace(given.request(), yes=True), given.version)
    return played | {"notes": [note for note in played.get("notes", ()) if not note.startswith("Entry ")]}


def _row(now: Snapshot, deed: Deed, opened: bool = False) -> str:
    state, kind = now.state, giving.command_named(now, None, deed.command)
    who = now.find(str(deed.fields.get("name", "")), None)
    knobs = list(deeds.knobs(state, kind, who, deed.fields))
    words = deeds.in_words(state, kind, {"name": who.id} | {each.field.name: each.chosen for each in knobs})
    kinds = deeds.kinds_for(state, who, kind.key)
    return render("gm/deed", who=who, command=kind.key, kinds=kinds, knobs=knobs, words=words, opened=opened)


@routes.add("GET", "/dialogs/foes", "gm", cost=5)
def foes(visit: Visit) -> Aside:
    now, state = visit.now, visit.hub.campaign.state()
    require_gms_turn(state.world)
    actors = [who for who in run_by_gm(state.world) if not who.has("down")]

    def propose() -> str:
        commands, idle = proposal(state)
        rows = [_row(now, deeds.deed_of(each)) for each in commands]
        moment = "-".join([str(state.world.clock), *(who.id for who in actors)])
        return render("gm/foes", rows=rows, idle=idle, actors=actors, moment=moment)

    return Aside(propose)


@routes.add("POST", "/dialogs/deed", "gm")
def deed(visit: Visit) -> str:
    return _row(visit.now, visit.json(Deed), opened=True)


@routes.add("POST", "/api/turn", "gm", cost=2)
def play_foes(visit: Visit) -> dict[str, Any]:
    now, plan = visit.now, visit.json(Plan)
    require_gms_turn(now.state.world)
    require_few(plan.deeds)
    commands = [giving.build(giving.command_named(now, None, each.command), each.fields, None) for each in plan.deeds]
    nothing = Done(",".join(who.id for who in run_by_gm(now.state.world)))
    actions = [
        (f"“{deeds.command_in_words(now.state, each)}”", Play(each, force=plan.force))
        for each in merged(commands or [nothing])
    ]
    return giving.once(now, None, plan.version, lambda: play_turn(Session(now.campaign), actions))
