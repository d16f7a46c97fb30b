"""statistic = p99, within runs and over them."""
import random

import pytest
from pytest import approx
from support.inputs import benchmark
from support.scenes import sides


def judged(gate, statistic, base, candidate, unit="ns"):
    gate.write("benchgate.ini", f"[rule r]\nmatch = a\nstatistic = {statistic}\n")
    report = gate.report("compare", *sides(gate, *([benchmark("a", runs, unit)] for runs in (base, candidate))))
    return report, report["benchmarks"][0]


def single_samples(count, seed, slow_every=None, factor=1):
    rng = random.Random(seed)
    slow = range(0, count, slow_every) if slow_every else ()
    return [[100 * rng.lognormvariate(0, 0.01) * (factor if i in slow else 1)] for i in range(count)]


@pytest.mark.parametrize("statistic, value", [("p99", 991), ("P99.9", 1000), ("p50", 501), ("p2.5", 26), ("p0", 1)])
def test_any_percentile_stands_for_a_run(gate, statistic, value):
    runs = [list(range(1, 1002))] * 5
    report, row = judged(gate, statistic, runs, runs, unit="s")
    assert row["base"]["value"] == approx(value) and "too little data" not in str(report["notes"])


@pytest.mark.parametrize("statistic", ["p", "p100", "p999", "p-1", "p99,9", "p1e1", "p99.99999", "99"])
def test_what_is_no_percentile_is_refused(gate, statistic):
    gate.write("benchgate.ini", f"[rule r]\nmatch = a\nstatistic = {statistic}\n")
    assert "such as p99.9" in gate.refusal("compare", "a", "b")


@pytest.mark.parametrize("samples, is_short", [(99, True), (100, False)])
def test_too_few_samples_are_named(gate, samples, is_short):
    runs = [list(range(100, 100 + samples))] * 5
    report, row = judged(gate, "p99", runs, runs)
    for notes in report["notes"], row["notes"]:
        assert ("p99 needs 100 samples a run, but a run has only 99" in str(notes)) == is_short


@pytest.mark.parametrize(
    "statistic, unit, factor, verdict",
    [("p99", "ns", 1.3, "regression"), ("p99", "ns", 1, "unchanged"), ("p1", "ops/s", 1 / 1.3, "regression")],
)
def test_with_one_sample_a_run_the_percentile_is_over_the_runs(gate, statistic, unit, factor, verdict):
    _, row = judged(gate, statistic, single_samples(1000, 1), single_samples(1000, 2, 25, factor), unit)
    assert row["verdict"] == verdict and row["change"] == approx(factor - 1, abs=0.04)


@pytest.mark.parametrize("factor, verdict", [(1, "inconclusive"), (0.5, "inconclusive"), (2, "regression")])
def test_a_few_single_samples_cannot_clear_the_tail(gate, factor, verdict):
    report, row = judged(gate, "p99", single_samples(20, 1), single_samples(20, 2, 1, factor))
    assert row["verdict"] == verdict and "p99 needs 1000 runs a side" in str(report["notes"])
