"""A Python function that can be compiled: its source, and what each name in it stands for."""

import ast
import dis
import inspect
from collections.abc import Iterator
from functools import cache
from types import CodeType, ModuleType
from typing import Any

from compiler.syntax import starred, tuple_of

Definition = ast.FunctionDef | ast.Lambda
_UNFIT = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR | inspect.CO_VARKEYWORDS
_UNTRANSLATED = ast.Global | ast.Nonlocal | ast.Import | ast.ImportFrom | ast.Match | ast.ClassDef


class Function:
    def __init__(self, code: CodeType, module: ModuleType, node: Definition) -> None:
        self.code, self.module, self.node = code, module, node
        self.name = c_name(module, f"{code.co_qualname}_{code.co_firstlineno}")
        self.key = module.__name__, code.co_qualname, code.co_firstlineno  # by which it is known at run time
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
        left = [self._has_known_default(name) for name in self.parameters if name not in given]
        return given if all(left) else None

    def _has_known_default(self, name: str) -> bool:
        """A constant, or a global that still is what it was."""
        default = self.defaults.get(name)
        if isinstance(default, ast.Name):
            real: Any = self.module
            for step in self.code.co_qualname.split("."):
                real = getattr(real, step, None)
            known = getattr(real, "__code__", None) is self.code and default.id in vars(self.module)
            return known and inspect.signature(real).parameters[name].default is vars(self.module)[default.id]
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
    unsteady = local & function.globals or _rebound(module) & {*function.globals, *function.cells}
    return None if unsteady or any(map(_untranslated, ast.walk(found[0]))) else function


def _untranslated(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute | ast.Name):
        name = node.attr if isinstance(node, ast.Attribute) else node.id
        return name.startswith("__") and not name.endswith("__")  # its class mangles it
    if isinstance(node, ast.Call | ast.Compare | ast.Subscript):  # C would read the name after its walrus
        walruses = [each for each in ast.walk(node) if isinstance(each, ast.NamedExpr)]
        names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
        return any(
            n.id == w.target.id and (n.lineno, n.col_offset) < (w.lineno, w.col_offset) for w in walruses for n in names
        )
    return isinstance(node, _UNTRANSLATED)


@cache
def _rebound(module: ModuleType) -> set[str]:
    """Names that compiled code could not read just once."""
    statements = [node for node in ast.walk(_tree(module)) if isinstance(node, ast.Global | ast.Nonlocal)]
    return {name for statement in statements for name in statement.names}


@cache
def _tree(module: ModuleType) -> ast.Module:
    return ast.parse(inspect.getsource(module))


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
    for node in ast.walk(_tree(module)):
        if isinstance(node, ast.Lambda):
            found.setdefault(("<lambda>", node.lineno), []).append(node)
        elif isinstance(node, ast.FunctionDef):
            found.setdefault(
                (node.name, min([node.lineno, *(each.lineno for each in node.decorator_list)])), []
            ).append(node)
    return found
