"""Real measurements on this machine: `run` beside a competing load, and a suite of generated programs."""
import argparse
import multiprocessing
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from gate import ROOT, print_header, print_row, report

PROGRAMS = 300
SUITE = """
[side base]
CC = gcc
[side candidate]
CC = clang
[benchmark generated]
each = *.c
build = $CC -O2 "$IN" -o "$BIN"
command = "$BIN"
size = $BIN
same-output = stdout
"""


def compete(seed: int) -> None:
    """Bursts of work that strain the CPU and its caches, with pauses between them."""
    rng, block = Random(seed), bytes(32 << 20)
    while True:
        end = time.monotonic() + rng.uniform(0.05, 1)
        while time.monotonic() < end:
            bytearray(block)
        time.sleep(rng.uniform(0.05, 1))


def under_load(place: Path, trials: int) -> None:
    subprocess.run(["cc", "-O2", ROOT / "bench/noise/workload.c", "-o", place / "workload", "-lm"], check=True)
    rivals = [
        multiprocessing.Process(target=compete, args=(seed,), daemon=True)
        for seed in range(multiprocessing.cpu_count())
    ]
    for rival in rivals:
        rival.start()
    print_header("Candidate", "Regression", "Unchanged", "Inconclusive", "Improvement", "Median rounds")
    for title, scale in (("the same work", 1), ("10% more work", 1.1)):
        commands = "--base", "./workload Sort 1 2", "--candidate", f"./workload Sort {scale} 2"
        rows = [
            report(place, "run", *commands, "--read", "-", "--seed", seed)["benchmarks"][0] for seed in range(trials)
        ]
        verdicts = Counter(row["verdict"] for row in rows)
        counts = (verdicts[verdict] for verdict in ("regression", "unchanged", "inconclusive", "improvement"))
        print_row(title, *counts, f"{median(row['base']['runs'] for row in rows):.0f}")
    for rival in rivals:
        rival.terminate()


def program(rng: Random) -> str:
    steps = [
        "x ^= x << {};",
        "x ^= x >> {};",
        "x = x * 6364136223846793005u + {};",
        "x += x % (i | {});",
        "t[x & 255] += i >> {};",
    ]
    body = " ".join(rng.choice(steps).format(rng.randrange(1, 30)) for _ in range(rng.randrange(2, 9)))
    return (
        "#include <stdio.h>\nstatic unsigned long t[256];\nint main(void) { unsigned long x = 88172645463325252u;\n"
        f"for (unsigned long i = 0; i < 500000; i++) {{ {body} }}\n"
        'printf("%lu\\n", x + t[x & 255]); }\n'
    )


def two_compilers(place: Path) -> None:
    (place / "benchgate.ini").write_text(SUITE)
    for number in range(PROGRAMS):
        (place / f"p{number}.c").write_text(program(Random(number)))
    start = time.monotonic()
    rows = report(place, "run", "--max-runs", 20)["benchmarks"]
    verdicts = "regression", "improvement", "unchanged", "inconclusive", "failed"
    print_header(
        f"{PROGRAMS} programs, clang against gcc, in {time.monotonic() - start:.0f} s",
        *(verdict.title() for verdict in verdicts),
    )
    for metric in ("time", "size"):
        counts = Counter(row["verdict"] for row in rows if row["metric"] == metric)
        print_row(metric, *(counts[verdict] for verdict in verdicts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=30)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as loaded, tempfile.TemporaryDirectory() as generated:
        under_load(Path(loaded), options.trials)
        two_compilers(Path(generated))


if __name__ == "__main__":
    main()
