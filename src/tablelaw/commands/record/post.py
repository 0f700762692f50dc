from typing import Annotated, Any

from tablelaw.commands.fields import Typed
from tablelaw.commands.request import Request
from tablelaw.commands.results import Messages
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.text import pick
from tablelaw.views.posts import post as posts
from tablelaw.views.posts.markup import FORMATS


class Drafted(Messages):
    post: posts.Post
    counts: bool  # as posted, once the GM has it
    sets_format: bool  # for later posts

    def data(self) -> dict[str, Any]:
        return {"post": self.post.number} | super().data()

    def text(self) -> str:
        return super().text() or "There is nothing to post yet."

    def delivered(self, session: Session) -> None:
        if self.counts:
            posts.mark_posted(session.campaign.store, self.post)
            if self.sets_format:
                session.campaign.prefer("format", self.format)


class Post(Request[Drafted], frozen=True):
    """Write the forum post: what the players saw since the last one, how things stand, and who is up."""

    key = "post"
    group = "Record"
    example = "post --format paizo"

    format: Annotated[str, Word(f"{', '.join(FORMATS)}; otherwise the one last used."), Typed("FORMAT")] = ""
    again: Annotated[int | None, Word("Give the last post again, or post N."), Typed(bare=0)] = None
    peek: Annotated[bool, Word("Only look: the next post will cover all this too.")] = False
    full: Annotated[bool, Word("Tell every roll and all the bookkeeping in its place.")] = False
    signed: Annotated[bool, Word("Add the commitment to the dice and the log's mark, for `verify`.")] = False

    def changes(self) -> bool:
        return self.again is None and not self.peek

    def run(self, session: Session) -> Drafted:
        usual = session.campaign.preference("format")
        name = pick(self.format or usual or "text", FORMATS, "format")
        post = posts.write_post(session.campaign, name, self.again, peek=True, signed=self.signed, full=self.full)
        return Drafted(name, post.parts, post, self.changes(), bool(self.format) and name != usual)
