"""A Python function that can be compiled: its source, and what each name in it stands for."""

import ast
import dis
import inspect
from collections.abc import Iterator
from functools import cache
from types import CodeType, ModuleType

from compiler.syntax import starred, tuple_of

Definition = ast.FunctionDef | ast.Lambda
_UNFIT = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR | inspect.CO_VARKEYWORDS
_UNTRANSLATED = ast.Global | ast.Nonlocal | ast.Import | ast.ImportFrom | ast.Match | ast.ClassDef


class Function:
    def __init__(self, code: CodeType, module: ModuleType, node: Definition) -> None:
        self.code, self.module, self.node = code, module, node
        self.name = c_name(module, f"{code.co_qualname}_{code.co_firstlineno}")
        self.globals = {each.argval for each in _instructions(code) if each.opname == "LOAD_GLOBAL"}
        self.cells = {name: place for place, name in enumerate(code.co_freevars) if name != "__class__"}
        given = node.args
        self.positional = [each.arg for each in (*given.posonlyargs, *given.args)]
        self.parameters = self.positional + [each.arg for each in (given.vararg, *given.kwonlyargs) if each]
        self.defaults = dict(zip(reversed(self.positional), reversed(given.defaults), strict=False))
        for parameter, default in zip(given.kwonlyargs, given.kw_defaults, strict=True):
            self.defaults |= {parameter.arg: default} if default else {}

    def bind(self, arguments: list[ast.expr], keywords: list[ast.keyword]) -> dict[str, ast.expr] | None:
        """What a call gives each parameter, or None if that, or the order of evaluation, is left to run time."""
        fixed, rest = arguments[: len(self.positional)], arguments[len(self.positional) :]
        given = dict(zip(self.positional, fixed, strict=False))
        if self.node.args.vararg:
            given[self.node.args.vararg.arg] = tuple_of(rest)
        if starred(fixed) or (rest and not self.node.args.vararg):
            return None
        named = {keyword.arg or "": keyword.value for keyword in keywords}
        if list(named) != [name for name in self.parameters if name in named and name not in given]:
            return None
        given |= named
        left = [self.defaults.get(name) for name in self.parameters if name not in given]
        return given if all(map(self._same_every_time, left)) else None

    def _same_every_time(self, default: ast.expr | None) -> bool:
        if isinstance(default, ast.Name):
            return self.code.co_qualname.count(".") < 2 and default.id in vars(self.module)
        return isinstance(default, ast.Constant) or (isinstance(default, ast.Tuple) and not default.elts)


def c_name(module: ModuleType, name: str) -> str:
    dotted = f"{module.__name__.removeprefix('tablelaw.')}.{name}"
    return dotted.replace(".<locals>", "").replace("<lambda>", "lambda").replace(".", "__")


def function_of(code: CodeType, module: ModuleType) -> Function | None:
    """None for one that has to stay in Python."""
    found = _definitions(module).get((code.co_name, code.co_firstlineno), [])
    if len(found) != 1 or code.co_flags & _UNFIT:
        return None
    function = Function(code, module, found[0])
    local = {name for each in nested(code) for name in (*each.co_varnames, *each.co_cellvars)}
    unknown = any(isinstance(each, _UNTRANSLATED) for each in ast.walk(found[0]))
    return None if unknown or local & function.globals else function


def nested(code: CodeType) -> Iterator[CodeType]:
    """This code and all that is defined inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    return (instruction for each in nested(code) for instruction in dis.get_instructions(each))


@cache
def _definitions(module: ModuleType) -> dict[tuple[str, int], list[Definition]]:
    """By name and first line, as code objects know them."""
    found: dict[tuple[str, int], list[Definition]] = {}
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.Lambda):
            found.setdefault(("<lambda>", node.lineno), []).append(node)
        elif isinstance(node, ast.FunctionDef):
            found.setdefault(
                (node.name, min([node.lineno, *(each.lineno for each in node.decorator_list)])), []
            ).append(node)
    return found
