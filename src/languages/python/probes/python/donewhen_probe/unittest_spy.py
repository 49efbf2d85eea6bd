"""Reports unittest's results, by listening to whichever result object the outermost suite is given."""

from __future__ import annotations

import functools
import os
import sys
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unittest import TestProgram, TestResult, TestSuite

    from .report import Report

IMPORT_ROOT = "DONEWHEN_IMPORT_ROOT"


def import_root(program: TestProgram) -> str:
    """The folder that the names of test modules start from."""
    start = getattr(program, "top", None) or getattr(program, "start", None)
    if start:
        return os.path.abspath(start if os.path.isdir(start) else ".")
    return os.path.dirname(os.path.abspath(getattr(program.module, "__file__", None) or "x"))


def how_started() -> list[str]:
    spec = getattr(sys.modules["__main__"], "__spec__", None)
    return ["-m", "unittest", *sys.argv[1:]] if spec and spec.name == "unittest.__main__" else list(sys.argv)


def load_files(program: TestProgram, files: list[str]) -> TestSuite:
    from unittest.loader import _make_failed_import_test

    loader = program.testLoader
    loader.testNamePatterns = program.testNamePatterns or None
    suite = loader.suiteClass()
    for file in files:
        root = os.path.dirname(file)
        while os.path.isfile(os.path.join(root, "__init__.py")) and root != os.path.dirname(root):
            root = os.path.dirname(root)
        if file.startswith(os.path.join(os.environ[IMPORT_ROOT], "")):
            root = os.environ[IMPORT_ROOT]
        if root not in sys.path:
            sys.path.insert(0, root)
        name = os.path.splitext(os.path.relpath(file, root))[0].replace(os.sep, ".")
        try:
            __import__(name)
            suite.addTest(loader.loadTestsFromModule(sys.modules[name]))
        except sys.modules["unittest"].SkipTest:
            continue
        except (Exception, SystemExit):
            suite.addTest(_make_failed_import_test(name, loader.suiteClass)[0])
    return suite


def patch(unittest: ModuleType) -> None:
    create_tests = unittest.TestProgram.createTests
    run_suite = unittest.TestSuite.run
    # A report that `unittest.main` opened before it imported the tests, and that their suite is to fill.
    waiting: list[Report] = []

    @functools.wraps(create_tests)
    def reporting_create_tests(program: TestProgram, *args: object, **options: object) -> None:
        from .report import open_report

        report = open_report("unittest", how_started(), {IMPORT_ROOT: import_root(program)})
        if report is not None:
            waiting.append(report)
        if report is not None and report.only_files is not None:
            program.test = load_files(program, report.only_files)
            return
        try:
            create_tests(program, *args, **options)
        except BaseException as error:
            if report is not None:
                from .unittest_listener import report_crash

                report_crash(report, error)
            raise

    @functools.wraps(run_suite)
    def reporting_run(suite: TestSuite, result: TestResult, *args: object, **options: object) -> TestResult:
        from .report import open_report

        report = waiting.pop() if waiting else open_report("unittest", list(sys.argv))
        if report is None:
            return run_suite(suite, result, *args, **options)
        from .unittest_listener import Listener

        with Listener(report, suite, result):
            return run_suite(suite, result, *args, **options)

    unittest.TestProgram.createTests = reporting_create_tests
    unittest.TestSuite.run = reporting_run
