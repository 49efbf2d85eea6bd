"""Reports pytest's results. Under xdist the controller does, as it hears from every worker."""

from __future__ import annotations

import functools
import os
import sys
from types import ModuleType
from typing import TYPE_CHECKING, Generator

from pluggy import HookimplMarker

from .names import pytest_name
from .report import Report, open_report

if TYPE_CHECKING:
    from pluggy import Result
    from pytest import CollectReport, Config, Item, TestReport

hook = HookimplMarker("pytest")

NARROWED_OPTIONS = {
    "maxfail": 0,
    "continue_on_collection_errors": True,
    "cov_fail_under": 0,
    "lf": False,
    "stepwise": False,
    "stepwise_skip": False,
    "stepwise_reset": False,
    "testmon": False,
    # xdist's workers would collect by the original arguments.
    "numprocesses": 0,
    "dist": "no",
    "distload": False,
    "tx": [],
    "update_snapshots": False,
    "snapshot_update": False,
}


def failure_of(report: TestReport) -> str:
    summary = getattr(getattr(report.longrepr, "reprcrash", None), "message", "")
    return f"{summary}\n\n{report.longreprtext}".strip()


class Plugin:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.root = os.getcwd()
        self.files: dict[str, str] = {}

    def narrow(self, options: object) -> None:
        if self.report.only_files is not None:
            vars(options).update({name: value for name, value in NARROWED_OPTIONS.items() if hasattr(options, name)})

    def file_of(self, node_id: str) -> str:
        return self.files.get(node_id) or os.path.join(self.root, node_id.partition("::")[0])

    def place(self, node_id: str, location: tuple[str, int | None, str]) -> dict[str, object]:
        file = self.file_of(node_id)
        here = location[1] is not None and os.path.normpath(os.path.join(self.root, location[0])) == file
        return {"file": file, "name": pytest_name(node_id), "line": location[1] + 1 if here else None}

    @hook(hookwrapper=True)
    def pytest_load_initial_conftests(self, early_config: Config) -> Generator[None, Result[None], None]:
        # pytest-cov keeps these early options.
        self.narrow(early_config.known_args_namespace)
        failure = (yield).excinfo
        if failure and hasattr(failure[1], "path"):
            self.report.load_error(os.path.dirname(str(failure[1].path)), str(failure[1]))

    @hook(tryfirst=True)
    def pytest_cmdline_main(self, config: Config) -> None:
        self.root = str(getattr(config, "rootpath", None) or config.rootdir)
        self.narrow(config.option)
        if self.report.only_files is not None:
            config.args = self.report.only_files

    def pytest_collectstart(self, collector: Item) -> None:
        self.pytest_itemcollected(collector)

    def pytest_itemcollected(self, item: Item) -> None:
        self.files[item.nodeid] = str(getattr(item, "path", None) or item.fspath)

    def pytest_collectreport(self, report: CollectReport) -> None:
        if report.failed:
            self.report.load_error(self.file_of(report.nodeid), report.longreprtext)

    def pytest_runtest_logstart(self, nodeid: str, location: tuple[str, int | None, str]) -> None:
        self.report.started(nodeid, self.place(nodeid, location))

    def pytest_runtest_logreport(self, report: TestReport) -> None:
        if report.failed:
            self.report.note(report.nodeid, "failed", failure_of(report))
        elif report.skipped or hasattr(report, "wasxfail"):
            self.report.note(report.nodeid, "skipped")
        elif report.passed and report.when == "call":
            self.report.note(report.nodeid, "passed")
        # A crashed xdist worker is reported in no known phase.
        if report.when not in ("setup", "call"):
            self.report.finished(report.nodeid, self.place(report.nodeid, report.location))


def how_started() -> list[str]:
    """Unlike the script, `-m pytest` puts the working folder on the path."""
    script = (getattr(sys, "argv", None) or [""])[0]
    return [os.path.abspath(script)] if os.path.basename(script) in ("pytest", "py.test") else ["-m", "pytest"]


def patch(module: ModuleType) -> None:
    parse = module.Config.parse

    @functools.wraps(parse)
    def reporting_parse(config: Config, args: list[str], *rest: object, **options: object) -> None:
        report = open_report("pytest", how_started() + [str(arg) for arg in args])
        if report is not None:
            config.add_cleanup(report.close)
            # Plugins that come from a package are listed in pytest's header; this one is not.
            config.pluginmanager.register(Plugin(report), "donewhen")
        parse(config, args, *rest, **options)

    module.Config.parse = reporting_parse
