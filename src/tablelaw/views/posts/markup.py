"""Forum markup. Only `text` takes users' text; the other methods take what `text` has made inert."""

import re
from collections.abc import Iterable

from tablelaw.text import printable

DISCORD_LIMIT = 2000


class Markup:
    """Plain text."""

    def text(self, raw: str) -> str:
        return printable(raw)

    def bold(self, text: str) -> str:
        return text

    def italic(self, text: str) -> str:
        return text

    def heading(self, text: str) -> str:
        return f"== {text} =="

    def ooc(self, text: str) -> str:
        """Out of character."""
        return self.italic(text)

    def lines(self, lines: Iterable[str]) -> str:
        return "\n".join(lines)

    def bullets(self, lines: Iterable[str]) -> str:
        return "\n".join(f"- {line}" for line in lines)

    def spoiler(self, title: str, body: str) -> str:
        """Folded away where the forum can. Anyone may open it, so it is no place for a secret."""
        return f"{self.bold(title)}\n{body}"

    def dice(self, label: str, dice: str) -> str:
        """A roll for the forum to make. Where it has no tag for one, this is what to type into its roller."""
        return f"{self.text(label)}: {dice}"

    def split(self, blocks: Iterable[str]) -> list[str]:
        """The messages that these paragraphs make."""
        return ["\n\n".join(filter(None, blocks))]


class BBCode(Markup):
    """phpBB's own tags. None of these forums has an escape, so brackets become look-alikes."""

    def text(self, raw: str) -> str:
        return printable(raw).replace("[", "［").replace("]", "］")

    def bold(self, text: str) -> str:
        return f"[b]{text}[/b]"

    def italic(self, text: str) -> str:
        return f"[i]{text}[/i]"

    def heading(self, text: str) -> str:
        return f"[b][u]{text}[/u][/b]"

    def bullets(self, lines: Iterable[str]) -> str:
        return "[list]\n" + "".join(f"[*]{line}\n" for line in lines) + "[/list]"

    def spoiler(self, title: str, body: str) -> str:
        return f"[quote]{self.bold(title)}\n{body}[/quote]"


class GamersPlane(BBCode):
    def ooc(self, text: str) -> str:
        return f"[ooc]{text}[/ooc]"

    def spoiler(self, title: str, body: str) -> str:
        return f'[spoiler="{title.replace(chr(34), "”")}"]{body}[/spoiler]'


class Paizo(GamersPlane):
    def heading(self, text: str) -> str:
        return self.bold(text)

    def bullets(self, lines: Iterable[str]) -> str:
        return self.lines(lines)

    def spoiler(self, title: str, body: str) -> str:
        return f"[spoiler={title}]{body}[/spoiler]"

    def dice(self, label: str, dice: str) -> str:
        return f"[dice={self.text(label)}]{dice}[/dice]"


class Markdown(Markup):
    def text(self, raw: str) -> str:
        escaped = re.sub(r"[\\`*_\[\]<>|~&#]", r"\\\g<0>", printable(raw))
        return re.sub(r"(?m)^[ \t]*(\d*)([-+=.)])", r"\1\\\2", escaped)  # or it would begin a list

    def bold(self, text: str) -> str:
        return f"**{text}**"

    def italic(self, text: str) -> str:
        return f"*{text}*"

    def heading(self, text: str) -> str:
        return f"### {text}"

    def lines(self, lines: Iterable[str]) -> str:
        return "  \n".join(lines)

    def spoiler(self, title: str, body: str) -> str:
        return f"{self.bold(title)}\n\n{body}"


class Discord(Markdown):
    def text(self, raw: str) -> str:
        return super().text(raw).replace("@", "@\u200b")

    def lines(self, lines: Iterable[str]) -> str:
        return "\n".join(lines)

    def spoiler(self, title: str, body: str) -> str:
        """Line by line, so that a message can end after any of them."""
        folded = (re.sub(r"^(- )?(.+)", r"\1||\2||", line) for line in body.splitlines())
        return self.lines([self.bold(title), *folded])

    def dice(self, label: str, dice: str) -> str:
        """As RPG Sage reads it, which alone takes several rolls in a message. It would add the 1 of a `+1 sword`."""
        plain = re.sub(r"[+-]\d+ |[][]", "", label)
        return f"[{dice} {self.text(plain)}]"

    def split(self, blocks: Iterable[str]) -> list[str]:
        messages = [""]
        for block in filter(None, blocks):
            pieces = [block] if _length(block) <= DISCORD_LIMIT else _pieces(block)
            for index, piece in enumerate(pieces):
                joined = messages[-1] + ("\n" if index else "\n\n") + piece if messages[-1] else piece
                messages[-1:] = [joined] if _length(joined) <= DISCORD_LIMIT else [messages[-1], piece]
        return messages


def _length(text: str) -> int:
    """In UTF-16 units, the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def _pieces(block: str) -> list[str]:
    """The lines of a paragraph. One that is itself too long is cut at a space if it has one, never inside an escape."""
    run = rf"(?:\\.|@\u200b|[^\\@]){{1,{DISCORD_LIMIT // 2}}}"
    cut = re.compile(rf"{run}(?= |$)|{run}")
    return [
        each for line in block.split("\n") for each in (cut.findall(line) if _length(line) > DISCORD_LIMIT else [line])
    ]


FORMATS: dict[str, Markup] = {
    "paizo": Paizo(),
    "gamersplane": GamersPlane(),
    "bbcode": BBCode(),
    "discord": Discord(),
    "markdown": Markdown(),
    "text": Markup(),
}
