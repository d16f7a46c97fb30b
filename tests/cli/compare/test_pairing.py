import pytest
from support.inputs import benchmark
from support.scenes import sides, steady


def test_rows_pair_by_name_whatever_their_order_and_prefix(gate):
    pair = sides(gate, [steady("a", 1000), steady("b", 5000)], [steady("b", 5, unit="us"), steady("a", 2, unit="us")])
    assert gate.report("compare", *pair).verdicts() == {"a": "regression", "b": "unchanged"}


def test_sides_that_share_nothing_are_an_error(gate):
    pair = sides(gate, [steady("a", 1), steady("b", 1)], [steady("c", 1), steady("d", 1)])
    assert "base.txt and candidate.txt share no benchmark" in gate.refusal("compare", *pair, "--fail-on", "none")


def test_lone_benchmarks_pair_whatever_their_names(gate):
    row = gate.report("compare", *sides(gate, [steady("old", 100)], [steady("new", 200)])).row("new")
    assert (row["verdict"], row["notes"]) == ("regression", ['compared with the base\'s "old"'])


@pytest.mark.parametrize("old, new, arrow", [("a", "b", "="), ("a/n=1", "b/n=1", "="), ("a/n=1", "b", "=>")])
def test_rename_pairs_an_old_name_with_a_new_one(gate, old, new, arrow):
    pair = sides(gate, [steady(old, 100), steady("z", 1)], [steady(new, 200), steady("z", 1)])
    assert gate.report("compare", *pair).verdicts() == {old: "missing", new: "added", "z": "unchanged"}
    renamed = gate.report("compare", *pair, "--rename", old + arrow + new)
    assert renamed.verdicts() == {new: "regression", "z": "unchanged"}


def test_qualifiers_are_shown_only_to_tell_namesakes_apart(gate):
    def side(slow):
        rows = [("a", "pkg=x", 100), ("a", "pkg=y", slow), ("b", "pkg=x", 100)]
        return [steady(name, value, qualifiers=[package]) for name, package, value in rows]

    (x, first), (y, second), (b, _) = gate.report("compare", *sides(gate, side(100), side(200))).verdicts().items()
    assert (first, second, b) == ("unchanged", "regression", "b")
    assert "x" in x and "y" in y


@pytest.mark.parametrize("qualifiers, verdicts", [([], ["regression"]), (["pkg=y"], ["added", "missing"])])
def test_a_qualifier_may_be_absent_but_may_not_differ(gate, qualifiers, verdicts):
    base = [steady("z", 1), steady("a", 100, qualifiers=["pkg=x"])]
    report = gate.report("compare", *sides(gate, base, [steady("z", 1), steady("a", 200, qualifiers=qualifiers)]))
    assert [row["verdict"] for row in report["benchmarks"][1:]] == verdicts


def test_a_time_that_became_a_rate_is_incomparable(gate):
    pair = sides(gate, [steady("a", 100), steady("z", 1)], [steady("a", 100, unit="ops/s"), steady("z", 1)])
    row = gate.report("compare", *pair).row("a", "throughput")
    assert (row["verdict"], row["notes"]) == ("incomparable", ["the base has s but the candidate ops/s"])


@pytest.mark.parametrize("status, verdict", [("failed", "failed"), ("skipped", "missing")])
def test_a_benchmark_that_did_not_run_is_one_row_with_its_cause(gate, status, verdict):
    base = [steady("a", 100), steady("a", 64, unit="B")]
    (row,) = gate.report("compare", *sides(gate, base, [benchmark("a", [], **{status: "no GPU"})]))["benchmarks"]
    assert row["verdict"] == verdict and "no GPU" in row["notes"][0]


def test_a_benchmark_skipped_on_both_sides_is_missing_and_passes(gate):
    side = [steady("z", 1), benchmark("a", [], skipped="no GPU")]
    report = gate.report("compare", *sides(gate, side, side))
    assert (report.status, report.verdicts()["a"]) == (0, "missing")
