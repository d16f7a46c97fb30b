"""How each benchmark of a history stands today: failed, gone, jumped or still worse."""
import pytest
from support.inputs import benchmark
from support.jobs import commit, write_entry, write_history
from support.reading import cases, go_line

FLAT = [100] * 30


def report_on(gate, values, **how):
    return gate.report("history", "report", write_history(gate, {"a": values, "other": [100] * len(values)}, **how))


@cases(
    "end, state, since, cause",
    {
        "crashed": (["boom"], "failed", 30, "boom"),
        "keeps crashing": (["boom", "bang"], "failed", 30, "bang"),
        "removed": ([None, None], "gone", 30, None),
        "crashed and then removed": (["boom", None], "gone", 31, None),
        "came back broken": ([None, "boom"], "failed", 31, "boom"),
    },
)
def test_a_benchmark_without_a_latest_result(gate, end, state, since, cause):
    report = report_on(gate, FLAT + end)
    assert (report.row("a")["state"], report.row("a")["absent"]) == (state, {"since": commit(since), "cause": cause})
    assert report["headline"].endswith(f"; 1 {state}") and report.row("other")["state"] == "steady"


def test_a_gap_that_has_closed_is_no_absence(gate):
    row = report_on(gate, FLAT + ["boom", None, 100]).row("a")
    assert (row["state"], row["absent"]) == ("steady", None)


def test_a_job_that_succeeds_on_a_second_try_clears_the_failure(gate):
    report_on(gate, FLAT + ["boom"])
    write_entry(gate, 30, [benchmark("a", [[100]])], job=1)
    assert gate.report("history", "report", "store").row("a")["state"] == "steady"


def states_by_cpu(gate):
    rows = gate.report("history", "report", "store")["benchmarks"]
    return {row["cpu"]: row["state"] for row in rows if row["name"].startswith("a")}


def test_runners_that_take_turns_lose_no_benchmark(gate):
    for i in range(6):
        for job, name in enumerate("ab"):
            write_entry(gate, i, [benchmark(name, [[100]])], job=job, cpu="XY"[(i + job) % 2])
    assert states_by_cpu(gate) == {"X": "steady", "Y": "steady"}
    write_entry(gate, 6, [benchmark("b", [[100]])], cpu="X")
    assert states_by_cpu(gate) == {"X": "gone", "Y": "gone"}


def test_a_failure_on_one_cpu_is_not_hidden_by_another(gate):
    for i in range(3):
        write_entry(gate, i, [benchmark("a", [[100]])], cpu="X")
        write_entry(gate, i, [benchmark("a", [[100]]) if i < 2 else {"name": "a", "failed": "boom"}], job=1, cpu="Y")
    assert states_by_cpu(gate) == {"X": "steady", "Y": "failed"}


def test_a_skip_counts_only_on_a_cpu_that_measured_the_benchmark(gate):
    skipped = [{"name": "a", "skipped": "needs AVX"}, benchmark("b", [[100]])]
    write_entry(gate, 0, [benchmark("a", [[100]])], cpu="X")
    write_entry(gate, 1, skipped, cpu="Y")
    assert states_by_cpu(gate) == {"X": "steady"}
    write_entry(gate, 2, skipped, cpu="X")
    assert gate.report("history", "report", "store").row("a")["absent"] == {"since": commit(2), "cause": "needs AVX"}


def test_a_crash_of_a_whole_job_fails_what_it_should_have_measured(gate):
    jobs = [go_line("Old", 5) + go_line("A", 5) + go_line("B", 5), go_line("A", 5) + go_line("B", 5)]
    jobs.append(go_line("A", 5) + "panic: boom\n\nexit status 2\nFAIL\texample.org/p\t0.1s\n")
    for day, text in enumerate(jobs, 1):
        gate.run("history", "add", "store", gate.write("job", text), "--commit", f"c{day}", "--date", f"2026-01-0{day}")
    report = gate.report("history", "report", "store")
    assert [report.row(name)["state"] for name in ("Old", "A", "B")] == ["gone", "steady", "failed"]


def test_a_benchmark_that_never_worked_is_named(gate):
    assert "a failed in the latest commit, and has never had a result: boom" in report_on(gate, ["boom"] * 3)["notes"]


@cases(
    "values, at, change",
    {
        "tripled": (FLAT + [300], 30, 2),
        "twice": (FLAT + [300, 300], 30, 2),
        "beyond both peaks": ([100, 100, 180] * 10 + [300], 30, 2),
        "faster": (FLAT + [50], 30, -0.5),
        "in the second commit": ([100, 300], 1, 2),
        "in a short history": ([100] * 4 + [300] * 3, 4, 2),
    },
)
def test_a_jump_in_the_last_commits_is_not_yet_confirmed(gate, values, at, change):
    row = report_on(gate, values).row("a")
    assert (row["state"], row["changes"], row["jump"]["commit"]) == ("unconfirmed jump", [], commit(at))
    assert row["jump"]["change"] == pytest.approx(change, rel=0.06) and row["jump"]["worse"] == (change > 0)


@cases(
    "values",
    {
        "a spike that passed": FLAT + [300, 100],
        "a first outlier": [900, 100, 100, 100],
        "under the threshold": FLAT + [103],
        "a second peak": [100, 100, 100, 150] * 8,
        "a creep": [100 * 1.01**i for i in range(40)],
        "a confirmed step": FLAT + [300] * 10,
    },
)
def test_what_is_no_jump(gate, values):
    assert report_on(gate, values, noise=0.002).row("a")["jump"] is None


def test_a_noisy_creep_is_no_jump(gate):
    store = write_history(gate, {f"b{i}": [100 * 1.003**j for j in range(40)] for i in range(60)})
    assert [row["name"] for row in gate.report("history", "report", store)["benchmarks"] if row["jump"]] == []


def test_noise_is_no_jump(gate):
    store = write_history(gate, {f"b{i}": [100] * 40 for i in range(150)}, noise=0.1)
    assert {row["state"] for row in gate.report("history", "report", store)["benchmarks"]} == {"steady"}


@cases(
    "levels, state, since, change, standing",
    {
        "a regression": ([100, 150], "still worse", 20, 0.5, [True]),
        "partly mended": ([100, 150, 120], "still worse", 20, 0.2, [True, False]),
        "two regressions": ([100, 125, 160], "still worse", 20, 0.6, [True, True]),
        "a gain partly lost": ([200, 100, 125], "still worse", 40, 0.25, [False, True]),
        "mended and broken again": ([100, 130, 100, 150], "still worse", 60, 0.5, [False, False, True]),
        "mended": ([100, 150, 100], "recovered", None, None, [False, False]),
        "faster": ([150, 100], "improved", None, None, [False]),
    },
)
def test_what_is_still_worse(gate, levels, state, since, change, standing):
    row = report_on(gate, [level for level in levels for _ in range(20)]).row("a")
    assert (row["state"], [each["still_stands"] for each in row["changes"]]) == (state, standing)
    found = row["still_worse"] and (row["still_worse"]["commit"], row["still_worse"]["change"])
    assert found == (since and (commit(since), pytest.approx(change, abs=0.02)))


def test_less_throughput_is_still_worse(gate):
    row = report_on(gate, [150] * 20 + [100] * 20 + [120] * 20, unit="ops/s")["benchmarks"][0]
    assert row["still_worse"]["change"] == pytest.approx(-0.2, abs=0.02)


def test_the_terminal_and_markdown_tell_each_state(gate):
    levels = {"crashed": [100] * 59 + ["boom"], "removed": [100] * 58, "tripled": [100] * 59 + [300]}
    levels |= {"slow": [100] * 20 + [150] * 20 + [120] * 20, "slower": FLAT + [200] * 30}
    store = write_history(gate, levels, noise=0)
    terminal = gate.run("history", "report", store, "-o", "terminal", "-o", "markdown=md").stdout
    assert "failed since 000003b, on 2026-03-01: boom" in terminal and "gone since 000003a" in terminal
    assert "unconfirmed jump for the worse: +200%" in terminal and "still worse: +20.0% against 0000013" in terminal
    assert "▁▁█" in next(line for line in terminal.splitlines() if line.startswith("tripled"))
    assert "2 still worse, 1 failed, 1 unconfirmed jump, 1 gone" in terminal
    rows = [[cell.strip(" `🔴🟡") for cell in line.split("|")[1:5]] for line in gate.read("md").splitlines()[4:9]]
    assert rows == [
        ["crashed", "failed", "boom", "000003b"],
        ["slower", "still worse", "+100%", "000001e"],
        ["slow", "still worse", "+20.0% today; its largest step was +50.0%", "0000014"],
        ["tripled", "unconfirmed jump", "+200%", "000003b"],
        ["removed", "gone", "", "000003a"],
    ]
