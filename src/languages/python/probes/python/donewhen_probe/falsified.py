"""What a falsified test file calls. It writes the log that src/languages/python/falsifier.ts reads."""

from __future__ import annotations

import operator
import sys
from types import FrameType
from typing import Callable

from .changes import Change, Unlike
from .names import pytest_name, unittest_place
from .report import append, open_for_appending


def running_test(frame: FrameType | None) -> dict[str, object] | None:
    """The outermost test on the stack, since a test may run others."""
    found = None
    while frame is not None:
        module, function = frame.f_globals.get("__name__"), frame.f_code.co_name
        if module == "_pytest.runner" and function == "pytest_runtest_call":
            item = frame.f_locals["item"]
            found = {"file": str(getattr(item, "path", None) or item.fspath), "name": pytest_name(item.nodeid)}
        elif module == "unittest.case" and function == "run":
            found = unittest_place(frame.f_locals["self"])
        frame = frame.f_back
    return found


class Operand:
    """Stands left of `==`, so that both sides are known before either is changed."""

    def __init__(self, value: object, compare: Callable[[object, object, FrameType], object]) -> None:
        self.value = value
        self.compare = compare

    def __eq__(self, other: object) -> object:
        return self.compare(self.value, other, sys._getframe(1))


class Falsified:
    def __init__(self, log: str, module: dict[str, object], unsure: list[tuple[int, int]], bare: list[str]) -> None:
        self.descriptor = open_for_appending(log)
        self.module = module
        self.unsure = unsure
        self.noted: set[str] = set()
        append(self.descriptor, {"file": module["__file__"], "bare": bare})

    def failure_would_show(self, frame: FrameType | None) -> bool:
        """Only if this file's own code leads from the test to here: a thread or a callback may drop the error."""
        while frame is not None and frame.f_globals is self.module:
            if any(first <= frame.f_lineno <= last for first, last in self.unsure):
                return False
            outer = frame.f_back
            if outer is None or outer.f_globals is not self.module:
                return frame.f_code.co_name.startswith(("test", "runTest"))
            frame = outer
        return False

    def claim(self, frame: FrameType) -> bool:
        """Notes that the running test must now fail, if that is sure."""
        test = running_test(frame) if self.failure_would_show(frame) else None
        if test is not None and str(test) not in self.noted:
            self.noted.add(str(test))
            append(self.descriptor, test)
        return test is not None

    def operands(self, left: object, right: object, side: str, frame: FrameType) -> tuple[object, object]:
        """`side` is where the expected value is, in capitals if the source spells it out."""
        if side.lower() == "left":
            change = Change(lambda actual, expected: expected == actual, right, left, side.isupper())
            return (change.value, right) if change.must_fail and self.claim(frame) else (left, right)
        change = Change(operator.eq, left, right, side.isupper())
        return (left, change.value) if change.must_fail and self.claim(frame) else (left, right)

    def equal(self, side: str, value: object) -> Operand:
        return Operand(value, lambda left, right, frame: operator.eq(*self.operands(left, right, side, frame)))

    def unlike(self, value: object) -> object:
        return Unlike() if self.claim(sys._getframe(1)) else value

    def method(self, kind: str, side: str, check: Callable[..., object]) -> Callable[..., object]:
        def falsified_check(first: object, *rest: object, **options: object) -> object:
            frame = sys._getframe(1)
            if kind == "equal":
                return check(*self.operands(first, rest[0], side, frame), *rest[1:], **options)
            if not self.claim(frame):
                return check(first, *rest, **options)
            if kind == "members":
                return check(first, [*rest[0], Unlike()], *rest[1:], **options)
            if kind == "near":
                return check(float("nan"), *rest, **options)
            return check(Unlike(), *rest, **options)

        return falsified_check
