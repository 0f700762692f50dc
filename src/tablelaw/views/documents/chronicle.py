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


def _passages(campaign: Campaign, viewer: Viewer) -> Iterator[tuple[bool, list[str]]]:
    """Headlines and paragraphs, and which of the two each is. It is told as corrected, less what was undone."""
    for events in story_since(campaign.store, 0):
        told = [(each.headline, text) for each in events if (text := each.text if viewer is None else each.public)]
        for headline, lines in groupby(told, lambda pair: pair[0]):
            yield headline, [printable(text) for _, text in lines]


def _markdown(title: str, passages: Iterator[tuple[bool, list[str]]], status: list[tuple[str, str]]) -> Iterator[str]:
    markup = FORMATS["markdown"]
    yield f"# {markup.text(title)}\n"
    for headline, lines in passages:
        if headline:
            yield from (f"\n## {markup.text(line.removesuffix('.'))}\n" for line in lines)
        else:
            yield f"\n{markup.lines(map(markup.text, lines))}\n"
    if status:
        items = (f"{markup.bold(markup.text(name))}: {markup.text(line)}" for name, line in status)
        yield f"\n## {_NOW}\n\n{markup.bullets(items)}\n"


def _html(title: str, passages: Iterator[tuple[bool, list[str]]], status: list[tuple[str, str]]) -> Iterator[str]:
    from tablelaw.views.templating import templates  # only a page pays for Jinja2

    page = templates.get_template("story.html")
    return page.generate(title=printable(title), passages=passages, status=status, now=_NOW)
