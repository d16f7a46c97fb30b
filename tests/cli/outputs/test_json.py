import pytest
from pytest import approx
from support.inputs import benchmark, timings
from support.scenes import AWKWARD_NAMES, LOG_COMMANDS, UNPRINTABLE_NAMES, changed, sides, with_verdicts


def test_a_row_has_the_documented_fields_in_base_units(gate):
    base, candidate = ([benchmark("a", [[run, run + 2] for run in range(at, at + 5)], unit="ms")] for at in (97, 197))
    report = gate.report("compare", *sides(gate, base, candidate))
    assert (report["schema"], report["passed"], report["problems"]) == ("benchgate.report/1", False, [])
    row = report.row("a")
    assert (row["unit"], row["better"], row["verdict"], row["notes"]) == ("s", "lower", "regression", [])
    assert row["interval"][0] < row["change"] < row["interval"][1]
    assert (row["change"], row["p_value"]) == approx((1, 1 / 252))
    for side, median in ("base", 0.1), ("candidate", 0.2):
        assert (row[side]["runs"], row[side]["samples"], row[side]["median"]) == approx((5, 10, median))


def test_unknown_numbers_are_null(gate):
    row = gate.report("compare", *with_verdicts(gate)).row("added")
    assert [row["change"], row["interval"], row["p_value"], row["base"]["median"]] == [None] * 4


@pytest.mark.parametrize("before, after", [(1e-99, 1e99), (1e99, 1e-99), (-5, 5), (0, 5), (5, 0)])
def test_extreme_values_give_valid_json_and_the_right_direction(gate, before, after):
    base, candidate = ([benchmark("a", [[value]] * 5, unit="s")] for value in (before, after))
    report = gate.report("compare", *sides(gate, base, candidate))
    assert report.verdicts() == {"a": "regression" if after > before else "improvement"}


def test_names_survive_unchanged(gate):
    names = [*AWKWARD_NAMES, *UNPRINTABLE_NAMES, *LOG_COMMANDS]
    assert list(gate.report("compare", *changed(gate, dict.fromkeys(names, 1))).verdicts()) == names


def test_the_same_input_gives_the_same_bytes(gate):
    pair = gate.pair(timings({"a": 100, "b": 5}, seed=1), timings({"a": 104, "b": 9}, seed=2))
    first, second = (gate.run("compare", *pair, "-o", "json").stdout for _ in range(2))
    assert first == second != ""
