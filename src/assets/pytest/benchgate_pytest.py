"""What benchgate starts in place of pytest. Its arguments are a request in JSON, and then the rows to run."""
from __future__ import annotations

import argparse
import json
import os
import random
import sys
from types import SimpleNamespace
from typing import Any

import benchgate_imports

WORK = os.path.dirname(os.path.abspath(__file__))

# Python's allocator keeps pools of this many bytes for each size of small object.
POOL_BYTES, SMALL_SIZES = 16384, range(1, 512, 16)
PADDING: list[bytearray] = []


def scatter_the_heap() -> None:
    """Otherwise a side's objects land at the same offsets in every run, and that luck looks like a change of a few
    percent."""
    for size in SMALL_SIZES:
        PADDING.extend(bytearray(size) for _ in range(random.randrange(POOL_BYTES // (size + 15))))


def start_pytest(request: dict[str, Any], arguments: list[str], plugin: object) -> int:
    import pytest
    import pytest_benchmark.plugin

    # Just to declare its options, it would run git several times, and `git describe --dirty` writes the index.
    pytest_benchmark.plugin.get_tag = lambda *_: "benchgate"
    # The file of --benchmark-json would be opened, and so emptied, as soon as the option is parsed.
    pytest_benchmark.plugin.argparse = SimpleNamespace(**{**vars(argparse), "FileType": lambda *_: str})
    output = request["output"]
    # pytest's rewriting of assertions would import modules past benchgate_imports.
    own = ["--assert=plain", "-q", "--tb=short", "-o", f"cache_dir={output}/cache", f"--basetemp={output}/tmp"]
    return int(pytest.main([*own, *request["flags"], *arguments], plugins=[plugin]))


def list_rows(request: dict[str, Any]) -> int:
    from benchgate_listing import Lister, benchmark_files

    files = benchmark_files(request["targets"])
    lister = Lister(request, f"{WORK}/listing.json")
    if files:
        return start_pytest(request, files, lister)
    lister.save()
    return 0


def run_rows(request: dict[str, Any], rows: list[str]) -> int:
    from benchgate_plugin import Runner

    with open(f"{WORK}/listing.json") as file:
        listing = json.load(file)
    files = dict.fromkeys(listing["files"][row] for row in rows)
    runner = Runner(request, rows)
    status = start_pytest(request, [*listing["arguments"], *files], runner)
    if not runner.outcomes:
        return status or 1
    runner.save()
    return 0 if request["purpose"] in ("time", "rehearse") else status


def main() -> int:
    request = json.loads(sys.argv[1])
    if request["purpose"] == "prepare":
        from benchgate_prepare import prepare

        return prepare(request, WORK)
    if request["purpose"] == "time":
        scatter_the_heap()
    benchgate_imports.install(f"{WORK}/imports.json", request["home"])
    return list_rows(request) if request["purpose"] == "list" else run_rows(request, sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
