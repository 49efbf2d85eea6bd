"""What a test is called, and where it is."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unittest import TestCase

# Tests may change the working folder.
STARTED_IN = os.getcwd()


def pytest_name(node_id: str) -> str:
    name = node_id.partition("::")[2] or node_id
    # xdist adds "@group".
    if name.rfind("@") > name.rfind("]"):
        name = name.rpartition("@")[0]
    parents, bracket, row = name.partition("[")
    return parents.replace("::", " > ") + bracket + row


def module_file(name: str) -> str | None:
    file = getattr(sys.modules.get(name), "__file__", None)
    return os.path.join(STARTED_IN, file) if file else None


def unittest_place(test: TestCase) -> dict[str, object]:
    doctest = getattr(test, "_dt_test", None)
    if doctest is not None:
        file = os.path.join(STARTED_IN, doctest.filename) if doctest.filename else None
        return {"file": file, "name": doctest.name, "line": (doctest.lineno or 0) + 1}
    function = getattr(test, "_testFunc", None)
    if function is not None:
        file, name = module_file(function.__module__), test.id()
    else:
        kind = type(test)
        file = module_file(kind.__module__)
        function = getattr(kind, getattr(test, "_testMethodName", ""), None)
        # An id of the test's own making tells apart the instances of one method.
        own = test.id().rpartition(f"{kind.__qualname__}.")[2]
        name = " > ".join([*kind.__qualname__.split("."), own])
    for _ in range(20):
        function = getattr(function, "__wrapped__", function)
    code = getattr(function, "__code__", None)
    here = code is not None and os.path.join(STARTED_IN, code.co_filename) == file
    return {"file": file, "name": name, "line": code.co_firstlineno if here else None}
