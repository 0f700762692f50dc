"""The YAML of an Obsidian note, as plain text values."""

import json
import re

import yaml

from tablelaw.errors import Refusal
from tablelaw.text import one_line

MAX_CHARACTERS = 100_000  # of one creature, with every alias written out
MAX_DEPTH = 8

Value = str | list["Value"] | dict[str, "Value"]

_KEY = re.compile(r"( *(?:- +)?[\w-]+:)(?: +(.*))?")
_SYNTAX = re.compile(r"""[{|>&]|\[(?!\[)|\*[\w-]+$|"(?![^"\\]*" *[^ #])|'(?![^']*' [^ #])""")
_NEEDS_QUOTES = re.compile(r""": |:$|\w #\w|^[*\["']|^-(?: |$)""")


def load_yaml(text: str) -> Value:
    """Nothing is converted, so `+6` keeps its sign, and `No` is a name."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"A statblock is over the limit of {MAX_CHARACTERS:,} characters.")
    try:
        return _Unfolding().value(yaml.compose(_mended(text), yaml.SafeLoader), 0)
    except RecursionError:
        raise Refusal("The statblock is nested too deeply.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Refusal(
            f"Line {line} of the statblock is not valid YAML: {one_line(str(error.problem))[:100]}."
        ) from None
    except yaml.YAMLError:
        raise Refusal("The statblock holds a character that YAML does not allow.") from None


def _mended(text: str) -> str:
    """Shared bestiaries leave colons and links unquoted, and start a description's later paragraphs at the margin."""
    lines = text.split("\n")
    last = 0
    for index, line in enumerate(lines):
        if index and line[:1] not in ("", " ", "-", "#", "]", "}") and not _KEY.fullmatch(line):
            lines[last], lines[index] = f"{lines[last]} {line}", ""
        elif line.strip():
            last = index
    return "\n".join(map(_quoted, lines))


def _quoted(line: str) -> str:
    key = _KEY.fullmatch(line.rstrip())
    if key and key[2] and not _SYNTAX.match(key[2]) and _NEEDS_QUOTES.search(key[2]):
        return f"{key[1]} {json.dumps(key[2], ensure_ascii=False)}"
    return line


class _Unfolding:
    """Counts what it writes out, since a few aliases of aliases can stand for billions of entries."""

    def __init__(self) -> None:
        self.left = MAX_CHARACTERS

    def value(self, node: yaml.Node | None, depth: int) -> Value:
        self.left -= 1 + (len(node.value) if isinstance(node, yaml.ScalarNode) else 0)
        if self.left < 0:
            raise Refusal(f"With its aliases written out, a statblock is over {MAX_CHARACTERS:,} characters.")
        if depth > MAX_DEPTH:
            raise Refusal("The statblock is nested too deeply.")
        if isinstance(node, yaml.SequenceNode):
            return [self.value(entry, depth + 1) for entry in node.value]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, depth + 1)
        return "" if node is None or node.tag.endswith(":null") else one_line(node.value)

    def _mapping(self, node: yaml.MappingNode, depth: int) -> dict[str, Value]:
        fields: dict[str, Value] = {}
        for key, entry in node.value:
            name, value = str(self.value(key, depth)).lower().replace("-", "_"), self.value(entry, depth)
            if fields.setdefault(name, value) != value:
                raise Refusal(f"The statblock gives '{name[:40]}' twice. Keep one.")
        return fields
