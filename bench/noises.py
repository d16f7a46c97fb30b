"""Sources of runs in which the code never changes."""
import gzip
import math
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Callable

from gate import ROOT, Run

BENCHMARKS = 20
RUN_NOISE = 0.03


@lru_cache(maxsize=None)
def recording(path: Path) -> list[list[list[float]]]:
    """By benchmark, then by run. A line of the file is one run: a name, and its samples in ns."""
    runs: dict[str, list[list[float]]] = {}
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        name, *samples = line.split()
        runs.setdefault(name, []).append(list(map(float, samples)))
    return list(runs.values())


def runner(rng: Random, count: int) -> list[Run]:
    """Consecutive rounds from one moment on the recorded runner."""
    benchmarks = recording(ROOT / "bench/noise/runner.tsv.gz")
    start = rng.randrange(len(benchmarks[0]) - count)
    return [{f"B{b}": runs[start + i] for b, runs in enumerate(benchmarks)} for i in range(count)]


def forks(path: Path, rng: Random, count: int) -> list[Run]:
    """Some of a recording's benchmarks, each with its runs in random order."""
    drawn = [rng.sample(runs, count) for runs in rng.sample(recording(path), BENCHMARKS)]
    return [{f"B{b}": runs[i] for b, runs in enumerate(drawn)} for i in range(count)]


# Each has a standard deviation of about 1.
SHAPES: dict[str, Callable[[Random], float]] = {
    "normal": lambda rng: rng.gauss(0, 1),
    "skewed": lambda rng: rng.expovariate(1),
    "heavy-tailed": lambda rng: rng.gauss(0, 1) / math.sqrt(rng.gammavariate(1.5, 2)),
    "two-peaked": lambda rng: rng.gauss(2.1 * (rng.random() < 0.3), 0.25),
}


def generated(shape: str, rng: Random, count: int) -> list[Run]:
    def samples() -> list[float]:
        level = RUN_NOISE * SHAPES[shape](rng)
        return [1000 * math.exp(rng.gauss(level, RUN_NOISE / 3)) for _ in range(10)]

    return [{f"B{b}": samples() for b in range(BENCHMARKS)} for _ in range(count)]
