"""How often the gate fails an unchanged job, and how often it catches a slowdown."""
import argparse
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Callable

import noises
from gate import Run, as_go_output, call, print_header, print_row, report, scaled

SLOWDOWNS = (1.10, 1.25)
MOST_LIVE_ROUNDS = 320
MOST_LIVE_RUNS = 2 * (MOST_LIVE_ROUNDS + 1)  # with the warm-up
REPLAY = 'read next <cursor; echo $((next + 1)) >cursor; cat "$SIDE/$next"'


@dataclass(frozen=True)
class Scenario:
    title: str
    source: Callable[[Random, int], list[Run]]
    runs: int
    order: str = "alternated"  # or "blocks", "apart" (two unrelated moments), "live" (benchgate run decides)
    calibration_jobs: int = 0


def draw(scenario: Scenario, rng: Random) -> list[list[Run]]:
    """The base, the candidate, then any jobs to calibrate on."""
    size, jobs = scenario.runs, 2 + scenario.calibration_jobs
    if scenario.order == "live":
        return [scenario.source(rng, MOST_LIVE_RUNS)] * 2
    if scenario.order == "apart":
        return [scenario.source(rng, size) for _ in range(jobs)]
    runs = scenario.source(rng, size * jobs)
    return [runs[i::jobs] if scenario.order == "alternated" else runs[i * size : (i + 1) * size] for i in range(jobs)]


def judge(scenario: Scenario, base: list[Run], candidate: list[Run], place: Path) -> Any:
    if scenario.order != "live":
        (place / "base.txt").write_text(as_go_output(base))
        (place / "candidate.txt").write_text(as_go_output(candidate))
        return report(
            place, "compare", "base.txt", "candidate.txt", *["--noise=noise"] * (scenario.calibration_jobs > 0)
        )
    (place / "cursor").write_text("0\n")
    for side, runs in (("base", base), ("candidate", candidate)):
        (place / side).mkdir(exist_ok=True)
        for number, run in enumerate(runs):
            (place / side / str(number)).write_text(as_go_output([run]))
    # A profile would only use up the recording.
    limits = "--max-runs", MOST_LIVE_ROUNDS, "--explain-budget", 0
    judged = report(place, "run", "--base", REPLAY, "--candidate", REPLAY, "--read", "-", *limits)
    for row in judged["benchmarks"]:
        if row["verdict"] == "failed":  # it would be counted as a false alarm
            raise RuntimeError(f"the replay broke: {row['notes']}")
    return judged


def play_job(scenario: Scenario, seed: int) -> "Counter[str]":
    rng = Random(f"{scenario.title} {seed}")
    base, candidate, *others = draw(scenario, rng)
    factors = dict(zip(rng.sample(sorted(base[0]), len(SLOWDOWNS)), SLOWDOWNS))
    with tempfile.TemporaryDirectory() as name:
        place = Path(name)
        for number, runs in enumerate(others):
            (place / f"job{number}").write_text(as_go_output(runs))
        if others:
            call(place, "calibrate", *sorted(place.glob("job*")), "--save", "noise")
        counts = Counter(false=int(not judge(scenario, base, candidate, place)["passed"]))
        for row in judge(scenario, base, scaled(candidate, factors), place)["benchmarks"]:
            counts[f"{factors.get(row['name'])} {row['verdict']}"] += 1
    return counts


def play_history(seed: int) -> "Counter[str]":
    """60 commits of 3 unrelated runs each: once unchanged, and once with a 25% step in every benchmark."""
    rng = Random(f"history {seed}")
    commits = [[noises.runner(rng, 1)[0] for _ in range(3)] for _ in range(60)]
    steps = {name: rng.randrange(10, 51) for name in commits[0][0]}
    found = {}
    with tempfile.TemporaryDirectory() as name:
        for store, factor in (("unchanged", 1), ("stepped", 1.25)):
            for number, runs in enumerate(commits):
                slowed = scaled(runs, {benchmark: factor for benchmark, at in steps.items() if number >= at})
                Path(name, "results").write_text(as_go_output(slowed))
                date = f"2026-01-01T00:{number:02}:00Z"
                call(Path(name), "history", "add", store, "results", "--commit", f"c{number}", "--date", date)
            found[store] = report(Path(name), "history", "report", store)["benchmarks"]
    return Counter(
        false=int(any(row["changes"] for row in found["unchanged"])),
        creep=int(any(row["creep"] for row in found["unchanged"])),
        steps=len(steps),
        placed=sum(
            any(abs(int(change["commit"][1:]) - steps[row["name"]]) <= 2 for change in row["changes"])
            for row in found["stepped"]
        ),
    )


def scenarios(recording: Path) -> list[Scenario]:
    if recording:
        source = partial(noises.forks, recording)
        return [Scenario(f"forks, {runs} a side", source, runs) for runs in (5, 3, 1)] + [
            Scenario("forks, 1 a side, calibrated on 8", source, 1, calibration_jobs=8)
        ]
    return [
        Scenario("runner, benchgate run", noises.runner, 0, "live"),
        Scenario("runner, 10 a side, alternated", noises.runner, 10),
        Scenario("runner, 10 a side, one side after the other", noises.runner, 10, "blocks"),
        Scenario("runner, 10 a side, stored baseline", noises.runner, 10, "apart"),
        Scenario("runner, 10 a side, stored baseline, calibrated on 15", noises.runner, 10, "apart", 15),
    ] + [
        Scenario(f"{shape}, {runs} a side", partial(noises.generated, shape), runs)
        for shape in noises.SHAPES
        for runs in (3, 5, 10)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=500, help="jobs a scenario; the slow ones take fewer")
    parser.add_argument(
        "--forks", type=Path, help="use this recording of independent runs instead, as NAME SAMPLE... lines, gzipped"
    )
    options = parser.parse_args()

    def percent(count: int, total: int) -> str:
        return f"{100 * count / total:.1f}%"

    with ProcessPoolExecutor() as pool:
        print_header(
            "Noise and runs", "Unchanged jobs failed", "+10% caught", "+25% caught", "+25% called unchanged or better"
        )
        for scenario in scenarios(options.forks):
            jobs = max(1, options.jobs * 2 // 5) if scenario.order == "live" else options.jobs
            counts = sum(pool.map(partial(play_job, scenario), range(jobs), chunksize=10), Counter[str]())
            caught = (percent(counts[f"{factor} regression"], jobs) for factor in SLOWDOWNS)
            print_row(
                scenario.title,
                percent(counts["false"], jobs),
                *caught,
                percent(counts["1.25 unchanged"] + counts["1.25 improvement"], jobs),
            )
        if not options.forks:
            histories = max(1, options.jobs // 2)
            counts = sum(pool.map(play_history, range(histories)), Counter[str]())
            print_header(
                "Histories",
                "Unchanged with a change point",
                "Unchanged with a creep",
                "25% steps placed within two commits",
            )
            print_row(
                histories,
                percent(counts["false"], histories),
                percent(counts["creep"], histories),
                percent(counts["placed"], counts["steps"]),
            )


if __name__ == "__main__":
    main()
