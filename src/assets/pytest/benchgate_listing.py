"""Lists the rows. Each is also called once, which leaves the bytecode of what it imports late."""
from __future__ import annotations

import json
import os
import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Iterator

import pytest
from benchgate_plugin import Runner, failure_of

FOREIGN_NAMES = "node_modules vendor third_party third-party thirdparty 3rdparty external extern testdata".split()
FOREIGN_MARKS = (".git", "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")
PROJECT_MARKS = ("pyproject.toml", "setup.py")
FUNCTION = re.compile(r"^[ \t]*(?:async )?def (\w+)\((.*?)\)\s*(?:->[^:]*)?:", re.MULTILINE | re.DOTALL)


def is_apart(directory: Path) -> bool:
    """Whether it holds other people's code, a build's output, or a project that is a benchmark of its own."""
    if directory.name.startswith(".") or directory.name in FOREIGN_NAMES or directory.parts == ("build",):
        return True
    return any((directory / mark).exists() for mark in FOREIGN_MARKS + PROJECT_MARKS)


def python_files() -> Iterator[Path]:
    for directory, children, names in os.walk("."):
        children[:] = sorted(child for child in children if not is_apart(Path(directory, child)))
        paths = (Path(directory, name) for name in sorted(names) if name.endswith(".py"))
        yield from filter(Path.is_file, paths)


def functions_of(path: Path) -> list[tuple[str, set[str]]]:
    """Each has its name, and the words among its parameters."""
    found = FUNCTION.findall(path.read_text(errors="replace"))
    return [(name, set(re.findall(r"\w+", parameters))) for name, parameters in found]


def benchmark_files(targets: list[str]) -> list[str]:
    """Projects often hide their benchmarks from a plain `pytest`, and collecting all other tests would be slow."""
    functions = {path: functions_of(path) for path in python_files()}
    shared = [function for path in functions if path.name == "conftest.py" for function in functions[path]]
    fixtures = {"benchmark", "benchmark_weave"}
    while wrappers := {name for name, parameters in shared if parameters & fixtures} - fixtures:
        fixtures |= wrappers
    return [
        str(path)
        for path, defined in functions.items()
        if path.name != "conftest.py"
        and any(parameters & fixtures for _, parameters in defined)
        and any(name.startswith(("test", "bench")) or path.name.startswith("test_") for name, _ in defined)
        and any(fnmatchcase(str(path), target) for target in targets or ["*"])
    ]


class Lister(Runner):
    def __init__(self, request: dict[str, Any], path: str) -> None:
        super().__init__(request, [])
        self.path = path
        self.files: dict[str, str] = {}
        self.broken: dict[str, str] = {}
        self.arguments: list[str] = []

    def choose(self, benchmarks: list[Any], selected: list[Any]) -> list[Any]:
        # With `addopts = -m "not benchmark"`, none is left.
        is_asked = any(flag.startswith(("-k", "-m", "--deselect")) for flag in self.request["flags"])
        kept = set(selected)
        return [item for item in benchmarks if item in kept] or ([] if is_asked else benchmarks)

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            self.broken[report.nodeid or "."] = failure_of(report)

    def pytest_collection_finish(self, session: Any) -> None:
        config = session.config
        # pytest derives these from the files that it is given, and a row's name depends on them.
        self.arguments = [f"--rootdir={config.rootpath}", "-c", str(config.inipath or os.devnull)]
        self.arguments.append(f"--confcutdir={config.known_args_namespace.confcutdir or config.rootpath}")
        self.files = {item.nodeid: str(item.getparent(pytest.Module).fspath) for item in session.items}
        self.save()  # in case a row crashes

    def pytest_sessionfinish(self) -> None:
        for row, outcome in self.outcomes.items():
            if "skipped" in outcome:
                del self.files[row]
        if self.arguments:
            self.save()

    def save(self) -> None:
        listing = {"rows": list(self.files), "broken": self.broken, "files": self.files, "arguments": self.arguments}
        Path(self.path).write_text(json.dumps(listing))
