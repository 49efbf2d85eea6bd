"""Finds a value that an honest result cannot equal."""

from __future__ import annotations

import os
import re
import sys
from typing import Callable

MATCHER_HOME = re.compile(r"-packages/|/(?:unittest|tests?|testing)/|/(?:test_|conftest)[^/]*$|_test\.py$")
DEEPEST = 8


class Unlike:
    __slots__ = ()

    def __repr__(self) -> str:
        return "<falsified by donewhen>"


def candidates(value: object) -> list[object]:
    """Those of the same type come first. They are far off, to get past tolerances and patterns."""
    kind = type(value)
    if kind is bool:
        return [not value]
    if kind in (int, float):
        return [abs(value) * 3 + 7919, -104729, 0, Unlike()]
    if kind is str:
        return [f"falsified {value} 7", "", Unlike()]
    if kind is bytes:
        return [b"falsified " + value + b" 7", b"", Unlike()]
    if kind in (list, tuple):
        return [value + kind([Unlike()]), Unlike()]
    if kind in (set, frozenset):
        return [value | {Unlike()}, Unlike()]
    if kind is dict:
        return [{**value, "falsified": Unlike()}, Unlike()]
    return [Unlike()]


def is_matcher(value: object) -> bool:
    """Does its equality come from a library or from the tests, where matching anything is a fair thing to do?"""
    owner = next(kind for kind in type(value).__mro__ if "__eq__" in vars(kind))
    file = getattr(sys.modules.get(owner.__module__), "__file__", None) or ""
    return owner.__module__ == "__main__" or bool(MATCHER_HOME.search("/".join(file.split(os.sep)[-4:])))


def holds(compare: Callable[[object, object], object], actual: object, expected: object) -> bool:
    try:
        return bool(compare(actual, expected))
    except Exception:
        return False


class Change:
    """A changed expected value. `must_fail` is false where the other side may fairly match it anyway."""

    def __init__(
        self, compare: Callable[[object, object], object], actual: object, expected: object, spelt_out: bool
    ) -> None:
        self.compare = compare
        self.spelt_out = spelt_out
        self.must_fail = False
        self.value = self.changed(actual, expected, 0)

    def changed(self, actual: object, expected: object, depth: int) -> object:
        kind = type(expected)
        # A longer list differs whatever it holds, which would hide always-equal members.
        if kind in (list, tuple, dict) and type(actual) is kind and expected and depth < DEEPEST:
            if kind is dict:
                return {key: self.changed(actual.get(key), value, depth + 1) for key, value in expected.items()}
            if len(actual) == len(expected):
                return kind(self.changed(left, right, depth + 1) for left, right in zip(actual, expected))
        values = candidates(expected)
        for value in values:
            if not holds(self.compare, actual, value):
                self.must_fail = True
                return value
        if self.spelt_out or not is_matcher(actual):
            self.must_fail = True
        return values[0]
