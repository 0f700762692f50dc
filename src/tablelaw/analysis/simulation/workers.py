"""Processes that share out work. They are spawned, which works alike on every system and is safe beside threads."""

import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import get_context
from types import ModuleType
from typing import TypeVar

from tablelaw.errors import Refusal

T = TypeVar("T")
R = TypeVar("R")


class Workers:
    def __init__(self, count: int) -> None:
        self._ahead = 2 * count
        self._pool = ProcessPoolExecutor(count, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))

    def map(self, work: Callable[[T], R], parts: Iterable[T]) -> Iterator[R]:
        """In order, with only a few parts in hand at once."""
        waiting: deque[Future[R]] = deque()
        try:
            for part in parts:
                with _spawning():
                    waiting.append(self._pool.submit(work, part))
                if len(waiting) > self._ahead:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor:
            raise Refusal("A worker process was ended from outside. Try again with fewer jobs.") from None
        finally:
            for each in waiting:
                each.cancel()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


@contextmanager
def _spawning() -> Iterator[None]:
    """A worker that starts meanwhile does not run the user's script again, and leaves Ctrl-C to its parent."""
    with ExitStack() as undo:
        undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
        sys.modules["__main__"] = ModuleType("__main__")
        with suppress(ValueError):  # only the main thread hears signals
            undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield
