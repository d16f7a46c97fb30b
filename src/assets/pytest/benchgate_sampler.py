"""A sampling profiler that writes folded stacks. cProfile would inflate whatever makes many small calls."""
from __future__ import annotations

import os
import signal
import sys
from collections import Counter
from contextlib import contextmanager
from time import monotonic
from types import CodeType, FrameType
from typing import Any, Iterator, Tuple

INTERVAL = 0.0005

Stack = Tuple[Tuple[CodeType, int], ...]


def seconds_waited_for_a_cpu() -> float:
    try:
        with open("/proc/thread-self/schedstat", "rb", buffering=0) as file:
            return int(file.read().split()[1]) / 1e9
    except OSError:
        return 0


def timed_stack(frame: FrameType | None) -> Stack:
    """What pytest-benchmark's timed loop has called, outermost first. Empty outside that loop."""
    frames: list[tuple[CodeType, int]] = []
    while frame:
        if frame.f_code.co_name == "runner" and frame.f_globals.get("__name__") == "pytest_benchmark.fixture":
            return tuple(reversed(frames))
        frames.append((frame.f_code, frame.f_lineno or frame.f_code.co_firstlineno))
        frame = frame.f_back
    return ()


def describe(code: CodeType, line: int) -> str:
    """The same function must have the same name on both sides, so the checkout's path is left out."""
    file = code.co_filename
    for directory in [*(path for path in sys.path if path.endswith("-packages")), os.getcwd(), *sys.path]:
        if file.startswith(directory + "/"):
            file = file[len(directory) + 1 :]
            break
    return f"{getattr(code, 'co_qualname', code.co_name)} ({file}:{line})".replace(";", ",")


class Sampler:
    def __init__(self) -> None:
        self.costs: Counter[Stack] = Counter()
        self.last = monotonic() - seconds_waited_for_a_cpu()

    def sample(self, _: int, frame: FrameType | None) -> None:
        """Python delays a signal until a call into C has returned, so one can stand for many intervals."""
        intervals = round((monotonic() - seconds_waited_for_a_cpu() - self.last) / INTERVAL)
        self.costs[timed_stack(frame)] += max(intervals, 0)
        self.last += intervals * INTERVAL
        signal.setitimer(signal.ITIMER_REAL, INTERVAL)

    def save(self, path: str) -> None:
        with open(path, "w", encoding="utf-8", errors="replace") as file:
            for stack, cost in self.costs.items():
                if stack and cost:
                    print(";".join(describe(*frame) for frame in stack), cost, file=file)


@contextmanager
def sampling(request: dict[str, Any]) -> Iterator[None]:
    if request["purpose"] != "profile":
        yield
        return
    sampler = Sampler()
    signal.signal(signal.SIGALRM, sampler.sample)
    # A timer of CPU time would only fire at the kernel's ticks, and never in a sleep.
    signal.setitimer(signal.ITIMER_REAL, INTERVAL)
    try:
        yield
    finally:
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        signal.setitimer(signal.ITIMER_REAL, 0)
    sampler.save(f"{request['output']}/profile")
