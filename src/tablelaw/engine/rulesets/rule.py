"""A rule: what it says, what it needs, and all that it contributes."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from tablelaw.engine.commands import Command, Task
from tablelaw.engine.orders import Decision
from tablelaw.engine.rulesets.parts import Book, Glossary, Setting, Slot, Step
from tablelaw.engine.rulesets.phases import Layer, Phase, Section

if TYPE_CHECKING:
    from tablelaw.engine.figures import Figure
    from tablelaw.engine.rulesets.entries import Source
    from tablelaw.engine.state.creature import Creature
    from tablelaw.engine.state.stats import Stats, Sum
    from tablelaw.engine.table import Table

    Derive = Callable[[Stats, Sum], None]
    Show = Callable[[Creature], Iterable[Figure]]
    Name = Callable[[Creature], Iterable[str]]

T = TypeVar("T")
Offer = Literal["step", "slot", "stat", "book", "word", "task", "command", "setting", "decision", "other"]
TaskType = TypeVar("TaskType", bound=type[Task])
CommandType = TypeVar("CommandType", bound=type[Command])


class Hook(NamedTuple):
    order: int
    run: Callable[..., None]
    when: Callable[[Stats], object] | None


class Deriver(NamedTuple):
    order: int
    stat: str
    run: Derive


class Rule:
    """`rule = Rule("parry", __doc__)`. The first line of the text is the summary, and the rest is the rule in full.

    A rule that `replaces` another puts it to sleep, and meets the `needs` of those that asked for it. One that is
    `only_with` others sleeps while any of them is off, where one that `needs` them has to be switched off too.
    """

    def __init__(
        self,
        name: str,
        text: str | None,
        *,
        needs: Sequence[str] = (),
        only_with: Sequence[str] = (),
        replaces: Sequence[str] = (),
        rulings: Sequence[str] = (),
    ) -> None:
        self.name = name
        self.summary, _, rest = inspect.cleandoc(text or "").partition("\n")
        self.text = rest.strip()
        self.needs = tuple(needs)
        self.only_with = tuple(only_with)
        self.replaces = tuple(replaces)
        self.rulings = tuple(rulings)
        self.settings: list[Setting[Any]] = []
        self.hooks: list[tuple[Step[Any], Hook]] = []
        self.slots: dict[Slot[Any], Any] = {}
        self.derivers: list[Deriver] = []
        self.figures: list[tuple[int, Show]] = []
        self.namers: list[tuple[str, Name]] = []
        self.books: list[tuple[Book[Any], Path | Mapping[str, Any]]] = []
        self.tasks: dict[str, type[Task]] = {}
        self.commands: dict[str, type[Command]] = {}
        self.words: dict[Glossary[Any], dict[str, Any]] = {}
        self.decisions: list[Decision] = []
        self.own_decisions: list[Callable[[Creature], Iterable[Decision]]] = []
        self.labels: dict[str, int | None] = {}
        self.stats = [name]  # so `my-rule.count` needs no declaring
        self.flags = [name, name.replace("-", " ")]

    def offers(self) -> tuple[tuple[Offer, str], ...]:
        """The kind and the name of each thing that a ruleset might look for in it."""
        names: dict[Offer, Iterable[str]] = {
            "step": (step.name for step, _ in self.hooks),
            "slot": (slot.name for slot in self.slots),
            "stat": (deriver.stat for deriver in self.derivers),
            "book": (book.name for book, _ in self.books),
            "word": (f"{glossary.name}:{word}" for glossary, words in self.words.items() for word in words),
            "task": self.tasks,
            "command": self.commands,
            "setting": (setting.key for setting in self.settings),
            "decision": (decision.name for decision in self.decisions),
            "other": (name for name in ("figures", "own_decisions") if getattr(self, name)),
        }
        return tuple(dict.fromkeys((kind, name) for kind, each in names.items() for name in each))

    def entries(self, book: str) -> list[Source]:
        return [source for filled, source in self.books if filled.name == book]

    def declares(self, *, stats: Sequence[str] = (), flags: Sequence[str] = ()) -> None:
        """Name the counts that it keeps and does not derive, and the flags and effects that are in no book."""
        self.stats += stats
        self.flags += flags

    def setting(
        self, name: str, default: T, about: str, *choices: Any, check: Callable[[Any], object] | None = None
    ) -> Setting[T]:
        """Read it as `table.rules[SETTING]`. `choices` are the values besides the default."""
        setting = Setting(f"{self.name}.{name}", default, about, (default, *choices) if choices else (), check)
        self.settings.append(setting)
        return setting

    def on(
        self, step: Step[T], *, order: int = Phase.MAIN, when: Callable[[Stats], object] | None = None
    ) -> Callable[[Callable[[Table, T], None]], Callable[[Table, T], None]]:
        """Contribute to a step, in a `Phase` if that matters, for the creatures that `when` holds for."""

        def register(run: Callable[[Table, T], None]) -> Callable[[Table, T], None]:
            self.hooks.append((step, Hook(order, run, when)))
            return run

        return register

    def owns(self, slot: Slot[T]) -> Callable[[T], T]:
        def register(owner: T) -> T:
            self.slots[slot] = owner
            return owner

        return register

    def derives(self, *stats: str, order: int = Layer.BONUS) -> Callable[[Derive], Derive]:
        """Add parts to these stats, in a `Layer` if that matters."""

        def register(run: Derive) -> Derive:
            self.derivers += [Deriver(order, stat, run) for stat in stats]
            return run

        return register

    def shows(self, order: int = Section.OTHER) -> Callable[[Show], Show]:
        """Put figures on a creature's sheet, where `show` prints them and `set` changes them."""

        def register(show: Show) -> Show:
            self.figures.append((order, show))
            return show

        return register

    def names(self, kind: str) -> Callable[[Name], Name]:
        """List what a creature could give for a command's `Word(names=kind)`."""

        def register(namer: Name) -> Name:
            self.namers.append((kind, namer))
            return namer

        return register

    def fills(self, book: Book[Any], entries: Path | Mapping[str, Any]) -> None:
        """Ship entries for a book, as a TOML file, a folder of them or a mapping."""
        self.books.append((book, entries))

    def defines(self, glossary: Glossary[Any], word: str) -> Callable[[T], T]:
        def register(meaning: T) -> T:
            self.words.setdefault(glossary, {})[word] = meaning
            return meaning

        return register

    def decision(self, decision: Decision) -> Decision:
        self.decisions.append(decision)
        self.stats += [decision.name] if decision.on_die else []  # `spend` looks for a pool of that name
        return decision

    def rolls(self, **labels: int | None) -> None:
        """Declare labels for entered dice, each with the highest face that it can ever have, if that is known."""
        self.labels |= {label.replace("_", "-"): sides for label, sides in labels.items()}

    def task(self, key: str) -> Callable[[TaskType], TaskType]:
        """Register a task under the name that campaigns store it by."""

        def register(task: TaskType) -> TaskType:
            task.key = key
            self.tasks[key] = task
            return task

        return register

    def command(
        self, words: str, *, group: str, example: str, for_players: bool = False, holds_turn: bool = True
    ) -> Callable[[CommandType], CommandType]:
        """Register a command under what users type, such as `attack` or `fight start`."""

        def register(command: CommandType) -> CommandType:
            command.group, command.example = group, example
            command.for_players, command.holds_turn = for_players, holds_turn
            self.commands[words] = command
            return self.task(words)(command)

        return register
