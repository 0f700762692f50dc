"""The text that a browser shows of a page."""

from html.parser import HTMLParser

_BREAKS = {"br", "hr", "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "tr", "li", "table", "title"}
_HIDDEN = {"head", "style", "script", "sup"}


def shown_text(page: str) -> str:
    """Entities are left as they are, since pastes that are not HTML have them too."""
    parser = _Page()
    parser.feed(page.replace("&", "&amp;").replace("<![", "<!"))
    pieces = [*parser.pieces, parser.rawdata.replace("&amp;", "&")]  # whatever follows a tag that never ends
    if None in pieces and not parser.preformatted:
        return "".join("\n" if piece is None else piece.replace("\n", " ") for piece in pieces)
    return "".join("\n" if piece is None else piece for piece in pieces)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str | None] = []  # None is a line break
        self.preformatted = False
        self._hidden_from: dict[str, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.preformatted |= tag == "pre"
        if tag in _HIDDEN:
            self._hidden_from[tag] = len(self.pieces)
        elif tag in _BREAKS:
            self.pieces.append(None)

    def handle_endtag(self, tag: str) -> None:
        if tag in self._hidden_from:  # only now, so that a tag left open hides nothing
            del self.pieces[self._hidden_from.pop(tag) :]
        elif tag in ("td", "th"):
            self.pieces.append(" ")
        elif tag in _BREAKS - {"br", "hr"}:
            self.pieces.append(None)

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)
