"""Changes that a median passes over, and noise that must not pass for a change."""
from random import Random

import pytest
from pytest import approx
from support.inputs import benchmark, results
from support.jobs import write_history
from support.running import on_both_sides, scripted
from support.scenes import steady


def compare(gate, base, candidate, unit="ns"):
    """Each side maps a name to its runs; a run is a list of samples, or one value."""

    def side(rows):
        return results(
            *(benchmark(name, [r if isinstance(r, list) else [r] for r in runs], unit) for name, runs in rows.items())
        )

    return gate.report("compare", *gate.pair(side(base), side(candidate)))


def spiky(count, every, factor, phase=0):
    return [(100 + i % 3 / 10) * (factor if i % every == phase else 1) for i in range(count)]


@pytest.mark.parametrize("every, factor", [(5, 10), (3, 2), (10, 4), (2, 3)])
def test_a_share_of_slow_runs_changes_the_mean(gate, every, factor):
    calm, slow = {"a": spiky(90, every, 1)}, {"a": spiky(90, every, factor)}
    row = compare(gate, calm, slow).row("a")
    assert (row["verdict"], row["change"]) == ("regression", approx((factor - 1) / every, rel=0.01))
    assert 0 < row["interval"][0] < row["change"] < row["interval"][1]
    assert f"{90 // every} of the candidate's 90 runs and 0 of the base's 90" in row["notes"][0]
    assert compare(gate, slow, calm).verdicts() == {"a": "improvement"}


def test_slow_runs_of_a_rate_are_the_low_ones(gate):
    report = compare(gate, {"a": spiky(50, 5, 1)}, {"a": spiky(50, 5, 0.1)}, "ops/s")
    row = report.row("a", "throughput")
    assert (row["verdict"], row["change"]) == ("regression", approx(1 / 2.8 - 1, rel=0.01))


def test_too_few_slow_runs_to_prove_it_are_not_unchanged(gate):
    assert compare(gate, {"a": spiky(15, 5, 1)}, {"a": spiky(15, 5, 10)}).verdicts() == {"a": "inconclusive"}


def test_mild_spikes_do_not_hide_far_slower_runs(gate):
    noise = spiky(50, 5, 1.7, phase=1)
    slow = [value * (10 if i % 5 == 0 else 1) for i, value in enumerate(noise)]
    assert compare(gate, {"a": noise}, {"a": slow}).verdicts() == {"a": "regression"}


def test_run_goes_on_until_it_knows_about_slow_runs(gate):
    def cycle(*values):
        return ",".join(map(str, values))

    rows = {
        "Fifth": ("100", cycle(*[100] * 4, 1000)),
        "Tenth": ("100", cycle(*[100] * 9, 1000)),
        "Both": (cycle(1000, *[100] * 9), cycle(*[100] * 9, 1000)),
        "Once": ("100", cycle(*[100] * 4, 1000, *[100] * 400)),
    }
    report = gate.report(*on_both_sides(scripted(gate, rows)), "--max-runs", 160)
    assert report.verdicts() == {"Fifth": "regression", "Tenth": "regression", "Both": "unchanged", "Once": "unchanged"}
    assert report.row("Once")["base"]["runs"] <= 20


def test_spikes_on_both_sides_are_seldom_doubted(gate):
    rng = Random(1)

    def side():
        return {f"r{i}": [rng.gauss(100, 1) * rng.choice([1] * 9 + [10]) for _ in range(40)] for i in range(200)}

    verdicts = list(compare(gate, side(), side()).verdicts().values())
    assert "regression" not in verdicts and verdicts.count("unchanged") >= 170


@pytest.mark.parametrize("runs", [8, 1])
def test_a_tail_that_is_certain_and_large_is_a_regression_of_the_mean(gate, runs):
    calm, slow = ({"a": [spiky(200, 10, factor)] * runs} for factor in (1, 10))
    row = compare(gate, calm, slow).row("a")
    assert (row["verdict"], row["change"]) == ("regression", approx(0.9, rel=0.01))
    assert compare(gate, slow, slow).row("a")["change"] == 0


def test_a_thin_tail_is_shown(gate):
    calm, slow = ({"a": [spiky(200, 100, factor)] * 8} for factor in (1, 10))
    report = compare(gate, calm, slow)
    assert "slow tail" in " ".join(report.row("a")["notes"]) and "10.0x" in " ".join(report["notes"])
    assert "slowest" not in " ".join(compare(gate, slow, slow)["notes"] + compare(gate, slow, calm)["notes"])


def test_a_tail_of_a_few_samples_is_not_mentioned(gate):
    calm, slow = ({"a": [spiky(100, 100, factor)] * 5} for factor in (1, 10))
    assert compare(gate, calm, slow)["notes"] == []


def test_a_burst_in_one_run_is_no_tail(gate):
    calm = [spiky(100, 3, 1)] * 8
    assert compare(gate, {"a": calm}, {"a": [spiky(100, 3, 10), *calm[1:]]})["notes"] == []


@pytest.mark.parametrize(
    "base, candidate, verdict",
    [
        ([100, 101, 99, 320, 100], [300, 301, 299, 302, 298], "regression"),
        ([100, 101, 99, 102, 100], [200, 201, 95, 202, 198], "regression"),
        ([300, 301, 299, 302, 298], [100, 101, 99, 320, 100], "improvement"),
        ([100, 310, 99, 320, 100], [300, 301, 299, 302, 298], "inconclusive"),
    ],
)
def test_one_odd_run_has_no_veto(gate, base, candidate, verdict):
    others = {f"r{i}": spiky(5, 2, 1) for i in range(20)}
    assert compare(gate, {"a": base, **others}, {"a": candidate, **others}).verdicts()["a"] == verdict


@pytest.mark.parametrize("factor, verdict", [(1.15, "regression"), (1, "unchanged")])
def test_runs_that_agree_outweigh_the_spread_of_their_samples(gate, factor, verdict):
    def side(scale):
        return {"a": [[scale * size * (1 + i / 400) for size in (1, 7, 50, 400, 3000)] for i in range(6)]}

    assert compare(gate, side(1), side(factor)).verdicts() == {"a": verdict}


@pytest.mark.parametrize(
    "spikes, status",
    [({4: 400, 13: 400}, 1), ({4: 200, 13: 210}, 1), ({2: 500, 9: 400, 15: 600}, 1)]
    + [({2: 200, 6: 205, 11: 195, 15: 200}, 0)],
)
def test_old_spikes_do_not_excuse_a_doubling_but_a_second_peak_does(gate, spikes, status):
    write_history(gate, {"a": [spikes.get(i, 100) for i in range(20)]})
    assert gate.report("compare", "--history", "store", gate.write("new", results(steady("a", 200)))).status == status


@pytest.mark.parametrize(
    "base, candidate, status",
    [
        (["9 allocs/op"] * 5 + ["10 allocs/op"], ["10 allocs/op"] * 6, 0),
        (["2 allocs/op"] * 6, ["3 allocs/op"] * 5 + ["2 allocs/op"], 0),
        (["9 allocs/op"] * 6, ["10 allocs/op"] * 6, 1),
        (["9 allocs/op"] * 5 + ["10 allocs/op"], ["10 allocs/op"] * 5 + ["11 allocs/op"], 1),
        (["0 B/op 0 allocs/op"] * 6, ["3 B/op 0 allocs/op"] * 6, 0),
        (["0 B/op 0 allocs/op"] * 6, ["1 B/op 1 allocs/op"] * 6, 1),
        (["4 B/op 1 allocs/op"] * 6, ["8 B/op 1 allocs/op"] * 6, 1),
    ],
)
def test_truncated_averages_are_no_regression_but_an_allocation_is(gate, base, candidate, status):
    files = ("".join(f"pkg: p\nBenchmarkA 100 50.0 ns/op {n}\nPASS\n" for n in side) for side in (base, candidate))
    assert gate.report("compare", *gate.pair(*files)).status == status


def test_a_noisy_suite_keeps_the_promise_at_five_runs(gate):
    rng = Random(5)

    def side():
        return {f"r{i}": [rng.lognormvariate(5, 0.1) for _ in range(5)] for i in range(100)}

    assert sum(compare(gate, side(), side()).status for _ in range(150)) <= 2


def test_a_quiet_row_among_noisy_ones_is_still_caught(gate):
    noisy = {f"r{i}": [60, 100, 80, 140, 120] for i in range(20)}
    calm = spiky(5, 2, 1)
    report = compare(gate, {"a": calm, **noisy}, {"a": [1.25 * value for value in calm], **noisy})
    assert report.verdicts()["a"] == "regression"


@pytest.mark.parametrize(
    "runs, words", [(spiky(3, 2, 1), "three or four runs"), (spiky(5, 2, 1.2), "two peaks"), (spiky(5, 2, 1), None)]
)
def test_the_report_says_where_the_promise_does_not_hold(gate, runs, words):
    warnings = [note for note in compare(gate, {"a": runs}, {"a": runs})["notes"] if not note.startswith("Settled")]
    assert [words in warning for warning in warnings] == ([True] if words else [])
