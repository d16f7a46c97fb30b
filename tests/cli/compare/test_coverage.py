"""A report says how much was not compared, and fails when that is almost everything."""
import pytest
from support.inputs import results
from support.scenes import sides, steady


def rows(prefix, count, **fields):
    return [steady(f"{prefix}{i}", 100, **fields) for i in range(count)]


@pytest.mark.parametrize(
    "base, candidate, problem",
    [
        (rows("a", 2, workload="x"), rows("a", 2, workload="y"), "2 of 2 rows of the candidate are incomparable"),
        (rows("a", 9) + rows("b", 1), rows("a", 9, unit="ops/s") + rows("b", 1), "9 of 10 rows"),
        (rows("a", 2) + rows("a", 2, unit="B"), rows("a", 2, unit="ops/s") + rows("a", 2, unit="B"), "2 of 2 rows"),
        (rows("a", 1) + rows("0x1", 5), rows("a", 1) + rows("0x2", 4), "5 of 6 rows of the base and 4 of 5"),
        (rows("a", 20), rows("a", 1), None),
        (rows("a", 1), rows("a", 20), None),
        (rows("a", 2) + rows("old", 1), rows("a", 2) + rows("new", 20), None),
        (rows("a", 1, workload="x") + rows("b", 1), rows("a", 1, workload="y") + rows("b", 1), None),
    ],
)
def test_comparing_almost_nothing_is_a_problem(gate, base, candidate, problem):
    report = gate.report("compare", *sides(gate, base, candidate))
    assert report.status == len(report["problems"]) == bool(problem)
    assert not problem or problem in report["problems"][0]


def test_a_whole_candidate_does_not_cover_for_another(gate):
    workloads = {"base": "x", "good": "x", "odd": "y"}
    paths = [gate.write(name, results(*rows("a", 3, workload=workload))) for name, workload in workloads.items()]
    report = gate.report("compare", *paths)
    (problem,) = report["problems"]
    assert report.status == 1 and "candidate [odd]" in problem


@pytest.mark.parametrize("output", ["terminal", "markdown", "junit", "json", "html"])
@pytest.mark.parametrize("counts, words", [((10, 5), "5 of the base"), ((5, 10), "5 of the 10 benchmarks")])
def test_every_output_counts_the_results_that_a_harness_left_out(gate, output, counts, words):
    done = gate.run("compare", *sides(gate, *(rows("a", count) for count in counts)), "-o", output)
    assert done.returncode == 0 and f"has no result for {words}" in done.stdout


def test_lost_memory_rows_are_counted(gate):
    report = gate.report("compare", *sides(gate, rows("a", 2) + rows("a", 2, unit="B"), rows("a", 2)))
    assert "2 of the base's 2 memory" in report["notes"][0]
