"""Templates. Everything that goes into one is escaped, unless another template made it."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from tablelaw.commands.fields import Field
from tablelaw.text import counted, listed, slug
from tablelaw.views.posts.status import written
from tablelaw.views.reports.charts import percent

STATIC = Path(__file__).parents[1] / "static"
_TITLES = {
    "fight start": "Start a fight",
    "fight next": "Next turn",
    "fight end": "End the fight",
    "save": "Saving throw",
    "fight join": "Join the fight",
    "fight leave": "Leave the fight",
    "wait": "Pass time",
    "proceed": "Take the defaults",
    "coup": "Coup de grace",
}
_LABELS = {
    "name": "Who",
    "expression": "Amount or dice",
    "span": "How long",
    "full": "Full attack",
    "taken": "Class",
    "shares": "On",
    "meta": "Metamagic",
    "no_sr": "No SR",
}
_SHORTENED = re.compile(r"\b(?:[ek]?ac|cl|cm[bd]|cp|cr|dc|dr|hp|sr|xp)\b")
_TYPED = re.compile(r"(?<!\w)--[a-z]|`|\w=\w|\b[A-Z]{3,}\.[A-Z]{3,}\b")
_HEADLINE = re.compile(r"(?:Round \d+|Surprise round|A fight begins|The fight is over)\.")
_TOTAL = re.compile(r" = (-?\d+)\b")
_VERDICT = re.compile(r"(?<= — )[a-z][a-z ]*[a-z]")


def label(name: str) -> str:
    """`power_attack` as a person would write it."""
    words = _SHORTENED.sub(lambda found: found[0].upper(), name.replace("_", " ").replace("-", " "))
    return "AoO" if words == "aoo" else words[:1].upper() + words[1:]


def label_of(field: Field) -> str:
    return _LABELS.get(field.name) or label(field.name)


def title_of(words: str) -> str:
    """A command's, for a button."""
    return _TITLES.get(words) or label(words)


def dialog(path: str, **query: Any) -> str:
    return f"/dialogs/{path.replace(' ', '/')}?{urlencode(query, doseq=True)}"


def api(words: str) -> str:
    return f"/api/commands/{words.replace(' ', '/')}"


@cache
def static(pattern: str) -> list[str]:
    """The addresses of the static files that match, in the order of their names."""
    return [f"/static/{path.relative_to(STATIC).as_posix()}" for path in sorted(STATIC.glob(pattern))]


def plain(text: str) -> str:
    """Without the sentences that tell what to type, which a plug-in's help may have."""
    return " ".join(each for each in re.split(r"(?<=[.!?])\s+", text.strip()) if not _TYPED.search(each))


def prose(text: str) -> Markup:
    """Text in which backticks mark a command or a name."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@lru_cache(maxsize=1000)
def told(line: str) -> Markup:
    """A line of the story, with its totals and its verdict picked out."""
    if _HEADLINE.fullmatch(line):
        return Markup('<p class="headline">{}</p>').format(line[:-1])
    html = _TOTAL.sub(r'&nbsp;=&nbsp;<b class="total">\1</b>', str(escape(line)))
    return Markup("<p>" + _VERDICT.sub(r"<b>\g<0></b>", html) + "</p>")


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1] / "templates"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"label": label, "slug": slug, "written": written, "listed": listed, "counted": counted}
_templates.filters |= {"percent": percent, "title_of": title_of, "prose": prose, "plain": plain, "told": told}
_templates.globals |= {"dialog": dialog, "api": api, "static": static}


def render(template: str, /, **given: Any) -> Markup:
    return Markup(_templates.get_template(f"{template}.html").render(given))
