"""Small pieces of syntax tree."""

import ast
from collections.abc import Sequence
from functools import reduce
from itertools import groupby


def call(name: str, *arguments: ast.expr | int) -> ast.Call:
    return ast.Call(ast.Name(name), [ast.Constant(each) if isinstance(each, int) else each for each in arguments], [])


def assign(target: ast.expr, value: ast.expr) -> ast.Assign:
    return ast.Assign([target], value, lineno=0)


def starred(arguments: Sequence[ast.expr]) -> bool:
    return any(isinstance(each, ast.Starred) for each in arguments)


def is_slice(index: ast.expr) -> bool:
    return any(isinstance(each, ast.Slice) for each in (index.elts if isinstance(index, ast.Tuple) else [index]))


def tuple_of(parts: Sequence[ast.expr]) -> ast.expr:
    """`(*a, b)` as `tuple(a) + (b,)`, which needs no list."""
    pieces: list[ast.expr] = []
    for spread, run in groupby(parts, lambda part: isinstance(part, ast.Starred)):
        some = list(run)
        pieces += [call("tuple", each.value) for each in some if isinstance(each, ast.Starred)]
        pieces += [] if spread else [ast.Tuple(some)]
    return reduce(lambda left, right: ast.BinOp(left, ast.Add(), right), pieces or [ast.Tuple([])])
