"""The worker's start, run with `python -c`. Rowcall sends the runtime's source as the first line."""

from __future__ import annotations

import importlib
import json
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

PACKAGE = "rowcall_runtime"
MESSAGES = 3


class SourceImporter:
    def __init__(self, sources: dict[str, str]) -> None:
        self._sources = {f"{PACKAGE}.{name}": text for name, text in sources.items()}
        self._sources[PACKAGE] = sources["__init__"]

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._sources:
            return None
        return ModuleSpec(name, self, is_package=name == PACKAGE)  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(compile(self._sources[module.__name__], f"<{module.__name__}>", "exec"), vars(module))


def read_two_lines() -> list[bytes]:
    """The runtime, and what to serve with it. What follows them is the first request."""
    received = bytearray()
    while received.count(b"\n") < 2:
        chunk = os.read(MESSAGES, 1 << 20)
        if not chunk:
            sys.exit()
        received += chunk
    return bytes(received).split(b"\n", 2)


def main() -> None:
    sources, work, rest = read_two_lines()
    sys.meta_path.insert(0, SourceImporter(json.loads(sources)))
    description = json.loads(work)
    importlib.import_module(f"{PACKAGE}.{description['module']}").serve(description, rest)


main()
