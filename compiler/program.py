"""The functions that are compiled, and the classes whose methods and properties they are."""

import inspect
from collections.abc import Iterable
from types import CodeType, FunctionType

from compiler.functions import Function, function_of, nested
from compiler.watching import Watched


class Program:
    def __init__(self, busy: Iterable[Watched]) -> None:
        self.functions: dict[tuple[str, CodeType], Function] = {}
        self.methods: dict[str, dict[type, Function]] = {}
        self.properties: dict[str, dict[type, Function]] = {}
        fit = [(function, each.receivers) for each in busy if (function := function_of(each.code, each.module))]
        inner = {id(code) for function, _ in fit for code in nested(function.code) if code is not function.code}
        for function, receivers in fit:
            if id(function.code) not in inner:  # or it is compiled along with the function around it
                self.functions[function.module.__name__, function.code] = function
                for kind, _ in receivers.most_common():
                    self._learn(kind, function)

    def _learn(self, kind: type, function: Function) -> None:
        name = function.code.co_name
        found = inspect.getattr_static(kind, name, None)
        book, found = (self.properties, found.fget) if isinstance(found, property) else (self.methods, found)
        if self.compiled(found) is function and not function.cells and "<locals>" not in kind.__qualname__:
            book.setdefault(name, {})[kind] = function

    def compiled(self, value: object) -> Function | None:
        if not isinstance(value, FunctionType):
            return None
        return self.functions.get((value.__globals__.get("__name__", ""), value.__code__))
