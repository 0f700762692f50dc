"""Rewrites a function so that its lookups and calls take the shortcuts of `runtime/` and `Calls`."""

import ast
from functools import reduce
from typing import TypeGuard, cast

from compiler.calls import Calls, family
from compiler.functions import Function
from compiler.plain import plain_body
from compiler.syntax import call, is_slice, starred, tuple_of

# Cython has shortcuts of its own for these, or the call costs little.
_BUILT_IN = {name for kind in (str, dict, list, set, tuple) for name in vars(kind)}


class Shortcuts(ast.NodeTransformer):
    def __init__(self, calls: Calls, function: Function) -> None:
        self.calls, self.function = calls, function

    def body(self) -> list[ast.stmt]:
        return [self.visit(statement) for statement in plain_body(self.function.node)]

    def _is_global(self, node: ast.expr) -> bool:
        function = self.function
        return isinstance(node, ast.Name) and node.id in function.globals and node.id in vars(function.module)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.calls.link(self.function.module, node.id) if self._is_global(node) else node

    # Operands

    def _is_field(self, node: ast.expr) -> TypeGuard[ast.Attribute]:
        return isinstance(node, ast.Attribute) and node.attr not in self.calls.program.properties

    def _only_reads(self, node: ast.expr) -> bool:
        return self._only_reads(node.value) if self._is_field(node) else isinstance(node, ast.Name | ast.Constant)

    def _borrowed(self, node: ast.expr, peek: bool = True) -> ast.expr:
        if peek and self._is_field(node):
            return call("c_peek", self._borrowed(node.value), self.calls.site(node.attr))
        if self._is_global(node):
            return ast.Name("<PyObject *>" + ast.unparse(self.visit(node)))
        return call("c_ref", self.visit(node))

    def _helper(self, name: str, *operands: ast.expr) -> ast.Call:
        """C reads a borrowed field after all else, so only one is borrowed, with nothing after it that could act."""
        safe = [each for place, each in enumerate(operands, 1) if all(map(self._only_reads, operands[place:]))]
        chosen = next(filter(self._is_field, safe), None)
        return call(name, *(self._borrowed(each, each is chosen) for each in operands))

    # Fields and items

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if not isinstance(node.ctx, ast.Load):
            return self.generic_visit(node)
        if self._is_field(node):
            return call("c_field", self._borrowed(node.value), self.calls.site(node.attr))
        return self.calls.property(self.visit(node.value), node.attr)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        numbered = isinstance(node.slice, ast.Constant) and isinstance(node.slice.value, int)
        if not isinstance(node.ctx, ast.Load) or numbered or is_slice(node.slice):
            return self.generic_visit(node)
        return self._helper("c_item", node.value, node.slice)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node.targets:
            case [ast.Attribute(owner, name)]:
                setting = self._helper("c_set_field", node.value, owner)
                return ast.Expr(call("c_set_field", *setting.args, self.calls.site(name)))
            case [ast.Subscript(owner, key)] if not is_slice(key):
                return ast.Expr(call("c_set_item", *map(self.visit, (node.value, owner, key))))
        return self.generic_visit(node)

    def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
        self.generic_visit(node)
        return tuple_of(node.elts) if isinstance(node.ctx, ast.Load) else node

    # Tests

    def _test(self, node: ast.expr) -> ast.expr:
        """An expression of which only the truth matters."""
        match node:
            case ast.BoolOp(operator, parts):
                return ast.BoolOp(operator, [*map(self._test, parts)])
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as operator], [right]):
                return self._helper("c_equal" if isinstance(operator, ast.Eq) else "c_unequal", left, right)
            case ast.Compare() | ast.UnaryOp(ast.Not()) | ast.Constant():
                return cast(ast.expr, self.visit(node))
        return self._helper("c_truth", node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        match node:
            case ast.Compare(left, [ast.In() | ast.NotIn() as operator], [right]):
                test = self._helper("c_contains", left, right)
            case ast.Compare(left, [ast.Is() | ast.IsNot() as operator], [right]) if self._is_field(left):
                test = self._helper("c_same", left, right)
            case _:
                return self.generic_visit(node)
        return ast.UnaryOp(ast.Not(), test) if isinstance(operator, ast.NotIn | ast.IsNot) else test

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        if isinstance(node.op, ast.Not):
            return ast.UnaryOp(node.op, self._test(node.operand))
        return self.generic_visit(node)

    def visit_If(self, node: ast.If | ast.While) -> ast.AST:
        node.test, node.body = self._test(node.test), [*map(self.visit, node.body)]
        node.orelse = [*map(self.visit, node.orelse)]
        return node

    visit_While = visit_If

    # Numbers

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if isinstance(node.op, ast.Mult | ast.Pow | ast.LShift):  # these soon overflow a C number
            return ast.BinOp(self._boxed(node.left), node.op, self.visit(node.right))
        return self.generic_visit(node)

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        """Unless it is boxed, Cython makes the 1 of `1.5 if a else 1` a float."""
        return ast.IfExp(self._test(node.test), self._boxed(node.body), self._boxed(node.orelse))

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        return ast.BoolOp(node.op, [*map(self._boxed, node.values)])

    def _boxed(self, node: ast.expr) -> ast.expr:
        """A Python object, where Cython might have used a C number."""
        match node:
            case ast.Constant(value):
                number = type(value) in (int, float)
            case ast.Call(ast.Name(name) as callee):
                number = name in self.function.globals and not self._is_global(callee)
            case _:
                number = isinstance(node, ast.BinOp) or (
                    isinstance(node, ast.UnaryOp) and not isinstance(node.op, ast.Not)
                )
        visited = cast(ast.expr, self.visit(node))
        return call("c_boxed", visited) if number else visited

    # Calls

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Attribute(owner, "get"), [key, *rest], []) if len(rest) < 2 and not starred(node.args):
                return self._helper("c_get" if rest else "c_get_one", owner, key, *rest)
            case ast.Call(ast.Attribute(owner, "isdisjoint"), [other], []) if not starred(node.args):
                return self._helper("c_isdisjoint", owner, other)
            case ast.Call(ast.Name("min" | "max") as builtin, [_, _, *_], []) if not self._is_global(builtin):
                return ast.Call(builtin, [*map(self._boxed, node.args)], [])
        callee = node.func
        node.args, node.keywords = [*map(self.visit, node.args)], [*map(self.visit, node.keywords)]
        match callee:
            case ast.Attribute(ast.Call(ast.Name("super"), []), name):
                return self._inherited(name, node)
            case ast.Attribute(owner, name) if self.calls.dispatches(name, node):
                return self.calls.method(name, [self.visit(owner), *node.args], node.keywords)
            case ast.Attribute(owner, name) if name in _BUILT_IN:
                callee.value = self.visit(owner)
                return node
            case ast.Name(name) if name in self.function.globals:
                node.func = self.visit(callee)
                return self.calls.direct(vars(self.function.module).get(name), node) or node
        node.func = self.visit(callee)
        return node if node.keywords or starred(node.args) else self.calls.indirect(node)

    def _inherited(self, name: str, node: ast.Call) -> ast.expr:
        """A C function has no `super()` of its own."""
        function, path = self.function, self.function.code.co_qualname.rpartition(".")[0]
        own_class = cast(type, reduce(getattr, path.split("."), function.module))
        this = ast.Name(function.positional[0])
        node.func = ast.Attribute(call("super", self.calls.link(function.module, path), this), name)
        parent = self.calls.program.compiled(getattr(own_class.__mro__[1], name, None))
        if parent is None or parent.cells or any(len(each.__bases__) > 1 for each in family(own_class)):
            return node
        return self.calls.compiled(parent, ast.Call(node.func, [this, *node.args], node.keywords)) or node
