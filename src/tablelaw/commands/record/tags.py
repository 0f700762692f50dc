from typing import Annotated, Any

from tablelaw.commands.fields import AsPlayer, Typed, candidates
from tablelaw.commands.request import Query
from tablelaw.commands.results import Messages
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Who, Word
from tablelaw.errors import Refusal
from tablelaw.text import pick
from tablelaw.views.posts.markup import FORMATS
from tablelaw.views.posts.tags import Routine, routines, tagline, write_tags
from tablelaw.views.projection import is_open


class Tagged(Messages):
    status: str
    attacks: list[Routine]

    def data(self) -> dict[str, Any]:
        attacks = [{"title": title, "rolls": [tag._asdict() for tag in tags]} for title, tags in self.attacks]
        return super().data() | {"tagline": self.status, "attacks": attacks}


class Tags(Query[Tagged], frozen=True):
    """Write a character's status line, and its attacks as dice tags to copy into a post, with today's buffs in them."""

    key = "tags"
    group = "Record"
    example = 'tags ayla --using "power attack" --format paizo'

    name: Who
    target: Annotated[str, Word("Whom they are aimed at, as for a smite.", names="creature", positional=True)] = ""
    using: Annotated[tuple[str, ...], Word("Feats and options to attack with.", names="attack option")] = ()
    against: Annotated[str, Word("The type or subtype of the target, as for a favored enemy."), Typed("TYPE")] = ""
    flanking: Annotated[bool, Word("The attacker flanks the target.")] = False
    format: Annotated[str, Word(f"{', '.join(FORMATS)}; otherwise that of the posts."), Typed("FORMAT")] = ""
    viewer: AsPlayer = None

    def run(self, session: Session) -> Tagged:
        state, gm = session.campaign.state(), self.viewer is None
        name = pick(self.format or session.campaign.preference("format") or "text", FORMATS, "format")
        who = state.world.find(self.name, hidden_too=gm)
        if not is_open(who, self.viewer):
            raise Refusal(f"{who.name}'s sheet is the GM's.")
        target = state.world.find(self.target, hidden_too=gm) if self.target else None
        if target is who:
            raise Refusal(f"{who.name} is the attacker.")
        options = {key: value for key in ("using", "flanking") if (value := getattr(self, key))}
        status, attacks = (
            tagline(state, who),
            routines(state, who, candidates(state, "weapon", who, ()), target, self.against.strip().lower(), options),
        )
        return Tagged(name, write_tags(who.name, status, attacks, FORMATS[name]), status, attacks)
