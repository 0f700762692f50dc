"""The forum post: what has happened since the last one, how things stand, and who is up; in the players' view."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from tablelaw.campaign.amend.story import story_since
from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.chapters import pledge
from tablelaw.campaign.play.retelling import as_one
from tablelaw.campaign.records import Event
from tablelaw.campaign.storage.store import Store
from tablelaw.errors import Refusal
from tablelaw.text import pick
from tablelaw.views.posts.markup import FORMATS, Markup
from tablelaw.views.posts.status import in_order, status_line, whose_move
from tablelaw.views.projection import ANYONE


class Line(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str
    headline: bool = False


class Draft(msgspec.Struct, frozen=True):
    """A post before any markup. This is what is stored, so that it can be printed again in any format."""

    story: list[list[Line]]  # a paragraph for each entry
    status: list[tuple[str, str]]
    closing: list[str]
    pledge: str = ""  # what players check the dice and the log against


class Post(NamedTuple):
    number: int
    parts: list[str]  # several only where the forum limits a message's length
    unposted: tuple[Draft, int] | None = None  # for `mark_posted`, with the last entry that it covers


def markup_named(name: str) -> Markup:
    return FORMATS[pick(name, FORMATS, "format")]


def write_post(
    campaign: Campaign, format: str, number: int | None = None, peek: bool = False, signed: bool = False
) -> Post:
    """The next post, or an earlier one by its number, 0 being the last. With no news it is the last one again.

    One that is `signed` has the commitment to the dice and the log's mark.
    """
    markup, store = markup_named(format), campaign.store
    with store.transaction(write=number is None and not peek):
        if number is not None:
            if (row := store.post(number)) is None:
                raise Refusal(f"There is no post {number or 'yet'}.")
            return Post(row.number, _written(msgspec.json.decode(row.body, type=Draft), markup, signed))
        row = store.post()
        state = campaign.state()
        status = [(who.name, status_line(state, who, ANYONE)) for who in in_order(state, ANYONE)]
        story = _story(store, row.last_entry if row else 0)
        draft = Draft(story, status, whose_move(state, ANYONE), str(pledge(campaign)))
        if row and not draft.story:
            last = msgspec.json.decode(row.body, type=Draft)
            if (last.status, last.closing) == (draft.status, draft.closing):
                return Post(row.number, _written(last, markup, signed))
        number = row.number + 1 if row else 1
        post = Post(number, _written(draft, markup, signed), (draft, store.latest()))
        if not peek:
            mark_posted(store, post)
    return post


def mark_posted(store: Store, post: Post) -> None:
    """The next post starts where this one ends, whatever has been played since it was written."""
    if post.unposted:
        with store.transaction(write=True):
            if store.head("posts")[0] == post.number - 1:
                store.add_post(*post.unposted)


def _public(events: Iterable[Event]) -> list[Line]:
    return [Line(event.public, event.headline) for event in events if event.public]


def _story(store: Store, after: int) -> list[list[Line]]:
    return _resumed(filter(None, map(_public, story_since(store, after))))


def _resumed(paragraphs: Iterable[list[Line]]) -> list[list[Line]]:
    """A roll that paused and then stood is told once, with its outcome."""
    story: list[list[Line]] = []
    for lines in paragraphs:
        if story and (whole := as_one(story[-1][-1].text, lines[0].text)):
            story[-1][-1:] = [Line(whole), *lines[1:]]
        else:
            story.append(lines)
    return story


def _written(draft: Draft, markup: Markup, signed: bool) -> list[str]:
    blocks = []
    for paragraph in draft.story:
        lines: list[str] = []
        for line in paragraph:
            if line.headline:
                blocks += [markup.lines(lines), markup.heading(markup.text(line.text.removesuffix(".")))]
                lines = []
            else:
                lines.append(markup.text(line.text))
        blocks.append(markup.lines(lines))
    if draft.status:
        status = (f"{markup.bold(markup.text(name))}: {markup.text(line)}" for name, line in draft.status)
        blocks.append(markup.spoiler("Status", markup.bullets(status)))
    if signed and draft.pledge:
        blocks.append(markup.spoiler("Dice", markup.text(draft.pledge)))
    blocks.append(markup.lines(markup.ooc(markup.text(line)) for line in draft.closing))
    return markup.split(blocks)


def write_lines(lines: Iterable[str], format: str) -> list[str]:
    """Some lines of the story as messages, such as a player's own turn."""
    markup = markup_named(format)
    return markup.split([markup.lines(map(markup.text, lines))])
