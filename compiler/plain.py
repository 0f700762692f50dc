"""A function's body in plainer Python: no narration, no annotations, and one store to a statement."""

import ast
from copy import deepcopy
from itertools import count

from compiler.functions import Definition
from compiler.syntax import assign, is_slice, starred


def plain_body(node: Definition) -> list[ast.stmt]:
    body: list[ast.stmt] = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
    module = ast.Module(deepcopy(body), [])
    for step in (_Silence(), _Unannotate(), _OneStoreEach()):
        step.visit(module)
    return module.body


def _known(test: ast.expr) -> bool | None:
    """How a test must come out, whatever its other parts do."""
    match test:
        case ast.Constant(value):
            return bool(value)
        case ast.UnaryOp(ast.Not(), operand):
            return None if (inner := _known(operand)) is None else not inner
        case ast.BoolOp(operator, parts) if (decisive := isinstance(operator, ast.Or)) in map(_known, parts):
            return decisive
    return None


class _Silence(ast.NodeTransformer):
    """Compiled code runs only at tables that nobody listens to."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if ast.unparse(node) == "table.listening" and isinstance(node.ctx, ast.Load):
            return ast.Constant(False)
        return self.generic_visit(node)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        known = [_known(part) for part in node.values]
        if (decisive := isinstance(node.op, ast.Or)) in known:
            del node.values[known.index(decisive) + 1 :]
        return node if len(node.values) > 1 else node.values[0]

    def visit_If(self, node: ast.If) -> ast.AST:
        self.generic_visit(node)
        if _known(node.test) is False:
            node.body = [ast.Pass()]
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        if _known(node.test) is False:
            node.body = ast.Constant(None)
        return node


class _Unannotate(ast.NodeTransformer):
    """Cython would enforce them."""

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return assign(node.target, node.value) if node.value else ast.Pass()

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)


class _OneStoreEach(ast.NodeTransformer):
    """Afterward an attribute or an item is assigned only as `a.b = c` or `a[b] = c`, in Python's own order."""

    def __init__(self) -> None:
        self._numbers = count()

    def _hold(self, value: ast.expr, steps: list[ast.stmt]) -> ast.Name:
        held = ast.Name(f"_held{next(self._numbers)}", ast.Load())
        steps.append(assign(held, value))
        return held

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        steps: list[ast.stmt] = []
        if not any(isinstance(each, ast.Attribute | ast.Subscript) for t in node.targets for each in ast.walk(t)):
            return [node]
        value = self._hold(node.value, steps) if len(node.targets) > 1 else node.value
        for target in node.targets:
            if isinstance(target, ast.Tuple) and not starred(target.elts):
                parts = [ast.Name(f"_held{next(self._numbers)}", ast.Load()) for _ in target.elts]
                steps.append(assign(ast.Tuple([*parts], ast.Store()), value))
                for each, part in zip(target.elts, parts, strict=True):
                    steps += self.visit_Assign(assign(each, part))
            else:
                steps.append(assign(target, value))
        return steps

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        steps: list[ast.stmt] = []
        target = node.target
        if isinstance(target, ast.Name) or (isinstance(target, ast.Subscript) and is_slice(target.slice)):
            return [node]
        target.value = self._hold(target.value, steps)
        if isinstance(target, ast.Subscript):
            target.slice = self._hold(target.slice, steps)
        source = deepcopy(target)
        source.ctx = ast.Load()
        held = self._hold(source, steps)
        return [*steps, ast.AugAssign(held, node.op, node.value), assign(target, held)]
