"""A campaign as one document: JSON Lines, or the story so far in Markdown or HTML."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.export import public_lines, whole_lines, written
from tablelaw.campaign.verify import Audit, audited, headed
from tablelaw.text import printable
from tablelaw.views.markup import FORMATS
from tablelaw.views.projection import ANYONE, Viewer, creature_view, visible
from tablelaw.views.status import in_order, status_line

_NOW = "How things stand"
_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark }}
body {{ font: 1.05rem/1.55 Georgia, serif; max-width: 44rem; margin: 2rem auto; padding: 0 1rem }}
h2 {{ font-size: 1.2rem; margin-top: 2rem; border-bottom: 1px solid #8886 }}
p, li {{ overflow-wrap: anywhere }}
</style>
<h1>{title}</h1>
"""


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
    """Headlines and paragraphs, and which of the two each is. What was undone is left out."""
    undone = campaign.store.undone()
    for entry in campaign.entries():
        if entry.command not in ("undo", "redo") and entry.id not in undone:
            told = [
                (each.headline, text) for each in entry.events if (text := each.text if viewer is None else each.public)
            ]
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
    yield _PAGE.format(title=escape(printable(title)))
    for headline, lines in passages:
        if headline:
            yield from (f"<h2>{escape(line.removesuffix('.'))}</h2>\n" for line in lines)
        else:
            yield f"<p>{'<br>'.join(map(escape, lines))}</p>\n"
    if status:
        items = "".join(f"<li><b>{escape(name)}</b>: {escape(line)}</li>\n" for name, line in status)
        yield f"<h2>{_NOW}</h2>\n<ul>\n{items}</ul>\n"
    yield "</html>\n"
