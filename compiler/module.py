"""The text of the Cython module."""

import ast
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from textwrap import indent
from typing import Any

from compiler.calls import Calls, define
from compiler.functions import Function
from compiler.program import Program
from compiler.shortcuts import Shortcuts

RUNTIME = Path(__file__).with_name("runtime")


def module_text(program: Program, entries: Sequence[Callable[..., Any]], sources: Mapping[str, int]) -> str:
    """Its `link()` gives the compiled `entries`, which are all that Python can call. It keeps `sources` as SOURCES."""
    calls = Calls(program)
    definitions = [_definition(calls, function) for function in program.functions.values()]
    sizes = {"SITES": len(calls.sites), "CLASSES": len(calls.classes), "MOULDS": len(calls.moulds)}
    defines = "".join(f"#define {name} {size}\n" for name, size in sizes.items())
    ways_in = [program.functions[entry.__module__, entry.__code__] for entry in entries]
    return "\n".join(
        [
            "cdef extern from *:\n" + indent(f'"""\n{defines}"""', "    "),
            (RUNTIME / "head.pxi").read_text("utf-8"),
            f"SOURCES = {dict(sources)!r}",
            *(f"cdef object {name}" for name in calls.links),
            *definitions,
            *calls.switches.values(),
            *map(_entry, ways_in),
            _link(calls, ways_in),
        ]
    )


def _definition(calls: Calls, function: Function) -> str:
    cells = [f"{name} = c_cell(_closure, {place})" for name, place in function.cells.items()]
    body = ast.unparse(ast.Module(Shortcuts(calls, function).body(), []))
    parameters = ["_closure"] * bool(cells) + function.parameters
    return define(function.name, ", ".join(parameters), "\n".join([*cells, body]))


def _entry(function: Function) -> str:
    given = ", ".join(function.parameters)
    return f"def enter_{function.name}({given}):\n    try: return {function.name}({given})\n    finally: c_forget()\n"


def _link(calls: Calls, ways_in: list[Function]) -> str:
    keys = [function.key for function in calls.program.functions.values()]
    classes = [f"find({kind.__module__!r}, {kind.__qualname__!r})" for kind in calls.classes]
    entries = [f"find({each.module.__name__!r}, {each.code.co_qualname!r}): enter_{each.name}" for each in ways_in]
    members = [
        (kind.__module__, f"{kind.__qualname__}.{name}{getter}", function.key)
        for book, getter in ((calls.program.methods, ""), (calls.program.properties, ".fget"))
        for name, functions in book.items()
        for kind, function in functions.items()
    ]
    lines = [
        f"global {', '.join(['item_by_class', *calls.links])}",
        "item_by_class = c_get_item",
        f"for module, path, key in {tuple(members)!r}: unchanged(find(module, path), key)",
        *(f"{name} = {found}" for name, found in calls.links.items()),
        f"prepare({tuple(calls.sites)!r}, [{', '.join(classes)}], {keys!r}, [{', '.join(calls.moulds)}])",
        f"return {{{', '.join(entries)}}}",
    ]
    return "def link():\n" + indent("\n".join(lines), "    ")
