"""Finds the tests that surely assert nothing: not themselves, and not through anything that they use."""

from __future__ import annotations

import ast
import re
import sys
import sysconfig
from pathlib import Path
from typing import Iterator

from syntax import called_name

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
MAY_ASSERT = re.compile(
    r"assert|check|verif|expect|valid|ensure|must|should|require|fail|raise|warns|deprecated_call|compare|snapshot"
    r"|approve|regression|(?:^|_)(?:test|exit|exec|eval|getattr)",
    re.IGNORECASE,
)
HELPER_MODULE = re.compile(r"test|helper|support|fixture", re.IGNORECASE)
HELPER_SOURCE = re.compile(r"\bassert|AssertionError|\.(?:fail|raises)\(")
SOURCE_FOLDERS = ("", "src", "lib")
PLAIN_MODULES = {"pytest", "unittest", "mock"}
PLAIN_ARGUMENTS = {"self", "cls", "tmp_path", "tmpdir", "monkeypatch", "capsys", "capfd", "caplog", "mocker"}
PLAIN_BASES = {"TestCase", "IsolatedAsyncioTestCase", "object"}
SETS_A_TRAP = {"usefixtures", "filterwarnings", "simplefilter", "side_effect", "timeout"}
AROUND_EACH_TEST = re.compile(r"(?:async)?(?:set_?up|tear_?down)|run$|__", re.IGNORECASE)


def live_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, less what follows a `return` or stands under `if False`."""
    yield node
    for field, value in ast.iter_fields(node):
        if field == "body" and isinstance(getattr(node, "test", None), ast.Constant) and not node.test.value:
            continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from live_nodes(child)
            if isinstance(child, ast.Return):
                break


def is_plain_module(name: str, level: int, test_file: Path) -> bool:
    """Is it the standard library, or code of the project that has nothing to do with testing?"""
    parts = [part for part in name.split(".") if part]
    if level == 0 and parts[0] in PLAIN_MODULES:
        return True
    if HELPER_MODULE.search(name):
        return False
    parents = list(test_file.parents)
    for folder in parents[level - 1 : level] if level else [up / sub for up in parents for sub in SOURCE_FOLDERS]:
        stem = folder.joinpath(*parts)
        for file in (stem.parent / f"{stem.name}.py", stem / "__init__.py"):
            if file.is_file():
                among_tests = HELPER_MODULE.fullmatch(folder.name.rstrip("s"))
                return not among_tests and not HELPER_SOURCE.search(file.read_text("latin-1"))
    if level:
        return False
    library = Path(sysconfig.get_path("stdlib"))
    known = getattr(sys, "stdlib_module_names", sys.builtin_module_names)
    return parts[0] in known or (library / parts[0]).is_dir() or (library / f"{parts[0]}.py").is_file()


class Module:
    def __init__(self, tree: ast.Module, path: Path) -> None:
        self.definitions: dict[str, list[ast.AST]] = {}
        self.foreign: set[str] = set()
        self.automatic: list[ast.AST] = []
        for node in ast.walk(tree):
            if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
                self.definitions.setdefault(node.name, []).append(node)
                if AROUND_EACH_TEST.match(node.name) or any("autouse" in ast.dump(d) for d in node.decorator_list):
                    self.automatic.append(node)
            elif isinstance(node, (ast.Import, ast.ImportFrom)):
                for alias in node.names:
                    if not self.is_plain_import(node, alias, path):
                        self.foreign.add(alias.asname or alias.name.partition(".")[0])
        for scope in (tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))):
            for node in scope.body:
                for target in node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]:
                    if isinstance(target, ast.Name):
                        self.definitions.setdefault(target.id, []).append(node)
        self.automatic += self.definitions.get("pytestmark", [])

    @staticmethod
    def is_plain_import(node: ast.Import | ast.ImportFrom, alias: ast.alias, path: Path) -> bool:
        if isinstance(node, ast.Import):
            return is_plain_module(alias.name, 0, path)
        package = node.module or ""
        if alias.asname and MAY_ASSERT.search(alias.name):
            return False
        submodule = Path(*package.split("."), f"{alias.name}.py")
        if any((up / sub / submodule).is_file() for up in path.parents for sub in SOURCE_FOLDERS):
            return is_plain_module(f"{package}.{alias.name}", node.level, path)
        return is_plain_module(package, node.level, path)

    def takes_foreign_fixture(self, function: ast.FunctionDef) -> bool:
        rows = " ".join(
            ast.dump(decorator.args[0])
            for decorator in function.decorator_list
            if called_name(decorator) == "parametrize" and getattr(decorator, "args", None)
        )
        known = PLAIN_ARGUMENTS | set(re.findall(r"\w+", rows)) | set(self.definitions)
        return any(argument.arg not in known for argument in function.args.args + function.args.kwonlyargs)

    def may_assert(self, roots: list[ast.AST]) -> bool:
        pending, seen = [*roots, *self.automatic], set()
        while pending:
            owner = pending.pop()
            fixture = any(called_name(decorator) == "fixture" for decorator in getattr(owner, "decorator_list", []))
            if isinstance(owner, FUNCTIONS) and (fixture or owner in roots) and self.takes_foreign_fixture(owner):
                return True
            for node in live_nodes(owner):
                if isinstance(node, (ast.Assert, ast.Raise)):
                    return True
                name = getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "arg", None) or ""
                if name in self.foreign or name in SETS_A_TRAP:
                    return True
                # A variable called `expected` asserts nothing by being there.
                is_variable = isinstance(node, ast.arg) or isinstance(getattr(node, "ctx", None), ast.Store)
                if not is_variable and name not in PLAIN_BASES and MAY_ASSERT.search(name):
                    return True
                if name not in seen:
                    seen.add(name)
                    pending += self.definitions.get(name, [])
        return False


def bare_tests(tree: ast.Module, path: str) -> list[str]:
    """Their names, as results give them, without the row."""
    module = Module(tree, Path(path))
    bare: dict[str, bool] = {}

    def visit(scope: ast.Module | ast.ClassDef, parents: list[str], around: list[ast.AST]) -> None:
        for node in scope.body:
            if isinstance(node, ast.ClassDef):
                if all(called_name(base) in PLAIN_BASES for base in node.bases):
                    visit(node, [*parents, node.name], [*around, *node.decorator_list, *node.bases])
            elif isinstance(node, FUNCTIONS) and node.name.startswith("test"):
                bare[" > ".join([*parents, node.name])] = not module.may_assert([node, *around])

    if "*" not in module.foreign:
        visit(tree, [], [])
    return [name for name, is_bare in bare.items() if is_bare]
