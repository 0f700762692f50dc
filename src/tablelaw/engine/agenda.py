"""The order of an action's tasks, at every kind of table.

What a task queues runs before whatever was waiting behind that task. Tasks that are queued together run one after
the other, each with all that follows from it, but one that has to wait does not hold up its fellows. What was put off
to the end of the action runs when nothing else is left.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeAlias, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Together(Struct, Generic[T], frozen=True):
    """Two or more agendas that do not wait for one another. What comes after them waits for all."""

    branches: tuple[Agenda[T], ...]


Agenda: TypeAlias = tuple[T | Together[T], ...]
# Runs one task and gives what it queued, or None if the task has to wait.
Attempt: TypeAlias = Callable[[T], Agenda[T] | None]


def together(branches: Iterable[Agenda[T]]) -> Agenda[T]:
    """A lone branch stands by itself, so that a long wait does not nest."""
    left = tuple([branch for branch in branches if branch])
    return (Together(left),) if len(left) > 1 else left[0] if left else ()


def tasks_of(agenda: Agenda[T]) -> Iterator[T]:
    for step in agenda:
        if isinstance(step, Together):
            branches: tuple[Agenda[T], ...] = step.branches
            for branch in branches:
                yield from tasks_of(branch)
        else:
            yield step


def work_through(agenda: Agenda[T], last: list[T], attempt: Attempt[T]) -> Agenda[T]:
    """Run all that can run, and give what is left. `last` is used up, and tasks may add to it meanwhile."""
    while agenda or last:
        if not agenda:
            agenda = (last.pop(0),)
        first = agenda[0]
        if isinstance(first, Together):
            branches: tuple[Agenda[T], ...] = first.branches
            if waiting := together([work_through(branch, [], attempt) for branch in branches]):
                return waiting + agenda[1:]
            agenda = agenda[1:]
        elif (queued := attempt(first)) is None:
            break
        else:
            agenda = queued + agenda[1:]
    return agenda
