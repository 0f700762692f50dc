"""How compiled code reaches a global, a field or another function.

A shortcut to a method or a hook first checks for the exact class or function, and otherwise does as Python would. So a
plug-in, or any rule that was not compiled, runs unchanged beside those that were. Globals are checked once, on loading.
"""

import ast
import inspect
from collections import Counter
from collections.abc import Mapping, Sequence
from textwrap import indent
from types import ModuleType

from msgspec import Struct

from compiler.functions import Function, c_name
from compiler.program import Program
from compiler.syntax import call, starred
from tablelaw.engine.parts import Memo

# By name and number of arguments. Cython calls these directly once it knows the class.
_CONTAINERS = {("pop", 2): "dict", ("clear", 0): "dict", ("copy", 0): "dict", ("add", 1): "set"}


class Calls:
    """It gathers what the module must define, and find when it loads, for the expressions that it has handed out."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.links: dict[str, str] = {}
        self.classes: list[type] = []
        self.sites = ["get", "isdisjoint"]  # the first names are for `lookups.h`
        self.moulds: list[str] = []
        self.switches: dict[str, str] = {}
        self._items()

    def link(self, module: ModuleType, name: str) -> ast.Name:
        """A module's global, read once. The rules never rebind one."""
        found, function = f"find({module.__name__!r}, {name!r})", self.program.compiled(vars(module).get(name))
        self.links[c_name(module, name)] = f"unchanged({found}, {function.key!r})" if function else found
        return ast.Name(c_name(module, name))

    def site(self, name: str) -> int:
        self.sites.append(name)
        return len(self.sites) - 1

    def property(self, owner: ast.expr, name: str) -> ast.expr:
        cases = {self._is(kind): f"{getter.name}(a0)" for kind, getter in self.program.properties[name].items()}
        title = self._switch(f"property_{name}", "a0, int site", cases, "c_field(c_ref(a0), site)")
        return call(title, owner, self.site(name))

    def direct(self, value: object, node: ast.Call) -> ast.expr | None:
        """A call of a function or a class that is known already, if there is a shortcut to it."""
        values = [*node.args, *(each.value for each in node.keywords)]
        if function := self.program.compiled(value):
            return self.compiled(function, node)
        if not isinstance(value, type) or starred(node.args) or not all(each.arg for each in node.keywords):
            return None
        if _has_a_mould(value):
            self.moulds.append(f"({ast.unparse(node.func)}, {len(node.args)}, {[each.arg for each in node.keywords]})")
            operands = [call("c_ref", each) for each in values or [ast.Constant(None)]]
            return call("c_new_struct", len(self.moulds) - 1, *operands)
        if _is_named_tuple(value) and not node.keywords:
            defaults = [each.default for each in inspect.signature(value).parameters.values()][len(values) :]
            if all(type(each) in (str, int, bool) for each in defaults):
                return call("c_new_tuple", node.func, ast.Tuple([*values, *map(ast.Constant, defaults)]))
        if value in self.program.methods.get("__init__", ()) and _is_plain_class(value):
            return self.method("__init__", [call("c_blank", node.func), *node.args], node.keywords)
        return None

    def compiled(self, function: Function, node: ast.Call) -> ast.expr | None:
        """A closure is handed its Python function too, for the cells."""
        given = function.bind(node.args, node.keywords)
        if given is None:
            return None
        for name in function.parameters:
            if name not in given:
                default = function.defaults[name]
                given[name] = self.link(function.module, default.id) if isinstance(default, ast.Name) else default
        return call(function.name, *[node.func] * bool(function.cells), *map(given.__getitem__, function.parameters))

    def dispatches(self, name: str, node: ast.Call) -> bool:
        known = name in self.program.methods or (name, len(node.args)) in _CONTAINERS
        return known and all(each.arg for each in node.keywords)

    def method(self, name: str, arguments: Sequence[ast.expr], keywords: Sequence[ast.keyword]) -> ast.expr:
        """The first argument is the receiver. There is one switch for each name and shape of call."""
        names = _parameters(len(arguments) + len(keywords))
        passed = [ast.Starred(a) if starred([b]) else a for a, b in zip(names, arguments, strict=False)]
        named = [ast.keyword(each.arg, a) for each, a in zip(keywords, names[len(arguments) :], strict=True)]
        usual = ast.unparse(ast.Call(ast.Attribute(passed[0], name), passed[1:], named))
        cases = self._by_class(name, ast.Call(names[0], passed, named))
        if name == "__init__":
            cases, usual = {test: f"({made}, a0)[1]" for test, made in cases.items()}, f"({usual}, a0)[1]"
        elif not (starred(passed) or named) and (container := _CONTAINERS.get((name, len(passed) - 1))):
            cases = {f"type(a0) is {container}": usual.replace("a0", f"(<{container}>a0)", 1), **cases}
        shape = "".join("s" if starred([each]) else "p" for each in arguments)
        title = "_".join(["method", name, shape, *(each.arg or "" for each in keywords)])
        values = [each.value if isinstance(each, ast.Starred) else each for each in arguments]
        values += [each.value for each in keywords]
        return call(self._switch(title, ", ".join(map(ast.unparse, names)), cases, usual), *values)

    def indirect(self, node: ast.Call) -> ast.expr:
        """A call of a value, such as a hook."""
        title, names = f"call_{len(node.args)}", _parameters(len(node.args))
        if title not in self.switches:
            usual = call("callee", *names)
            cases = {
                f"number == {number}": ast.unparse(direct)
                for number, function in enumerate(self.program.functions.values())
                if function.positional[:1] != ["self"] and len(function.parameters) == len(names)
                if not function.defaults and (direct := self.compiled(function, usual))
            }
            parameters = ", ".join(["callee", *map(ast.unparse, names)])
            self._switch(title, parameters, cases, ast.unparse(usual), "cdef Py_ssize_t number = c_number_of(callee)")
        return call(title, node.func, *node.args)

    def _items(self) -> None:
        """`a0[a1]`, and `a0[a1] = a2`."""
        a0, a1, a2 = _parameters(3)
        plain = f"type(a0) is dict or {self._is(Counter)}"
        memos = [kind for kind in family(Memo) if inspect.getattr_static(kind, "__getitem__") is dict.__getitem__]
        cases = self._by_class("__getitem__", ast.Call(a0, [a0, a1], [])) | {plain: "c_dict_item(a0, a1, False)"}
        cases |= {self._is(kind): "c_dict_item(a0, a1, True)" for kind in memos}
        self._switch("c_get_item", "a0, a1", cases, "a0[a1]")
        cases = {plain: "c_put_item(a0, a1, a2, True)"} | self._by_class("__setitem__", ast.Call(a0, [a0, a1, a2], []))
        self._switch("c_set_item", "a2, a0, a1", cases, "c_put_item(a0, a1, a2, False)")

    def _by_class(self, name: str, node: ast.Call) -> dict[str, str]:
        calls = {kind: self.compiled(each, node) for kind, each in self.program.methods.get(name, {}).items()}
        return {self._is(kind): ast.unparse(direct) for kind, direct in calls.items() if direct}

    def _is(self, kind: type) -> str:
        if kind not in self.classes:
            self.classes.append(kind)
        return f"c_is_a(a0, {self.classes.index(kind)})"

    def _switch(self, title: str, parameters: str, cases: Mapping[str, str], usual: str, first: str = "") -> str:
        tests = {then: " or ".join(test for test in cases if cases[test] == then) for then in cases.values()}
        branches = [f"{'elif' if n else 'if'} {test}: return {then}" for n, (then, test) in enumerate(tests.items())]
        self.switches[title] = define(title, parameters, "\n".join([first, *branches, f"return {usual}"]))
        return title


def define(name: str, parameters: str, body: str) -> str:
    return f"cdef object {name}({parameters}):\n{indent(body, '    ')}\n"


def family(kind: type) -> list[type]:
    """A class and all that descend from it."""
    children: list[type] = type.__subclasses__(kind)
    return [kind, *(each for child in children for each in family(child))]


def _parameters(count: int) -> list[ast.expr]:
    return [ast.Name(f"a{place}") for place in range(count)]


def _has_a_mould(kind: type) -> bool:
    """Whether it is a struct that is nothing but its arguments and some unchanging defaults."""
    if not issubclass(kind, Struct) or hasattr(kind, "__post_init__"):
        return False
    config = kind.__struct_config__
    fresh = any(type(default).__name__ == "Factory" for default in kind.__struct_defaults__)
    return not (fresh or config.dict or config.weakref or config.cache_hash)


def _is_named_tuple(kind: type) -> bool:
    return kind.__bases__ == (tuple,) and hasattr(kind, "_fields")


def _is_plain_class(kind: type) -> bool:
    return type(kind) is type and inspect.getattr_static(kind, "__new__") is object.__new__
