import pytest
from pytest import approx
from support.inputs import benchmark, results, timings
from support.scenes import EVERY_VERDICT, changed, sides, steady, with_verdicts


def width(row):
    return row["interval"][1] - row["interval"][0]


def test_each_verdict_has_its_cause(gate):
    report = gate.report("compare", *with_verdicts(gate))
    assert report.verdicts() == {**{name: name for name in EVERY_VERDICT}, "suspect": "inconclusive"}
    assert [row["name"] for row in report["benchmarks"] if row["suspect"]] == ["suspect"]
    assert report["headline"] == (
        "1 regression, 1 failed, 1 suspect, 1 improvement, 1 missing, 1 unavailable, 1 incomparable, 1 added, "
        "1 inconclusive, 1 unchanged"
    )


@pytest.mark.parametrize(
    "unit, metric, rise, fall",
    [
        ("ms", "time", "regression", "improvement"),
        ("ops/s", "throughput", "improvement", "regression"),
        ("KiB", "memory", "regression", "improvement"),
        ("", "value", "regression", "improvement"),
    ],
)
def test_the_unit_says_which_way_is_worse(gate, unit, metric, rise, fall):
    report = gate.report("compare", *changed(gate, {"rise": 1.3, "fall": 0.7}, unit=unit))
    assert report.verdicts(metric) == {"rise": rise, "fall": fall}
    low, high = report.row("fall", metric)["interval"]
    assert low < report.row("fall", metric)["change"] == approx(-0.3) and -0.3 < high
    assert any("Lower was taken as better" in note for note in report["notes"]) == (unit == "")


def test_many_samples_do_not_outvote_the_noise_between_runs(gate):
    def side(*centres):
        return [benchmark("a", [[centre + i / 1000 for i in range(200)] for centre in centres])]

    report = gate.report("compare", *sides(gate, side(90, 100, 110, 120), side(98, 108, 118, 128)))
    assert (report.status, report.verdicts()) == (0, {"a": "inconclusive"})


def test_a_noisy_unchanged_suite_passes(gate):
    suite = {f"b{i}": 100 for i in range(200)}
    pair = gate.pair(timings(suite, seed=1, noise=0.06), timings(suite, seed=2, noise=0.06))
    assert gate.report("compare", *pair).status == 0


def test_more_rows_and_more_looks_widen_the_interval(gate):
    alone = width(gate.report("compare", *changed(gate, {"a": 1})).row("a"))
    assert width(gate.report("compare", *changed(gate, dict.fromkeys("abcd", 1))).row("a")) > alone
    assert width(gate.report("compare", *changed(gate, {"a": 1}, looks=4)).row("a")) > alone


@pytest.mark.parametrize("runs, warnings", [(1, 1), (2, 1), (3, 0)])
def test_assumed_noise_is_said_once(gate, runs, warnings):
    report = gate.report("compare", *changed(gate, {"a": 3, "b": 1}, runs=runs))
    assert report.row("a")["verdict"] == "regression"
    assert sum("Noise was assumed" in note for note in report["notes"]) == warnings


def test_one_bare_value_a_side_cannot_prove_a_small_change(gate):
    assert gate.report("compare", *changed(gate, {"a": 1.15}, runs=1)).verdicts() == {"a": "inconclusive"}


def test_an_inconclusive_row_says_what_could_hide_and_what_would_settle_it(gate):
    row = gate.report("compare", *with_verdicts(gate, ["inconclusive"])).row("inconclusive")
    assert row["runs_to_settle"] > row["base"]["runs"]
    assert f"up to {row['interval'][1]:.1%} could be hiding" in row["notes"][0]
    assert f"about {row['runs_to_settle']} runs" in row["notes"][0]


def test_an_outlier_that_blurs_a_verdict_is_named(gate):
    pair = sides(gate, [steady("a", 100, runs=4)], [benchmark("a", [[100], [101], [190], [102]])])
    assert "run 3 of the candidate" in gate.report("compare", *pair).row("a")["notes"][-1]


def test_one_wild_run_does_not_hide_a_doubling(gate):
    pair = sides(gate, [steady("a", 100, runs=4)], [benchmark("a", [[200], [210], [9000], [205]])])
    assert gate.report("compare", *pair).verdicts() == {"a": "regression"}


@pytest.mark.parametrize(
    "before, after, verdict",
    [
        (100, 104, "unchanged"),
        (100, 105, "regression"),
        (0, 0, "unchanged"),
        (0, 1, "regression"),
        (1, 0, "improvement"),
    ],
)
def test_the_threshold_alone_decides_for_counts_that_never_vary(gate, before, after, verdict):
    base, candidate = ([benchmark("a", [[count, count]], unit="allocs")] for count in (before, after))
    row = gate.report("compare", *sides(gate, base, candidate)).row("a", "allocations")
    assert (row["verdict"], row["p_value"]) == (verdict, None)
    assert row["change"] == (approx(after / before - 1) if before else None)


@pytest.mark.parametrize("before, after, verdict", [(3, 4, "inconclusive"), (100, 150, "regression")])
def test_a_time_is_known_only_to_its_last_printed_digit(gate, before, after, verdict):
    pair = gate.pair(f"{before}\n" * 10, f"{after}\n" * 10)
    assert gate.report("compare", *pair, "--unit", "ms").verdicts() == {"value": verdict}


def test_the_geometric_mean_covers_matched_rows_only(gate):
    base = [steady("a", 100), steady("b", 100), steady("gone", 1)]
    candidate = [steady("a", 400), steady("b", 100), steady("new", 1e6)]
    report = gate.report("compare", *sides(gate, base, candidate))
    assert report["geometric_means"] == {"time": {"change": approx(1), "rows": 2}}


@pytest.mark.parametrize("key", ["cpu", "tool"])
@pytest.mark.parametrize("other, notes", [("old", 0), ("new", 1)])
def test_differing_contexts_get_a_note(gate, key, other, notes):
    pair = gate.pair(*(results(steady("a", 100), context={key: value}) for value in ("old", other)))
    assert sum("(base: old; candidate: " in note for note in gate.report("compare", *pair)["notes"]) == notes


def test_a_base_that_failed_throughout_is_a_problem(gate):
    report = gate.report("compare", *sides(gate, [benchmark("a", [], failed="no disk")], [steady("a", 100)]))
    assert report.status == 1 and "no disk" in report["problems"][0]
