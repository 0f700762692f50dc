"""The rules speak of the terminal's commands and flags. A page names its own controls instead."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tablelaw.engine.commands import Command
from tablelaw.views.forms import Field, fields_of
from tablelaw.web.rendering import dialog, label, title_of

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
_OWN_CONTROLS = {  # what has no form among the commands
    "add": "“Add creatures”",
    "add --update": "“New sheet”",
    "amend --help": "This form",
    "answer": "answer",
    "order": "order under “Standing orders”",
    "rules on ranks": "the “Rules” page",
    "set": "the creature's sheet",
    "undo": "“Undo”",
}
_PHRASES = {" The GM can --force it.": "", "use `answer`": "answer its question", " with flags": " under More options"}
_QUOTED = re.compile(r"`([^`]+)`")
_FLAG = re.compile(r"(?<![^\s(])--([a-z][a-z-]*)")


def label_of(field: Field) -> str:
    return _LABELS.get(field.name) or label(field.name)


def _field(command: type[Command] | None, typed: str) -> Field | None:
    return next((each for each in fields_of(command) if typed in (each.flag, each.name)), None) if command else None


class Wording(NamedTuple):
    commands: Mapping[str, type[Command]]
    form: type[Command] | None = None  # whose fields a bare flag names

    def _typed(self, quoted: str) -> tuple[type[Command] | None, Field | None]:
        words, _, flag = quoted.partition(" --")
        return (command := self.commands.get(words)), _field(command, flag)

    def _control(self, found: re.Match[str]) -> str:
        command, field = self._typed(found[1])
        if found[1] in _OWN_CONTROLS:
            return _OWN_CONTROLS[found[1]]
        if not command:
            return found[0]
        title = f"“{title_of(command.key)}”"
        return f"“{label_of(field)}” in {title}" if field else title

    def _box(self, found: re.Match[str]) -> str:
        field = _field(self.form, found[1])
        return f"“{label_of(field) if field else found[1] if found[0][0] == '`' else label(found[1])}”"

    def _known_flag(self, found: re.Match[str]) -> str:
        return self._box(found) if any(_field(each, found[1]) for each in self.commands.values()) else found[0]

    def story(self, line: str) -> str:
        """Only what is truly a command or a flag is reworded, since the rest may be someone's name."""
        return _FLAG.sub(self._known_flag, _QUOTED.sub(self._control, line))

    def plain(self, text: str) -> str:
        for typed, shown in _PHRASES.items():
            text = text.replace(typed, shown)
        return _QUOTED.sub(self._box, _FLAG.sub(self._box, self.story(text)))

    def rule(self, text: str) -> str:
        """A rule's text keeps the names of commands, which it may use as verbs."""
        text = _QUOTED.sub(lambda found: self._control(found) if " --" in found[1] else found[0], text)
        return _FLAG.sub(self._box, text.replace("--force", "force"))

    def offers(self, text: str) -> list[dict[str, str]]:
        """A button for each command that the text advises, which opens its form with any switch ticked."""
        found = []
        for quoted in dict.fromkeys(_QUOTED.findall(text)):
            command, field = self._typed(quoted)
            if command and command is not self.form and quoted not in _OWN_CONTROLS:
                query = {field.name: "1"} if field and field.type is bool else {}
                found.append({"title": title_of(command.key), "url": dialog(f"command/{command.key}", **query)})
        return found
