"""The steps and creep that `history report` finds, and how it shows them."""
import pytest
from support.inputs import benchmark
from support.jobs import commit, disturbed_runs, write_entry, write_history
from support.reading import cases
from support.scenes import LOG_COMMANDS, log_commands_in

STEP = [100] * 20 + [125] * 20


def track(gate, values, *flags, **how):
    (row,) = gate.report("history", "report", write_history(gate, {"a": values}, **how), *flags)["benchmarks"]
    return row


def steps(row):
    return [(int(change["commit"][:7], 16), change["worse"]) for change in row["changes"]]


def test_a_step_has_its_commits_size_and_interval(gate):
    (step,) = track(gate, STEP)["changes"]
    assert (step["previous_commit"], step["commit"]) == (commit(19), commit(20))
    assert 0.22 < step["interval"][0] < step["change"] < step["interval"][1] < 0.28


@cases(
    "values, expected",
    {
        "faster": (STEP[::-1], [(20, False)]),
        "stairs": (STEP + [160] * 20, [(20, True), (40, True)]),
        "a bump": ([100] * 25 + [130] * 10 + [100] * 25, [(25, True), (35, False)]),
        "a long bump": ([100] * 150 + [130] * 23 + [100] * 140, [(150, True), (173, False)]),
        "up and down": (([100] * 30 + [130] * 30) * 4, [(at, at % 60 > 0) for at in range(30, 240, 30)]),
        "a recent step": ([100] * 40 + [130] * 4, [(40, True)]),
        "an outlier": ([100] * 20 + [900] + [100] * 20, []),
        "a last outlier": ([100] * 40 + [900], []),
        "an outlier before a step": ([100] * 15 + [900] + STEP[16:], [(20, True)]),
        "under the threshold": ([100] * 20 + [103] * 20, []),
        "one commit": ([100], []),
    },
)
def test_steps(gate, values, expected):
    row = track(gate, values)
    assert (steps(row), row["creep"]) == (expected, [])


def test_false_alarms_are_bounded_for_the_whole_report(gate):
    store = write_history(gate, {f"b{i}": [100] * 40 for i in range(150)}, noise=0.1)
    assert gate.report("history", "report", store)["headline"].startswith("0 change points and 0 creeps in 150 rows")


def test_creep_is_no_step(gate):
    row = track(gate, [100 * 1.004**i for i in range(50)])
    (creep,) = row["creep"]
    assert (row["changes"], creep["from"], creep["to"], creep["worse"]) == ([], commit(0), commit(49), True)
    assert creep["change"] == pytest.approx(0.216, abs=0.03)
    assert track(gate, [100 * 1.004**i for i in range(50)], "--threshold", "30%")["creep"] == []


@pytest.mark.parametrize("noise", [0.02, 0.025, 0.03, 0.035])
def test_a_long_noisy_ramp_blames_no_commit(gate, noise):
    row = track(gate, [100 * 1.002**i for i in range(120)], noise=noise)
    assert (row["changes"], len(row["creep"])) == ([], 1)


def test_more_throughput_is_better(gate):
    assert steps(track(gate, STEP, unit="ops/s")) == [(20, False)]


def test_the_minimum_stands_in_for_an_unsteady_median(gate):
    for i in range(40):
        write_entry(gate, i, [benchmark("a", disturbed_runs(100 if i < 20 else 110, i, 1 + i * 7 % 10 / 10))])
    row = gate.report("history", "report", "store").row("a")
    assert (row["summary"], steps(row)) == ("min", [(20, True)])
    gate.write("benchgate.ini", "[rule tails]\nmatch = a\nstatistic = median\n")
    assert gate.report("history", "report", "store").row("a")["summary"] == "median"


def shown(gate, store):
    kinds = ("terminal", "markdown", "html")
    assert gate.run("history", "report", store, *(f"--output={kind}={kind}" for kind in kinds)).returncode == 0
    return map(gate.read, kinds)


def test_every_output_shows_the_step(gate):
    store = write_history(gate, {"a": STEP, "b": [100] * 40}, subject="Tidy up", commit_url="https://example.org/c")
    terminal, markdown, html = shown(gate, store)
    for text in (terminal, markdown, html):
        assert all(part in text for part in ("1 change point", "regression", "0000013", "0000014", "Tidy up"))
    assert "▁▁" in terminal and "██" in terminal
    assert "[`0000014`](https://example.org/c)" in markdown
    assert html.count("<tr data-key") == 2 and 'href="https://example.org/c"' in html


def test_names_subjects_and_links_stay_text(gate):
    levels = dict.fromkeys(["<img src=x>|", *LOG_COMMANDS], STEP)
    store = write_history(gate, levels, subject="<img src=y> ##[error]\x1b[2J", commit_url="javascript:alert(1)")
    terminal, markdown, html = shown(gate, store)
    assert not log_commands_in(terminal) and "\x1b" not in terminal + markdown + html
    assert "<img" not in html and "javascript:" not in html + markdown
    assert " <img src=y>" not in markdown and "`<img src=x>\\|`" in markdown


def test_an_absent_store_is_refused(gate):
    assert "nowhere" in gate.refusal("history", "report", "nowhere")


def test_rules_apply(gate):
    gate.write("benchgate.ini", "[rule a]\nmatch = loose\nthreshold = 40%\n[rule b]\nmatch = hidden\nignore = true\n")
    report = gate.report("history", "report", write_history(gate, dict.fromkeys(["loose", "hidden", "plain"], STEP)))
    assert [(row["name"], len(row["changes"])) for row in report["benchmarks"]] == [("plain", 1), ("loose", 0)]


def test_a_short_ramp_is_not_stretched_over_the_whole_history(gate):
    (creep,) = track(gate, [100] * 20 + [100 + i for i in range(20)] + [120] * 20)["creep"]
    assert creep["change"] == pytest.approx(0.2, abs=0.03)


def test_a_count_needs_no_statistics_even_at_the_last_commit_or_from_zero(gate):
    row = track(gate, [0, 0, 0, 64, 64, 64, 80], noise=0, unit="B")
    assert steps(row) == [(3, True), (6, True)]
    assert [change["change"] for change in row["changes"]] == [None, pytest.approx(0.25)]


def test_a_size_that_moves_a_little_with_every_commit_is_still_exact(gate):
    assert steps(track(gate, [9000 + i for i in range(9)] + [12000], noise=0, unit="B")) == [(9, True)]


def test_a_size_that_varies_between_runs_is_not_exact(gate):
    assert steps(track(gate, [9000] * 9 + [12000], noise=0.001, unit="B")) == []


def test_only_full_hashes_are_shortened(gate):
    for i, size in enumerate([64, 64, 64, 128]):
        write_entry(gate, i, [benchmark("a", [[size]] * 2, "B")], commit=f"2026010{i}")
    assert all("20260102" in text and "20260103" in text for text in shown(gate, "store"))
