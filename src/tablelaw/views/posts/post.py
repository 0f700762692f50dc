"""The forum post: what has happened since the last one, how things stand, and who is up; in the players' view."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from tablelaw.campaign.amend.story import story_since
from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.chapters import pledge
from tablelaw.campaign.storage.store import Store
from tablelaw.errors import Refusal
from tablelaw.text import pick
from tablelaw.views.posts.markup import FORMATS, Markup
from tablelaw.views.posts.status import in_order, round_name, status_line, what_is_owed, whose_move
from tablelaw.views.posts.telling import Line, Passage, bare_round, blocks_of, in_brief, in_full, written_briefly
from tablelaw.views.projection import ANYONE


class Draft(msgspec.Struct, frozen=True):
    """A post before any markup. This is what is stored, so that it can be printed again in any format."""

    story: list[list[Line]]  # in full
    status: list[tuple[str, str]]
    closing: list[str]
    pledge: str = ""  # what players check the dice and the log against
    brief: list[Passage] | None = None  # a post of format 1 has only the full telling
    owed: list[str] = []


class Post(NamedTuple):
    number: int
    parts: list[str]  # several only where the forum limits a message's length
    unposted: tuple[Draft, int] | None = None  # for `mark_posted`, with the last entry that it covers


def markup_named(name: str) -> Markup:
    return FORMATS[pick(name, FORMATS, "format")]


def write_post(
    campaign: Campaign,
    format: str,
    number: int | None = None,
    peek: bool = False,
    signed: bool = False,
    full: bool = False,
) -> Post:
    """The next post, or an earlier one by its number, 0 being the last. With no news it is the last one again.

    One that is `signed` has the commitment to the dice and the log's mark.
    """
    markup, store = markup_named(format), campaign.store
    with store.transaction(write=number is None and not peek):
        if number is not None:
            if (row := store.post(number)) is None:
                raise Refusal(f"There is no post {number or 'yet'}.")
            return Post(row.number, _written(msgspec.json.decode(row.body, type=Draft), markup, signed, full))
        row = store.post()
        last = msgspec.json.decode(row.body, type=Draft) if row else None
        draft = _draft(campaign, row.last_entry if row else 0, last)
        if row and last and not draft.story and (last.status, last.closing) == (draft.status, draft.closing):
            return Post(row.number, _written(last, markup, signed, full))
        number = row.number + 1 if row else 1
        post = Post(number, _written(draft, markup, signed, full), (draft, store.latest()))
        if not peek:
            mark_posted(store, post)
    return post


def mark_posted(store: Store, post: Post) -> None:
    """The next post starts where this one ends, whatever has been played since it was written."""
    if post.unposted:
        with store.transaction(write=True):
            if posts_made(store) == post.number - 1:
                store.add_post(*post.unposted)


def posts_made(store: Store) -> int:
    """They are numbered from 1 to this."""
    with store.transaction():
        return store.head("posts")[0]


def _draft(campaign: Campaign, after: int, last: Draft | None) -> Draft:
    state, story = campaign.state(), story_since(campaign.store, after)
    status = [(who.name, status_line(state, who, ANYONE)) for who in in_order(state, ANYONE)]
    closing, owed = whose_move(state, ANYONE), what_is_owed(state)
    brief = _headed(in_brief(story), last.brief if last else None, round_name(state))
    return Draft(in_full(story), status, closing, str(pledge(campaign)), brief, owed)


def _headed(brief: list[Passage], before: list[Passage] | None, now: str) -> list[Passage]:
    """A round that had only begun when the last post was written has its heading in this one."""
    held = bare_round(before[-1]) if before else ""
    headlines = [line.text for each in brief for lines in each.paragraphs for line in lines if line.headline]
    if not held or f"{held}." in headlines or not (headlines or held == now):  # it may have been undone
        return brief
    heading = [Line(f"{held}.", headline=True)]
    if brief and not (brief[0].paragraphs and brief[0].paragraphs[0][0].headline):
        return [Passage([heading, *brief[0].paragraphs], brief[0].dice), *brief[1:]]
    return [Passage([heading]), *brief]


def _written(draft: Draft, markup: Markup, signed: bool, full: bool) -> list[str]:
    if full or draft.brief is None:
        blocks, closing = blocks_of(draft.story, markup), draft.closing
    else:
        blocks, closing = written_briefly(draft.brief, markup, bare_rounds=False), draft.owed
    if draft.status:
        status = (f"{markup.bold(markup.text(name))}: {markup.text(line)}" for name, line in draft.status)
        blocks.append(markup.spoiler("Status", markup.bullets(status)))
    if signed and draft.pledge:
        blocks.append(markup.spoiler("Dice", markup.text(draft.pledge)))
    blocks.append(markup.lines(markup.ooc(markup.text(line)) for line in closing))
    return markup.split(blocks)


def write_lines(lines: Iterable[str], format: str) -> list[str]:
    """Some lines of the story as messages, such as a player's own turn."""
    markup = markup_named(format)
    return markup.split([markup.lines(map(markup.text, lines))])
