"""Patches a runner as it is imported, so that a Python that runs no tests loads next to nothing."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Sequence

PATCHES = {"_pytest.config": "donewhen_probe.pytest_plugin", "unittest": "donewhen_probe.unittest_spy"}


def patch(module: ModuleType) -> None:
    try:
        __import__(PATCHES[module.__name__], fromlist=["patch"]).patch(module)
    except (AttributeError, ImportError):
        # A runner that we do not recognise gives no ids, and still runs.
        pass


class PatchingLoader:
    def __init__(self, spec: ModuleSpec) -> None:
        self.spec = spec
        self.loader = spec.loader

    def __getattr__(self, name: str) -> object:
        return getattr(self.loader, name)

    def exec_module(self, module: ModuleType) -> None:
        module.__loader__ = self.spec.loader = self.loader
        self.loader.exec_module(module)
        patch(module)


class Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in PATCHES:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec is not None:
                if hasattr(spec.loader, "exec_module"):
                    spec.loader = PatchingLoader(spec)
                return spec
        return None


def install() -> None:
    sys.meta_path.insert(0, Finder())
    # A .pth file runs earlier than we do, and may have imported one.
    for name in PATCHES.keys() & sys.modules.keys():
        patch(sys.modules[name])
