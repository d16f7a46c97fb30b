"""Time and memory on generated files, beside whichever peers are installed."""
import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Callable, Optional, Sequence

from gate import PROGRAM, Run, Word, as_go_output, call, print_header, print_row

COMPARE_PY = Path("/usr/share/benchmark/compare.py")
OVERHEAD_RUNS = 1000


def suite(benchmarks: int, runs: int, samples: int, seed: int) -> list[Run]:
    rng = Random(seed)

    def one_run(level: float) -> list[float]:
        return [rng.gauss(level, level / 100) for _ in range(samples)]

    return [{f"B{b}": one_run((100 + b) * rng.gauss(1, 0.02)) for b in range(benchmarks)} for _ in range(runs)]


def as_gbench(runs: Sequence[Run]) -> str:
    fixed = {"run_type": "iteration", "iterations": 1000, "threads": 1, "time_unit": "ns"}
    rows = [
        {"name": name, "run_name": name, "real_time": ns, "cpu_time": ns, **fixed}
        for name, samples in runs[0].items()
        for ns in samples
    ]
    return json.dumps({"context": {"num_cpus": 2}, "benchmarks": rows}, indent=2)


def as_pyperf(runs: Sequence[Run]) -> str:
    entries = [
        {"metadata": {"name": name}, "runs": [{"values": [ns * 1e-9 for ns in run[name]]} for run in runs]}
        for name in runs[0]
    ]
    return json.dumps({"version": "1.0", "benchmarks": entries})


def as_list(runs: Sequence[Run]) -> str:
    return "".join(f"{ns:.7g}\n" for ns in runs[0]["B0"])


def cost(place: Path, *words: Word) -> tuple[float, float]:
    """The best wall time of three in seconds, and the peak memory in MiB."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%M", *map(str, words)],
            cwd=place,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        times.append(time.perf_counter() - start)
        if done.returncode not in (0, 1):
            raise RuntimeError(done.stderr.decode())
    return min(times), int(done.stderr.split()[-1]) / 1024


def race(
    place: Path,
    title: str,
    write: Callable[[Sequence[Run]], str],
    shape: tuple[int, int, int],
    peer: Optional[tuple[str, list[Word]]] = None,
) -> None:
    files = ("a.json", "b.json")  # pyperf insists on the extension; the others go by content
    for seed, file in enumerate(files):
        (place / file).write_text(write(suite(*shape, seed)))
    seconds, memory = cost(place, PROGRAM, "compare", *files)
    against = f"{peer[0]} is not installed" if peer else ""
    if peer and shutil.which(str(peer[1][0])) and (peer[0] != "compare.py" or COMPARE_PY.exists()):
        against = f"{cost(place, *peer[1], *files)[0] / seconds:.0f}x as fast as {peer[0]}"
    print_row(title, f"{1000 * seconds:.0f} ms", f"{memory:.0f} MiB", against)


def time_rules(place: Path, count: int) -> None:
    for seed, file in enumerate(("a.txt", "b.txt")):
        (place / file).write_text(as_go_output(suite(count, 5, 1, seed)))
    (place / "rules.ini").write_text("".join(f"[rule r{b}]\nmatch = B{b}\nthreshold = 9%\n" for b in range(count)))
    seconds, memory = cost(place, PROGRAM, "compare", "a.txt", "b.txt", "--config", "rules.ini")
    print_row(
        f"Go, {count:,} benchmarks × 5 runs, a rule for each", f"{1000 * seconds:.0f} ms", f"{memory:.0f} MiB", ""
    )


def time_history(place: Path) -> None:
    for number in range(1000):
        (place / "results").write_text(as_go_output(suite(200, 3, 3, number)))
        date = f"2026-01-01T{number // 60:02}:{number % 60:02}:00Z"
        call(place, "history", "add", "store", "results", "--commit", f"c{number}", "--date", date)
    seconds, memory = cost(place, PROGRAM, "history", "report", "store", "-o", "html=page.html")
    page = f"the page is {(place / 'page.html').stat().st_size / 2**20:.1f} MiB"
    print_row(
        "History, 1,000 commits of 200 benchmarks × 3 runs", f"{1000 * seconds:.0f} ms", f"{memory:.0f} MiB", page
    )


def time_overhead(place: Path) -> None:
    each = OVERHEAD_RUNS // 2
    print_header("Measuring `sh -c true`", "Wall time for each run, the command's own included")
    commands: dict[str, list[Word]] = {
        "benchgate run": [
            PROGRAM,
            "run",
            "--base",
            "true",
            "--candidate",
            "true",
            "--min-runs",
            each,
            "--max-runs",
            each,
        ],
        "hyperfine": ["hyperfine", "--shell=none", "--style=none", "--runs", OVERHEAD_RUNS, "/bin/sh -c true"],
    }
    for title, words in commands.items():
        if shutil.which(str(words[0])):
            print_row(title, f"{1000 * cost(place, *words)[0] / OVERHEAD_RUNS:.2f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        place = Path(name)
        print_header("Input, each side", "Time", "Memory", "")
        race(
            place,
            "Go, 1,000 benchmarks × 10 runs × 10 samples",
            as_go_output,
            (1000, 10, 10),
            ("benchstat", ["benchstat"]),
        )
        race(place, "Go, 10,000 benchmarks × 10 runs × 10 samples", as_go_output, (10000, 10, 10))
        race(place, "Go, 200,000 benchmarks × 1 run × 6 samples", as_go_output, (200_000, 1, 6))
        race(place, "List, 100,000 runs", as_list, (1, 1, 100_000))
        race(place, "List, 1,000,000 runs", as_list, (1, 1, 1_000_000))
        race(
            place,
            "Google Benchmark, 200 benchmarks × 10 samples",
            as_gbench,
            (200, 1, 10),
            ("compare.py", ["/usr/bin/python3", COMPARE_PY, "benchmarks"]),
        )
        race(
            place,
            "pyperf, 100 benchmarks × 20 runs × 3 samples",
            as_pyperf,
            (100, 20, 3),
            ("pyperf", ["pyperf", "compare_to"]),
        )
        for count in 300, 3000:
            time_rules(place, count)
        time_history(place)
        time_overhead(place)


if __name__ == "__main__":
    main()
