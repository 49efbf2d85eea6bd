"""Turns the calls that a unittest result gets into records."""

from __future__ import annotations

import os
import sys
import traceback
from types import TracebackType
from typing import Callable, Iterator, Tuple, Type
from unittest import BaseTestSuite, TestCase, TestResult

from .names import unittest_place
from .report import Report

Failure = Tuple[Type[BaseException], BaseException, TracebackType]

STATUS_BY_METHOD = {
    "addSuccess": "passed",
    "addFailure": "failed",
    "addError": "failed",
    "addSkip": "skipped",
    "addExpectedFailure": "skipped",
    "addUnexpectedSuccess": "failed",
}
METHODS = ("startTest", "stopTest", "addSubTest", *STATUS_BY_METHOD)


def is_own(file: str) -> bool:
    return os.path.basename(os.path.dirname(file)) not in ("unittest", "donewhen_probe") and not file.startswith("<")


def described(failure: Failure) -> str:
    kind, error, stack = failure
    frames = [frame for frame in traceback.extract_tb(stack) if is_own(frame.filename)]
    return "".join(traceback.format_exception_only(kind, error) + traceback.format_list(frames))


def report_crash(report: Report, error: BaseException) -> None:
    """A module that is named, and not discovered, takes the whole run down when it cannot be loaded."""
    files = [frame.filename for frame in traceback.extract_tb(error.__traceback__) if is_own(frame.filename)]
    file = files[0] if files else getattr(error, "filename", None)
    if file:
        report.load_error(os.path.abspath(file), described((type(error), error, error.__traceback__)))


def cases_in(suite: object) -> Iterator[TestCase]:
    if isinstance(suite, BaseTestSuite):
        for member in suite._tests:
            yield from cases_in(member)
    elif isinstance(suite, TestCase):
        yield suite


def file_of_module(name: str) -> str:
    """For a module that was named on the command line, the loader tells only the last part of the name."""
    given = [argument.replace(os.sep, ".").split(".") for argument in sys.argv[1:]]
    for parts in [parts[: parts.index(name) + 1] for parts in given if name in parts] + [name.split(".")]:
        for folder in sys.path:
            stem = os.path.abspath(os.path.join(folder, *parts))
            for path in (f"{stem}.py", stem):
                if os.path.exists(path):
                    return path
    return os.getcwd()


class Listener:
    def __init__(self, report: Report, suite: BaseTestSuite, result: TestResult) -> None:
        self.report = report
        self.result = result
        self.places: dict[int, tuple[str, dict[str, object]]] = {}
        self.members: dict[str, list[tuple[str, dict[str, object]]]] = {}
        self.count = 0
        for case in cases_in(suite):
            entry = self.entry(case)
            for owner in (type(case).__module__, f"{type(case).__module__}.{type(case).__qualname__}"):
                self.members.setdefault(owner, []).append(entry)

    def __enter__(self) -> None:
        self.replaced = dict(vars(self.result))
        for method in METHODS:
            if hasattr(self.result, method):
                setattr(self.result, method, self.listening(method, getattr(self.result, method)))

    def __exit__(self, *_: object) -> None:
        for method in METHODS:
            vars(self.result).pop(method, None)
            if method in self.replaced:
                setattr(self.result, method, self.replaced[method])
        self.report.close()

    def entry(self, test: TestCase) -> tuple[str, dict[str, object]]:
        if id(test) not in self.places:
            self.count += 1
            self.places[id(test)] = (str(self.count), unittest_place(test))
        return self.places[id(test)]

    def listening(self, method: str, original: Callable[..., object]) -> Callable[..., object]:
        def listen(test: TestCase, *args: object, **options: object) -> object:
            self.hear(method, test, [*args, *options.values()])
            return original(test, *args, **options)

        return listen

    def hear(self, method: str, test: TestCase, args: list[object]) -> None:
        failure = args[-1] if args and isinstance(args[-1], tuple) else None
        status = "failed" if method == "addSubTest" and failure else STATUS_BY_METHOD.get(method)
        message = described(failure) if failure else "unexpected success" if status == "failed" else ""
        kind = type(test)
        if kind.__module__ == "unittest.loader":
            if failure:
                self.report.load_error(file_of_module(test._testMethodName), str(failure[1]))
        elif kind.__name__ == "_ErrorHolder":
            # "setUpClass (module.Class)" stands for every test of that class.
            for key, place in self.members.get(test.id().partition("(")[2].rstrip(")"), []):
                self.report.note(key, status or "failed", message)
                self.report.finished(key, place)
        elif method == "startTest":
            self.report.started(*self.entry(test))
        elif method == "stopTest":
            self.report.finished(*self.entry(test))
            del self.places[id(test)]
        elif status:
            self.report.note(self.entry(test.test_case if kind.__name__ == "_SubTest" else test)[0], status, message)
