"""A campaign as one document: JSON Lines, or the story so far in Markdown or HTML."""

from collections.abc import Iterator
from itertools import groupby

from tablelaw.campaign.amend.story import story_since
from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.copies.export import public_lines, whole_lines, written
from tablelaw.campaign.copies.verify import Audit, audited, headed
from tablelaw.text import printable
from tablelaw.views.posts.markup import FORMATS
from tablelaw.views.posts.status import in_order, status_line
from tablelaw.views.posts.telling import Line, Passage, in_brief
from tablelaw.views.projection import ANYONE, Viewer, creature_view, visible

_NOW = "How things stand"


def exported(campaign: Campaign, format: str, secrets: bool) -> Iterator[str]:
    """The document, piece by piece. Read it inside a transaction."""
    state, viewer = campaign.state(), None if secrets else ANYONE
    if format == "jsonl":  # it is checked as it goes, since an export that cannot be restored is worse than none
        seen = (creature_view(state, who, ANYONE) for who in visible(state, ANYONE))
        header, lines = headed(whole_lines(campaign.store) if secrets else public_lines(campaign.store, seen))
        return written(header, audited(Audit(header), lines))
    title = state.rules.config.title or "The story so far"
    status = [(who.name, status_line(state, who, viewer)) for who in in_order(state, viewer)]
    return (_html if format == "html" else _markdown)(title, _passages(campaign, viewer), status)


def _passages(campaign: Campaign, viewer: Viewer) -> Iterator[tuple[str, list[str]]]:
    """Headlines, story and dice, and which of them each is. It is told as corrected, less what was undone.

    The GM's copy has every line. The players' reads as the posts do, with the dice at the end of each round.
    """
    story = story_since(campaign.store, 0)
    if viewer is None:
        passages = [Passage([[Line(each.text, each.headline) for each in events] for events in story])]
    else:
        passages = in_brief(story)
    for passage in passages:
        for paragraph in passage.paragraphs:
            for headline, lines in groupby(paragraph, lambda line: line.headline):
                yield "headline" if headline else "story", [printable(line.text) for line in lines]
        if passage.dice:
            yield "dice", [printable(line) for line in passage.dice]


def _markdown(title: str, passages: Iterator[tuple[str, list[str]]], status: list[tuple[str, str]]) -> Iterator[str]:
    markup = FORMATS["markdown"]
    yield f"# {markup.text(title)}\n"
    for kind, lines in passages:
        if kind == "headline":
            yield from (f"\n## {markup.text(line.removesuffix('.'))}\n" for line in lines)
        else:
            quoted = "> " * (kind == "dice")
            yield f"\n{markup.lines(quoted + markup.text(line) for line in lines)}\n"
    if status:
        items = (f"{markup.bold(markup.text(name))}: {markup.text(line)}" for name, line in status)
        yield f"\n## {_NOW}\n\n{markup.bullets(items)}\n"


def _html(title: str, passages: Iterator[tuple[str, list[str]]], status: list[tuple[str, str]]) -> Iterator[str]:
    from tablelaw.views.templating import templates  # only a page pays for Jinja2

    page = templates.get_template("story.html")
    return page.generate(title=printable(title), passages=passages, status=status, now=_NOW)
