"""Finding a command by its words: one of the program's own, or one that the campaign's rules provide."""

import importlib
import os
from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from types import ModuleType
from typing import Any, NamedTuple, cast

from tablelaw.campaign.play.answers import Answer, Proceed
from tablelaw.campaign.play.switches import RulesOff, RulesOn, RulesSet
from tablelaw.commands.fields import Field, about, fields_of
from tablelaw.commands.playing import Play
from tablelaw.commands.request import Request, Result
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Command
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import known_rules
from tablelaw.text import listed, suggestion

FOLDERS = tuple(f"{__package__}.{name}" for name in ("setup", "play", "record", "analyse", "share"))
GROUPS = ("Set up", "Fight", "Map", "Roll", "Decide", "Time", "Record", "Analyse", "Share")
_UNDER_ANY_RULES: dict[str, type[Command]] = {each.key: each for each in (Answer, Proceed, RulesOn, RulesOff, RulesSet)}


class Form(NamedTuple):
    """A command as a user meets it: its words, its help, and the fields to fill in."""

    key: str
    request: type[Request[Result]]
    command: type[Command] | None = None  # of play, which the request wraps

    @property
    def fields(self) -> list[Field]:
        own = [field for field in fields_of(self.request) if field.type is not Command]
        return [*fields_of(self.command), *own] if self.command else own

    @property
    def about(self) -> str:
        return about(self.command if self.command and self.request is Play else self.request)

    @property
    def group(self) -> str:
        return self.command.group if self.command and self.request is Play else self.request.group

    @property
    def example(self) -> str:
        if self.command is None:
            return self.request.example
        if self.request is Play:
            return self.command.example
        return f"{self.request.key} {self.command.example.partition(' --dice')[0]}"

    def filled(self, values: Mapping[str, Any]) -> Request[Result]:
        own = {name: value for name, value in values.items() if name in self.request.__struct_fields__}
        if self.command:
            own["command"] = self.command(**{name: value for name, value in values.items() if name not in own})
        return self.request(**own)


def commands_of(rules: Ruleset) -> Mapping[str, type[Command]]:
    """Those that are played, and so logged."""
    return ChainMap(_UNDER_ANY_RULES, cast(dict[str, type[Command]], rules.commands))


@cache
def _modules_in(folders: tuple[str, ...]) -> dict[str, str]:
    """By the word that each is for. One whose name begins with an underscore holds what several share."""
    return {
        file.removesuffix(".py"): f"{folder}.{file.removesuffix('.py')}"
        for folder in folders
        for file in os.listdir(importlib.import_module(folder).__path__[0])
        if file.endswith(".py") and file[0].isalpha()
    }


@cache
def _requests_in(module: ModuleType) -> list[type[Request[Result]]]:
    classes = [each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Request)]
    return [each for each in classes if each.key and each.__module__ == module.__name__]


class Catalog:
    """A module is imported, and the campaign opened, only when the command that is wanted needs it."""

    def __init__(self, session: Session, *more_folders: str) -> None:
        self.session = session
        self._modules = _modules_in((*FOLDERS, *more_folders))

    @cached_property
    def of_play(self) -> Mapping[str, type[Command]]:
        """With no campaign to go by, those of all rules, and running one says what is wrong."""
        try:
            return commands_of(self.session.campaign.rules())
        except Refusal:
            rules = reversed(known_rules().values())  # where games share a name, the first ruleset's stands
            return {words: each for rule in rules for words, each in rule.commands.items()} | _UNDER_ANY_RULES

    def first_words(self) -> list[str]:
        return sorted({*self._modules, *(words.partition(" ")[0] for words in self.of_play)})

    def module(self, word: str) -> ModuleType | None:
        return importlib.import_module(self._modules[word]) if word in self._modules else None

    def _own(self, word: str) -> list[type[Request[Result]]]:
        return _requests_in(module) if (module := self.module(word)) else []

    def family(self, word: str) -> dict[str, Form]:
        """The commands that begin with this word."""
        played = {key: self.of_play[key] for key in self.of_play if key.partition(" ")[0] == word}
        found = {key: Form(key, Play, each) for key, each in played.items()}
        for request in self._own(word):
            if "command" not in request.__struct_fields__:
                found[request.key] = Form(request.key, request)
            for second, command in request.wrapped(self.of_play).items():
                found[f"{word} {second}"] = Form(f"{word} {second}", request, command)
        return found

    def forms(self) -> dict[str, Form]:
        return {key: form for word in self.first_words() for key, form in self.family(word).items()}

    def find(self, words: Sequence[str]) -> tuple[Form, list[str]]:
        """The command that the words begin with, and the rest of them. A module's `meant` fills in what is implied."""
        word, rest = words[0].lower(), list(words[1:])
        if meant := getattr(self.module(word), "meant", None):
            rest = meant(rest)
        place = next((place for place, each in enumerate(rest) if each != "--json"), len(rest))
        second = "".join(rest[place : place + 1])
        pair, after_pair = f"{word} {second.lower()}", rest[:place] + rest[place + 1 :]
        family = {each.key: Form(each.key, each) for each in self._own(word)}
        if pair not in family and list(family) != [word]:  # so `roll` and `new` open no campaign
            family = self.family(word)
        if pair in family:
            return family[pair], after_pair
        if word in family:
            return family[word], rest
        if not family:
            raise self._unknown(word)
        seconds = [key.partition(" ")[2] for key in sorted(family)]
        if second and not second.startswith("-"):
            raise Refusal(f"There is no command '{pair}'.{suggestion(second, seconds)}")
        raise Refusal(f"`{word}` needs a second word: {listed(seconds, 'or')}.")

    def _unknown(self, word: str) -> Refusal:
        for rule in known_rules().values():
            if word in rule.commands:
                return Refusal(f"`{word}` belongs to the rule {rule.name}, which is not on in this campaign.")
        try:
            missing = listed(self.session.campaign.rules().missing)
        except Refusal:
            missing = ""
        if missing:
            return Refusal(f"There is no command '{word}'. This campaign uses {missing}, which is not installed.")
        return Refusal(f"There is no command '{word}'.{suggestion(word, self.first_words())}")
