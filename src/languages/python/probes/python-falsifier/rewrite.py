"""Reads {path, source, log} as JSON, and prints {text, falsified}: the test file with its equalities wrapped."""

from __future__ import annotations

import ast
import json
import re
import sys

from bare_tests import bare_tests
from syntax import called_name, unsure_lines

HOOK = "_donewhen_"
METHODS = {
    **{f"assert{kind}Equal": "equal" for kind in ("", "List", "Tuple", "Dict", "Set", "Sequence", "MultiLine")},
    "assertEquals": "equal",
    "assertCountEqual": "members",
    "assertAlmostEqual": "near",
    "assertIs": "same",
    "assertIsNone": "same",
}
EXPECTED_NAME = re.compile(r"(?:^|_)(?:exp|expect|expected|want|wanted|golden)(?:_|$)", re.IGNORECASE)
MATCHER = re.compile(r"\b(?:ANY|approx)\b")


def is_literal(node: ast.expr) -> bool:
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError):
        return False
    return True


def how_expected(node: ast.expr) -> int:
    if is_literal(node):
        return 4
    if EXPECTED_NAME.search(called_name(node)) or called_name(node) in ("approx", "ANY"):
        return 3
    if isinstance(node, (ast.List, ast.Tuple, ast.Dict, ast.Set, ast.JoinedStr)):
        return 2
    return 0 if isinstance(node, (ast.Call, ast.Await)) else 1


class Rewriter(ast.NodeVisitor):
    def __init__(self, source: str) -> None:
        self.insertions: list[tuple[int, int, str]] = []
        self.falsified = 0
        self.uses_matchers = bool(MATCHER.search(source))

    def wrap(self, node: ast.expr, opening: str, closing: str = ")") -> None:
        self.insertions.append((node.lineno, node.col_offset, opening))
        self.insertions.append((node.end_lineno, node.end_col_offset, closing))
        self.falsified += 1

    def side(self, left: ast.expr, right: ast.expr) -> str:
        side = "left" if how_expected(left) > how_expected(right) else "right"
        expected, actual = (left, right) if side == "left" else (right, left)
        # `ANY` in a result is a cheat, unless the test itself may have put it there.
        sure = how_expected(expected) >= 3 and not (self.uses_matchers and not isinstance(actual, ast.Call))
        return side.upper() if sure and not MATCHER.search(ast.dump(actual)) else side

    def must_hold(self, node: ast.expr) -> None:
        """Wraps the equalities that cannot be false while `node` is true."""
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
            for part in node.values:
                self.must_hold(part)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "all":
            if len(node.args) == 1 and isinstance(node.args[0], (ast.GeneratorExp, ast.ListComp)):
                self.must_hold(node.args[0].elt)
        elif isinstance(node, ast.Compare) and len(node.ops) == 1:
            left, right = node.left, node.comparators[0]
            if isinstance(node.ops[0], ast.Eq):
                self.wrap(left, f"{HOOK}.equal({self.side(left, right)!r}, (", "))")
            elif isinstance(node.ops[0], ast.Is) and isinstance(right, ast.Constant):
                self.wrap(right, f"{HOOK}.unlike(")

    def visit_Assert(self, node: ast.Assert) -> None:
        self.must_hold(node.test)

    def visit_Expr(self, node: ast.Expr) -> None:
        call = node.value
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Attribute):
            return
        name, args = call.func.attr, call.args
        if not args or any(isinstance(arg, ast.Starred) for arg in args[:2]):
            return
        if name == "assertTrue":
            self.must_hold(args[0])
        elif name in METHODS and (len(args) > 1 or name == "assertIsNone"):
            side = self.side(args[0], args[1]) if METHODS[name] == "equal" else ""
            self.wrap(call.func, f"{HOOK}.method({METHODS[name]!r}, {side!r}, ")


def header_insertion(tree: ast.Module, header: str, line_count: int) -> tuple[int, int, str]:
    """It shares a line with a simple statement, after the docstring and `__future__` imports, which must come first."""
    opening = [node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    if not opening and ast.get_docstring(tree) is not None:
        opening = tree.body[:1]
    if opening:
        return opening[-1].end_lineno, opening[-1].end_col_offset, f"; {header}"
    for node in tree.body:
        if "body" not in node._fields and "cases" not in node._fields:
            return node.lineno, node.col_offset, f"{header}; "
    return line_count + 1, 0, f"\n{header}\n"


def rewrite(path: str, source: str, log: str) -> dict[str, object]:
    mark = "\ufeff" if source.startswith("\ufeff") else ""
    source = source[len(mark) :]
    tree = ast.parse(source)
    rewriter = Rewriter(source)
    rewriter.visit(tree)
    settings = f"{log!a}, globals(), {unsure_lines(tree)!a}, {bare_tests(tree, path)!a}"
    header = f"{HOOK} = __import__('donewhen_probe.falsified').falsified.Falsified({settings})"
    # Columns count the bytes of UTF-8.
    lines = [*source.encode().splitlines(keepends=True), b""]
    insertions = [header_insertion(tree, header, len(lines) - 1), *rewriter.insertions]
    for line, column, text in reversed(sorted(insertions, key=lambda insertion: insertion[:2])):
        old = lines[line - 1]
        # `assert"a" == b` has no space to keep a name apart from the keyword.
        space = b" " if text.startswith(HOOK) and old[:column][-1:].isalpha() else b""
        lines[line - 1] = old[:column] + space + text.encode() + old[column:]
    text = b"".join(lines).decode()
    ast.parse(text)
    return {"text": mark + text, "falsified": rewriter.falsified}


if __name__ == "__main__":
    print(json.dumps(rewrite(**json.loads(sys.stdin.buffer.read()))))
