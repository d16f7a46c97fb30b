"""Calls the program that is being measured, and writes its input."""
import json
import os
import subprocess
from pathlib import Path
from typing import Any, Sequence, Union

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("BENCHGATE", ROOT / "build/benchgate")).resolve()

Run = dict[str, list[float]]  # one process: a benchmark's name to its samples in ns
Word = Union[str, int, Path]


def call(directory: Path, *words: Word) -> "subprocess.CompletedProcess[str]":
    environment = {"PATH": os.environ["PATH"], "HOME": str(directory)}
    done = subprocess.run([PROGRAM, *map(str, words)], cwd=directory, env=environment, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        raise RuntimeError(done.stderr)
    return done


def report(directory: Path, *words: Word) -> Any:
    return json.loads(call(directory, *words, "-o", "json").stdout)


def as_go_output(runs: Sequence[Run]) -> str:
    return "".join(
        "goos: linux\npkg: example.org/bench\n"
        + "".join(f"Benchmark{name}-2\t1000\t{ns:.7g} ns/op\n" for name, samples in run.items() for ns in samples)
        + "PASS\n"
        for run in runs
    )


def scaled(runs: Sequence[Run], factors: dict[str, float]) -> list[Run]:
    return [{name: [ns * factors.get(name, 1) for ns in samples] for name, samples in run.items()} for run in runs]


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(":--", *["--:"] * (len(titles) - 1))
