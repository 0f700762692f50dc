"""Which functions are worth compiling, learnt by watching them run. So no rule has to be marked."""

import sys
from collections import Counter
from collections.abc import Callable, Collection
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple


class Watched(NamedTuple):
    code: CodeType
    module: ModuleType
    receivers: Counter[type]  # of a method: the class of `self`


def busy_functions(work: Callable[[], object], entries: Collection[Callable[..., Any]], least: int) -> list[Watched]:
    """The entries, and whatever of their package runs beneath them for `least` calls; the most called first.

    A function counts the calls that it leads to as well, since nothing compiled is reached through Python.
    """
    ways_in, package = {id(entry.__code__) for entry in entries}, next(iter(entries)).__module__.partition(".")[0]
    seen: dict[int, Watched] = {}  # by the address of the code, since two modules can hold equal code
    calls: Counter[int] = Counter()
    beneath: Counter[int] = Counter(dict.fromkeys(ways_in, least))
    stack: list[int] = []
    total = 0

    def watch(frame: FrameType, event: str, _: object) -> None:
        nonlocal total
        key = id(code := frame.f_code)
        if event == "call" and (stack or key in ways_in):
            stack.append(total)
            total += 1
            if key not in seen and (name := frame.f_globals.get("__name__", "")).partition(".")[0] == package:
                seen[key] = Watched(code, sys.modules[name], Counter())
            if key in seen and code.co_varnames[:1] == ("self",):
                seen[key].receivers[type(frame.f_locals.get("self"))] += 1
        elif event == "return" and stack:
            calls[key] += 1
            beneath[key] += total - stack.pop()

    work()  # what is worked out only once is now out of the way
    sys.setprofile(watch)
    try:
        work()
    finally:
        sys.setprofile(None)
    return [seen[key] for key, _ in calls.most_common() if key in seen and beneath[key] >= least]
