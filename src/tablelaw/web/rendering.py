"""Templates. Everything that goes into one is escaped, unless another template made it."""

import re
from fractions import Fraction
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tablelaw.text import counted, listed, slug
from tablelaw.views.status import written

_HEADLINE = re.compile(r"(?:Round \d+|Surprise round|A fight begins|The fight is over)\.")


def label(name: str) -> str:
    """`power_attack` as a person would write it."""
    words = name.replace("_", " ").replace("-", " ")
    return words.upper() if words in ("dc", "xp", "cp", "hp", "cr") else words[:1].upper() + words[1:]


def dialog(path: str, **query: Any) -> str:
    return f"/dialogs/{path.replace(' ', '/')}?{urlencode(query, doseq=True)}"


def api(words: str) -> str:
    return f"/api/commands/{words.replace(' ', '/')}"


def percent(share: Any) -> str:
    """Never 0% or 100% for what is only nearly so."""
    number = float(Fraction(share))
    return "<1%" if 0 < number < 0.005 else ">99%" if 0.995 <= number < 1 else f"{number:.0%}"


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"label": label, "slug": slug, "written": written, "listed": listed, "counted": counted}
_templates.filters["percent"] = percent
_templates.tests["headline"] = _HEADLINE.fullmatch
_templates.globals |= {"dialog": dialog, "api": api}


def render(template: str, /, **given: Any) -> Markup:
    return Markup(_templates.get_template(f"{template}.html").render(given))
