"""Finds the lines where a failing assertion may fairly leave its test green."""

from __future__ import annotations

import ast
import re

CATCH_ALL = {"AssertionError", "Exception", "BaseException", "failureException"}
EXPECTS_FAILURE = re.compile(r"(?i)raises|throws|fail|expect|retry|attempt|catch(?!_warn)|error|exception")
ONLY_TELLS = {"print", "print_exc", "debug", "info", "warn", "warning", "error", "exception"}


def called_name(node: ast.AST) -> str:
    """The last name in `a.b`, `a.b()` or `a.b[0]`."""
    while isinstance(node, (ast.Call, ast.Subscript)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def catches_assertions(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or any(called_name(node) in CATCH_ALL for node in ast.walk(handler.type))


def does_nothing(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant) or called_name(statement.value) in ONLY_TELLS
    return isinstance(statement, ast.Pass)


def is_failing(node: ast.AST) -> bool:
    if isinstance(node, ast.Assert):
        return isinstance(node.test, ast.Constant) and not node.test.value
    return isinstance(node, ast.Raise) or (isinstance(node, ast.Call) and called_name(node) == "fail")


def handles_failure(node: ast.Try, scope_fails: bool) -> bool:
    """Does this `try` make use of a failed assertion? One that only drops it is what falsifying is to expose."""
    handlers = [handler for handler in node.handlers if catches_assertions(handler)]
    if not handlers:
        return False
    if node.orelse or scope_fails:
        return True
    return not all(
        does_nothing(part) or isinstance(part, ast.Continue) or (isinstance(part, ast.Return) and part.value is None)
        for handler in handlers
        for part in handler.body
    )


def unsure_lines(tree: ast.Module) -> list[tuple[int, int]]:
    ranges = set()
    for scope in ast.walk(tree):
        if not isinstance(scope, (ast.FunctionDef, ast.AsyncFunctionDef)):
            continue
        nodes = list(ast.walk(scope))
        scope_fails = any(is_failing(node) for node in nodes)
        if any(called_name(decorator) == "fixture" for decorator in scope.decorator_list):
            ranges.add((scope.lineno, scope.end_lineno))
        for node in nodes:
            if hasattr(node, "handlers") and handles_failure(node, scope_fails):
                ranges.add((node.lineno, node.body[-1].end_lineno))
            elif isinstance(node, (ast.With, ast.AsyncWith)):
                if any(EXPECTS_FAILURE.search(called_name(item.context_expr)) for item in node.items):
                    ranges.add((node.lineno, node.end_lineno))
    return sorted(ranges)
