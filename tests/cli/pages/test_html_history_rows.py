"""The history's page opens the row that was meant, and says no more than the history knows."""
import json

import pytest
from support.history_page import open_row
from support.inputs import benchmark
from support.jobs import commit, job_runs, write_entry, write_history

pytestmark = pytest.mark.parametrize("screen", ["desktop"], indirect=True)
REPORT = "history", "report", "store"


def add(gate, index, value, unit="ns", cpu="One", **fields):
    write_entry(gate, index, [benchmark("a", job_runs(value, index, 0.005), unit, **fields)], cpu=cpu)


@pytest.mark.parametrize(
    "old, new", [({"unit": "MB/s"}, {"unit": "ops/s"}), ({"workload": "elements=10"}, {"workload": "elements=20"})]
)
def test_namesakes_have_titles_that_differ_and_the_live_one_comes_first_and_opens(gate, browser, show, old, new):
    for i in range(20):
        add(gate, i, 100, **(old if i < 10 else new))
    show(*REPORT)
    live, gone = browser.each("[data-key] > th")
    assert [*new.values()][0] in live and live != gone
    open_row(browser, 0)
    assert browser.one(".open > th") == live


def test_a_link_outlives_a_commit_from_another_cpu_and_an_unknown_row_is_reported(gate, browser, show):
    for i in range(10):
        add(gate, i, 100, cpu="Two")
    show(*REPORT)
    open_row(browser, 0)
    fragment = browser.value("location.hash")
    add(gate, 10, 100)
    show(*REPORT, fragment=fragment)
    assert browser.one(".open > th") == "a [Two]"
    show(*REPORT, fragment="#open=nothing")
    assert browser.one(".unknown") == 'This page has no row "nothing".'


def test_a_slowdown_on_a_retired_cpu_is_not_in_the_headline(gate, browser, show):
    for i in range(70):
        add(gate, i, 200 if 20 <= i < 40 else 100, cpu="Old" if i < 40 else "New")
    show(*REPORT)
    assert "worse" not in browser.one("h1") and browser.each("[data-key] td b") == ["steady", "retired CPU"]


def test_a_step_in_a_gap_is_a_range_and_one_that_is_partly_undone_has_both_figures(gate, browser, show):
    write_history(
        gate, {"gap": [100] * 20 + [None] * 15 + [200] * 25, "mended": [100] * 20 + [200] * 20 + [120] * 20}, noise=0
    )
    show(*REPORT)
    gap, mended = browser.each("#still-worse li")
    assert f"one of the 16 commits from {commit(20)[:7]} to {commit(35)[:7]}" in gap
    assert "+20.0%" in mended and "left of +100%" in mended


def test_a_few_values_get_no_noise_and_a_count_no_decimals(gate, browser, show):
    write_history(gate, {"a": [100, 102.3, 104.6, 107]}, noise=0)
    assert gate.report(*REPORT).row("a")["noise"] is None
    write_history(gate, {"a": [2] * 10 + [3] * 10}, noise=0, unit="allocs")
    show(*REPORT)
    assert "2 → 3," in browser.one("#still-worse li")


def test_a_card_leaves_the_zoom_of_another_row(gate, browser, show):
    write_history(gate, {"a": [100] * 40 + [200] * 20})
    show(*REPORT, fragment=f"#from={commit(2)}&to={commit(9)}")
    browser.choose("#still-worse button")
    browser.until("document.querySelector('.chart .mark.worse')")
    assert "from=" not in browser.value("location.hash")


@pytest.mark.parametrize("words, count", [("BenchmarkFib10", 2), ("nightly", 1)])
def test_an_imported_row_is_found_by_its_old_name_and_by_its_suite(gate, browser, show, words, count):
    def suite(*names):
        benches = [{"name": f"Benchmark{name}", "value": 5, "unit": "ns/op"} for name in names]
        return [{"commit": {"id": "a" * 40, "timestamp": "2026-01-01T12:00:00Z"}, "tool": "go", "benches": benches}]

    entries = {"Nightly": suite("Sort"), "Quick": suite("Fib10", "Fib100", "Fib20")}
    gate.run("history", "import", "store", gate.write("data.js", json.dumps({"entries": entries})))
    show(*REPORT)
    browser.fill("#search", words)
    assert len(browser.each("[data-key]")) == count
