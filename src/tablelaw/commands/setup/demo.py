from pathlib import Path
from typing import Annotated

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.demo_file import make_room, mark_as_demo
from tablelaw.campaign.hosting.settings import DEFAULT_PORT
from tablelaw.commands.fields import Within
from tablelaw.commands.request import Request
from tablelaw.commands.results import Demonstrated
from tablelaw.commands.session import Session
from tablelaw.commands.setup._tour import Tour
from tablelaw.engine.commands import Word
from tablelaw.rules.catalog import RULESETS, preset


class Demo(Request[Demonstrated], frozen=True):
    """Play a sample fight in demo.tablelaw, and leave the next one there for you."""

    key = "demo"
    group = "Set up"
    example = "demo shadowfinder"
    local = True

    system: Annotated[str, Word(positional=True)] = ""
    rules: Annotated[str, Word(f"The same as SYSTEM: one of {', '.join(RULESETS)}.")] = "cinematic"
    serve: Annotated[bool, Word("Open the sample in the web table.")] = False
    port: Annotated[int, Word("For --serve."), Within(0, 65535)] = DEFAULT_PORT

    def run(self, session: Session) -> Demonstrated:
        config, path = preset(self.system or self.rules), Path(session.path or "demo.tablelaw")
        aside = make_room(path)
        with Campaign.create(path, config) as campaign:
            mark_as_demo(campaign)  # even if it is cut short, it is the demo
            tour = Tour(campaign)
            tour.play()
            mark_as_demo(campaign)
            hero, foe = (tour.standing(side)[0].id for side in ("heroes", "foes"))
        return Demonstrated(path, config.base, aside, tour.scenes, hero, foe, self.port if self.serve else None)
