"""Writes the records that src/languages/runners/records.ts reads."""

from __future__ import annotations

import os
import re
import sys

# Bound now, because tests replace these.
from json import dumps, loads
from os import getpid, write
from time import time_ns

REPORTS = "DONEWHEN_REPORTS"
ONLY_FILES = "DONEWHEN_TEST_FILES"
PROBE_FOLDER = "donewhen-(?:shims|node-probe)-"
SEVERITY = ("passed", "skipped", "failed")
LONGEST_MESSAGE = 8000


def open_for_appending(path: str) -> int:
    return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def append(descriptor: int, record: dict[str, object]) -> None:
    try:
        write(descriptor, (dumps(record) + "\n").encode())
    except OSError:
        # A test closed every descriptor. What is not reported counts as not passed.
        pass


def shortened(message: str) -> str:
    half = LONGEST_MESSAGE // 2
    return message if len(message) <= LONGEST_MESSAGE else message[:half] + "\n" + message[-half:]


def leave_environment() -> None:
    del os.environ[REPORTS]
    if "PATH" in os.environ:
        folders = os.environ["PATH"].split(os.pathsep)
        os.environ["PATH"] = os.pathsep.join(folder for folder in folders if not re.search(PROBE_FOLDER, folder))
    if "NODE_OPTIONS" in os.environ:
        os.environ["NODE_OPTIONS"] = re.sub(f' ?--require "[^"]*{PROBE_FOLDER}[^"]*"', "", os.environ["NODE_OPTIONS"])


class Report:
    """One start of a runner. While it is open, the runners that its tests start find no folder to report to."""

    def __init__(self, runner: str, args: list[str], settings: dict[str, str]) -> None:
        from subprocess import _args_from_interpreter_flags

        self.pid = getpid()
        name = f"{runner}-{time_ns()}-{self.pid}.jsonl"
        self.descriptor = open_for_appending(os.path.join(os.environ[REPORTS], name))
        self.outcomes: dict[str, tuple[str, str]] = {}
        launch = {"command": sys.executable, "args": _args_from_interpreter_flags() + args, "cwd": os.getcwd()}
        self.write({"launch": {**launch, "env": {**os.environ, **settings}}})
        self.hidden = {name: os.environ[name] for name in (REPORTS, "PATH", "NODE_OPTIONS") if name in os.environ}
        leave_environment()
        self.only_files: list[str] | None = loads(os.environ.pop(ONLY_FILES, "null"))

    def write(self, record: dict[str, object]) -> None:
        if getpid() == self.pid:
            append(self.descriptor, record)

    def load_error(self, path: str, message: str) -> None:
        self.write({"path": path, "message": shortened(message)})

    def started(self, key: str, place: dict[str, object]) -> None:
        self.write({"key": key, **place, "status": "started"})

    def note(self, key: str, status: str, message: str = "") -> None:
        """A test has phases and subtests, and the worst of them counts."""
        if key not in self.outcomes or SEVERITY.index(status) > SEVERITY.index(self.outcomes[key][0]):
            self.outcomes[key] = (status, shortened(message))

    def finished(self, key: str, place: dict[str, object]) -> None:
        status, message = self.outcomes.get(key, ("skipped", ""))
        self.write({"key": key, **place, "status": status, "message": message})

    def close(self) -> None:
        os.environ.update(self.hidden)


def open_report(runner: str, args: list[str], settings: dict[str, str] | None = None) -> Report | None:
    """None where no report is wanted: under another runner, or after the gate has ended."""
    try:
        return Report(runner, args, settings or {}) if os.environ.get(REPORTS) else None
    except OSError:
        return None
