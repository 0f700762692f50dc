"""Plain text from HTML, BBCode or Markdown. Lines keep their numbers, except in HTML, which has its own."""

import re
import unicodedata

from tablelaw.text import printable

_HTML = re.compile(r"</?(?:b|br|p|div|span|strong|i|em|h\d|html|td|li|a)\b[^<>]{0,500}>", re.IGNORECASE)
_BBCODE = re.compile(
    r"\[/?(?:[biusq*]|url|colou?r|size|font|spoiler|ooc|quote|code|list|center|left|right|bigger|smaller|dice|img|"
    r"hr|h\d|table|tr|td|th|indent|su[bp])(?:=[^\[\]\n]{0,300})?\]",
    re.IGNORECASE,
)
_LINK = re.compile(
    r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{0,200})\]\]|\[([^\[\]\n]{0,200})\]\((?:http|/|#|\.)[^()\s]{0,400}\)"
)
_LINE_MARKS = re.compile(r"^(?:[-=_~|: ]{3,}+$|[#>|• ]++|[-+] (?=[A-Za-z]))", re.MULTILINE)
_RULED = re.compile("[-=~][-=~]{3,}")
_TABLE_ROW = re.compile(r"^\| *+([A-Za-z][\w -]{0,30}?):? *+\|([^|\n]*+)\| *+$", re.MULTILINE)
_PLAIN = {
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("\xad\u200b\u200c\u200d\u2060\ufeff*`\\", ""),
    **dict.fromkeys("\u2028\u2029", "\n"),
    "×": "x", "⁄": "/", "’": "'", "‘": "'", "\t": " ", "İ": "I",
}  # fmt: skip


def plain_text(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n").replace("\v", "\n")
    if "<" in text and _HTML.search(text):
        from tablelaw.sheets.blocks.cleaning.html_text import shown_text

        text = shown_text(text)
    if "&" in text:
        import html

        text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    if "[" in text:
        text = _LINK.sub(r"\1\2", _BBCODE.sub("", text))
    text = printable(unicodedata.normalize("NFKC", text))
    for fancy, plain in _PLAIN.items():
        text = text.replace(fancy, plain)
    if "|" in text:
        text = _TABLE_ROW.sub(r"\1: \2", text)
    text = _LINE_MARKS.sub("", text).replace("_", "").replace("|", ";")
    text = _RULED.sub(" ", text)
    return "\n".join(map(" ".join, map(str.split, text.split("\n"))))
