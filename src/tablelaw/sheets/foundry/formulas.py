"""Foundry's formulas, such as `max(3, @attributes.hd.total)` and `sizeRoll(1, 6, @size) + 2`."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from tablelaw.sheets.lines.phrases import masked, split

MAX_FORMULA = 300

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.Mod: operator.mod, ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Eq: operator.eq, ast.NotEq: operator.ne,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "floor": math.floor, "ceil": math.ceil, "round": lambda figure: math.floor(figure + 0.5), "abs": abs,
    "min": min, "max": max, "gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le,
    "eq": operator.eq, "ne": operator.ne,
    **dict.fromkeys(("clamp", "clamped"), lambda figure, low, high: max(low, min(figure, high))),
    **dict.fromkeys(("ifelse", "ternary"), lambda test, yes=1, no=0: yes if test else no),
    "lookupRange": lambda *figures: _lookup_range(*figures),
}  # fmt: skip
# A weapon's dice from the smallest to the largest.
_STEPS = (
    "1", "1d2", "1d3", "1d4", "1d6", "1d8", "1d10", "2d6", "2d8", "3d6", "3d8", "4d6", "4d8", "6d6", "6d8", "8d6",
    "8d8", "12d6", "12d8", "16d6",
)  # fmt: skip
_SAME_STEP = {"2d4": "1d8", "1d12": "2d6", "3d4": "2d6", "2d10": "3d8"}
_COMMA = re.compile(",")
_WORKED_DICE = re.compile(r"(?<![\w)])\(_*\)(?=d[\d(])|(?<=[\d)]d)\(_*\)")  # a count or sides in brackets
_SMALL, _MEDIUM = 3, 4


class Unreadable(Exception):
    """A formula that is beyond this reader."""


def evaluate(formula: str, values: Mapping[str, float]) -> int:
    return _evaluate(_plain(formula), values)


def _evaluate(formula: str, values: Mapping[str, float]) -> int:
    try:
        return int(_value(ast.parse(_filled(formula, values).strip() or "0", mode="eval").body) // 1)
    except (SyntaxError, KeyError, TypeError, ValueError, ArithmeticError, RecursionError, MemoryError):
        raise Unreadable(formula) from None


def damage(formula: str, values: Mapping[str, float]) -> tuple[list[str], int]:
    """A damage formula's dice, and the sum of the rest."""
    text = re.sub(r"sizeRoll\(([^()]*)\)", lambda call: _size_roll(call[1], values), _plain(formula))
    for found in reversed(list(_WORKED_DICE.finditer(masked(text)))):
        text = f"{text[: found.start()]}{_evaluate(text[found.start() : found.end()], values)}{text[found.end() :]}"
    dice, bonus = [], 0
    for found in re.finditer(r"[+-]?[^+-]+", masked(text)):
        term = (
            found[0][0] + text[found.start() + 1 : found.end()]
            if found[0][0] in "+-"
            else text[found.start() : found.end()]
        )
        if rolled := re.fullmatch(r"\+? ?(\d{0,3}d\d{1,3}) ?", term):
            dice.append(rolled[1])
        else:
            bonus += _evaluate(term, values)
    return dice, bonus


def written(dice: list[str], bonus: int) -> str:
    return "+".join(dice) + (f"{bonus:+}" if bonus else "") if dice else str(bonus)


def _plain(formula: str) -> str:
    if len(formula) > MAX_FORMULA:
        raise Unreadable(formula)
    text = re.sub(r"\[[^\[\]]*\]", "", formula).replace("===", "==").replace("!==", "!=")
    return _with_calls(re.sub(r"\bif ?\(", "ifelse(", text))


def _with_calls(text: str) -> str:
    """Each `a ? b : c`, however deep in brackets, as `ifelse(a, b, c)`."""
    if "?" not in text:
        return text
    top = masked(text)
    if "," in top:
        return ", ".join(map(_with_calls, split(text, _COMMA)))
    if "?" not in top:
        for found in reversed(list(re.finditer(r"\((_+)", top))):
            text = text[: found.start(1)] + _with_calls(text[found.start(1) : found.end(1)]) + text[found.end(1) :]
        return text
    test, waiting = top.index("?"), 0
    for mark in re.finditer("[?:]", top):
        waiting += 1 if mark[0] == "?" else -1
        if not waiting:
            parts = (text[:test], text[test + 1 : mark.start()], text[mark.end() :])
            return f"ifelse({', '.join(map(_with_calls, parts))})"
    raise Unreadable(text)


def _lookup_range(figure: float, lowest: float, *steps: float) -> float:
    """Steps come in pairs: from which figure on, and what it gives."""
    for start, given in zip(steps[::2], steps[1::2], strict=True):
        if start > figure:
            break
        lowest = given
    return lowest


def _named(path: str, values: Mapping[str, float]) -> float:
    if path.startswith("item.properties.") and "item.level" in values:  # a weapon lists only those that it has
        return values.get(path.removesuffix(".value"), 0)
    return values[path]


def _filled(formula: str, values: Mapping[str, float]) -> str:
    text = re.sub(r"@([\w.]+)", lambda path: f"({_named(path[1], values)})", formula)
    if re.search(r"\d[a-zA-Z]|['\"\\]", text):  # Python would read `1if`, and warn of it
        raise Unreadable(formula)
    return text


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() | float() as figure):
            return figure
        case ast.UnaryOp(op, operand):
            return _OPERATORS[type(op)](_value(operand))
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            return _OPERATORS[type(op)](_value(left), _value(right))
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError


def _size_roll(arguments: str, values: Mapping[str, float]) -> str:
    figures = [evaluate(argument, values) for argument in arguments.split(",")]
    if len(figures) < 2:
        raise Unreadable(arguments)
    dice = f"{figures[0]}d{figures[1]}"
    size, start = (
        figures[2] if figures[2:] else int(values.get("size", _MEDIUM)),
        figures[3] if figures[3:] else _MEDIUM,
    )
    if size == start:
        return dice
    if _SAME_STEP.get(dice, dice) not in _STEPS or not (0 <= size <= 8 and 0 <= start <= 8):
        raise Unreadable(arguments)
    step = _STEPS.index(_SAME_STEP.get(dice, dice))
    for current in range(start, size):
        step += 1 if current <= _SMALL or step <= _STEPS.index("1d6") else 2
    for current in range(start, size, -1):
        step -= 1 if current <= _MEDIUM or step <= _STEPS.index("1d8") else 2
    return _STEPS[max(0, min(step, len(_STEPS) - 1))]
