"""A row's figures can be checked against each other by eye."""
import re
import statistics

import pytest
from pytest import approx
from support.inputs import benchmark
from support.scenes import changed, sides

BASE, CANDIDATE = [500, 505, 511, 560, 570], [505, 515, 561, 565, 575]


def pair(gate, offset=0, **fields):
    return sides(gate, *([benchmark("a", [[run + offset] for run in runs], **fields)] for runs in (BASE, CANDIDATE)))


@pytest.mark.parametrize("output", ["terminal", "markdown", "junit", "html"])
def test_the_printed_values_agree_with_the_change(gate, output):
    text = gate.run("compare", *pair(gate), "-o", output).stdout
    before, after = map(float, re.findall(r"(\d+\.\d) ns", text)[:2])
    assert before == 511 and f"{after / before - 1:+.1%}" in text


@pytest.mark.parametrize("offset, unit", [(0, "s"), (0, "ops/s"), (-600, "s"), (-600, "ops/s")])
def test_json_keeps_each_sides_own_value_beside_the_shown_one(gate, offset, unit):
    (row,) = gate.report("compare", *pair(gate, offset, unit=unit))["benchmarks"]
    before, after = row["base"], row["candidate"]
    assert (before["shown"], after["value"]) == (511 + offset, statistics.median(CANDIDATE) + offset)
    assert (after["shown"] - before["shown"]) / abs(before["shown"]) == approx(row["change"])


def test_the_legend_is_there_only_if_a_figure_is_an_estimate(gate):
    assert "estimated from all runs" in gate.run("compare", *pair(gate)).stdout
    assert "estimated from all runs" not in gate.run("compare", *changed(gate, {"a": 1.2})).stdout


@pytest.mark.parametrize("output", ["terminal", "markdown", "junit", "html"])
def test_a_row_shows_its_own_threshold(gate, output):
    gate.write("benchgate.ini", "[rule r]\nmatch = lenient\nthreshold = 25%\n")
    lines = gate.run("compare", *changed(gate, {"lenient": 1.2, "plain": 1.2}), "-o", output).stdout.splitlines()
    (line,) = [line for line in lines if "threshold 25%" in line]
    assert "lenient" in line
