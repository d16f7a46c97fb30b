"""The comparison page, as a browser shows it. test_html.py has what it shares with the other pages."""
import json
import re
import shlex
import subprocess

import pytest
from pytest import approx

from support import comparison_page as page
from support.comparison_page import choose_kind, column, facts, names, number, open_row, points
from support.inputs import benchmark, timings
from support.running import SAME, scripted, write_suite
from support.program import FIXTURES, PROGRAM
from support.scenes import EVERY_VERDICT, changed, sides, steady, with_verdicts

BACKGROUND = "getComputedStyle(e).backgroundColor"
CLEAR = "rgba(0, 0, 0, 0)"
ALLOCATIONS = {"unit": "allocs", "metric": "allocations"}
MEMORY = {"unit": "B", "metric": "memory"}
LONG_NAME = "Serialize/VeryLongNameWithNoPlaceToBreakAnywhereInItAtAll/1048576"
# Their medians differ by another ratio than the change that is estimated from all of them.
BASE_RUNS, CANDIDATE_RUNS = [100, 104, 96, 131, 99, 102, 97], [128, 119, 160, 122, 140, 118, 133]


def unfold(browser, selector):
    if not browser.one(selector, "e.open"):
        browser.choose(f"{selector} > summary")


def uneven(gate, **fields):
    return sides(gate, *([benchmark("a", [[run] for run in runs], **fields)] for runs in (BASE_RUNS, CANDIDATE_RUNS)))


def mixed(gate):
    """The arguments for a report with every kind of row."""

    def side(index):
        rows = [{**pair[index], "name": name} for name, pair in EVERY_VERDICT.items() if pair[index]]
        rows += [steady("accepted", (100, 150)[index]), steady("capped", 100), steady("free", (100, 200)[index])]
        rows += [steady(LONG_NAME, (1e3, 2.5e8)[index]), steady("Normalize", 100)]
        rows += [steady("Normalize", 4096, 0, **MEMORY), steady("Normalize", index, 0, **ALLOCATIONS)]
        return rows

    gate.write("benchgate.ini", "[rule a]\nmatch = capped\nmax = 90ns\n[rule b]\nmatch = free\ngate = false\n")
    return "compare", *sides(gate, side(0), side(1)), "--accept", "accepted up to 60%: worth it"


def explained_run(gate):
    gate.write("base.stacks", "main;lex 5000\nmain;emit 5000\n")
    gate.write("candidate.stacks", "main;lex 10000\nmain;emit 5000\n")
    command = scripted(gate, {"A": ("100,103,98,110,101", "150,149,147,166,155"), "B": SAME})
    write_suite(gate, command=command, read="-", profile="cp $SIDE.stacks $PROFILE")
    assert gate.run("run", "--explain", "--budget", "60s", "--save", "saved").returncode == 1
    return "compare", "saved"


def test_the_header_shows_both_versions_and_machines(gate, browser, show):
    base, candidate = (timings({"a": 9}) | {"context": {"commit": c * 40, "cpu": f"CPU {c}"}} for c in "ab")
    show("compare", *gate.pair(base, candidate))
    for place, letter in (1, "a"), (2, "b"):
        unfold(browser, f".sides > :nth-child({place})")
        assert browser.each(f".sides > :nth-child({place}) dd") == [letter * 40, f"CPU {letter}"]
    assert browser.one("h1").startswith("Passed")


def test_a_change_from_or_to_zero_is_spelled_out_and_sorts_beyond_all_others(gate, browser, show):
    counts = {"appears": (0, 1), "vanishes": (2, 0), "none": (0, 0), "grows": (10, 500), "falls": (110, 100)}
    base, candidate = ([steady(name, pair[i], 0, **ALLOCATIONS) for name, pair in counts.items()] for i in (0, 1))
    show("compare", *sides(gate, base, candidate))
    assert names(browser)[0] == "appears (allocations)"
    page.sort_by(browser, "Change")
    assert list(column(browser, "change").values()) == ["0 → 1", "50.00x more", "same", "1.10x fewer", "2 → 0"]
    colours, legend = list(column(browser, "change", BACKGROUND).values()), browser.each(".legend li", BACKGROUND)
    assert (colours[0], colours[-1]) == (legend[-1], legend[2])


def test_a_throughput_that_falls_to_zero_is_the_worst(gate, browser, show):
    base, candidate = ([steady("a", a, 0, unit="ops/s"), steady("b", b)] for a, b in [(50, 100), (0, 900)])
    show("compare", *sides(gate, base, candidate))
    page.sort_by(browser, "Change")
    assert list(column(browser, "change").values()) == ["50 ops/s → 0 ops/s", "9.00x slower"]


def test_the_shown_name_can_be_searched_for(gate, browser, show):
    show(*mixed(gate))
    assert page.search(browser, "Normalize (memory)") == ["Normalize (memory)"]
    assert page.search(browser, "time normal") == ["Normalize"]


def test_the_filters_count_as_the_headline_does(gate, browser, show):
    report = gate.report(*mixed(gate))
    show(*mixed(gate))
    assert browser.one("h1") == f"Failed: {report['headline']}"
    counted = {word: int(count) for count, word in re.findall(r"(\d+) ([a-z ]+?)s?(?:,|$)", report["headline"])}
    assert len(counted) == 12
    rows = report["benchmarks"]
    others = {"": len(rows), "fails the gate": sum(row["fails_gate"] for row in rows), "not gated": 1}
    expected = counted | others | {"memory not worse": 1}
    assert page.kinds(browser) == expected
    assert {kind: len(choose_kind(browser, kind)) for kind in expected} == expected


def test_each_row_keeps_its_name_change_and_verdict_in_view_and_opens_unclipped(gate, browser, show):
    show(*mixed(gate))
    assert all(column(browser, "change").values()) and all(column(browser, "verdict").values())
    assert browser.clipped("main, main :is(th, td, p, li, h1, button)") == []
    for name in names(browser):
        open_row(browser, name)
        assert browser.each(".meaning, .next li") and browser.clipped("main, .detail :is(td, section, dd, svg)") == []
        assert not re.search("NaN|undefined|null|Infinity", browser.one(".detail", "e.outerHTML")), name
        outside = "(b => b.x < 0 || b.x + b.width > e.ownerSVGElement.width.baseVal.value)(e.getBBox())"
        assert list(filter(None, browser.each(".drawing text", f"{outside} && e.textContent"))) == [], name


def test_seven_bands_match_the_legend_in_light_and_dark(gate, browser, show):
    bands = [(1 / 1.2, 1 / 1.99), (1 / 2.01, 1 / 9.9), (1 / 10.1,), (1.14,), (1.16, 1.99), (2.01, 9.9), (10.1,)]
    show("compare", *changed(gate, {str(ratio): ratio for band in bands for ratio in band}))
    colours = []
    for dark in True, False:
        browser.dark(dark)
        legend = browser.each(".legend li", BACKGROUND)
        expected = {str(ratio): colour for band, colour in zip(bands, legend, strict=True) for ratio in band}
        assert column(browser, "change", BACKGROUND) == expected
        colours += legend + browser.each("body", BACKGROUND)
    assert len(set(colours)) == 16


def test_only_a_real_change_has_a_colour_and_every_verdict_has_words(gate, browser, show):
    show("compare", *with_verdicts(gate))
    coloured = {name for name, colour in column(browser, "change", BACKGROUND).items() if colour != CLEAR}
    assert coloured == {"regression", "improvement"}
    failing = {"regression": "✗ regression", "failed": "✗ failed"}
    assert column(browser, "verdict", "e.firstChild.textContent") == {name: name for name in EVERY_VERDICT} | failing


@pytest.mark.parametrize("screen", ["desktop"], indirect=True)
def test_small_plots_show_the_runs_and_the_interval_against_the_threshold(gate, browser, show):
    def extent(selector):
        return browser.each(selector, "[e.getBBox().x, e.getBBox().x + e.getBBox().width]")

    base = [steady("worse", 100), steady("same", 100), steady("better", 100, unit="ops/s")]
    show(
        "compare", *sides(gate, base, [steady("worse", 130), steady("same", 100), steady("better", 130, unit="ops/s")])
    )
    assert page.sort_by(browser, "Change") == ["worse", "same", "better (throughput)"]
    (low, high), (worse, same, better) = extent(".threshold")[0], extent(".interval")
    assert better[1] < low < same[0] <= same[1] < high < worse[0]
    assert extent("path.base")[0][1] < extent("path.candidate")[0][0]
    assert [bool(label) for label in browser.each("tbody svg", "e.ariaLabel")] == [True] * 6


def test_an_opened_row_has_the_reports_figures_and_every_run(gate, browser, show):
    row = gate.report("compare", *uneven(gate)).row("a")
    show("compare", *uneven(gate))
    open_row(browser, "a")
    shown = facts(browser)
    assert row["candidate"]["shown"] != approx(row["candidate"]["value"], rel=0.002)
    assert [number(shown["Base"]), number(shown["Candidate"])] == approx(
        [row["base"]["shown"], row["candidate"]["shown"]], rel=0.001
    )
    changes = [shown["Change"], *shown["Interval"].split(" to "), shown["Threshold"]]
    assert list(map(number, changes)) == approx([row["change"], *row["interval"], row["threshold"]], abs=0.0006)
    for plot, direction in (".spread", 0), (".course", 1):
        read = page.axis_reader(browser, plot, direction)
        for side, runs in ("base", BASE_RUNS), ("candidate", CANDIDATE_RUNS):
            assert [read(dot[direction]) * 1e9 for dot in points(browser, f"{plot} path.{side}")] == approx(
                runs, abs=0.1
            )
    assert not browser.each(".pair") and "not pairs" in browser.one(".course figcaption")
    browser.choose(".course summary")
    table = browser.each(".runs tbody tr", "Array.from(e.cells, cell => parseFloat(cell.textContent))")
    assert table == [[i + 1, *pair] for i, pair in enumerate(zip(BASE_RUNS, CANDIDATE_RUNS))]


@pytest.mark.parametrize(
    "unit, name, rule, start, label",
    [
        ("ns", "a", "threshold = 12%", 0.12, "threshold 12%"),
        ("ops/s", "a (throughput)", "threshold = 25%", -0.2, "threshold 25%"),
        ("ns", "a", "floor = 40ns", 0.4, "its floor"),
    ],
)
def test_the_interval_is_drawn_against_the_rows_own_threshold(gate, browser, show, unit, name, rule, start, label):
    gate.write("benchgate.ini", f"[rule r]\nmatch = a\n{rule}\n")
    (row,) = gate.report("compare", *uneven(gate, unit=unit))["benchmarks"]
    show("compare", *uneven(gate, unit=unit))
    open_row(browser, name)
    read = page.axis_reader(browser, ".verdict-plot", 0)

    def ends(style):
        box = browser.one(f".verdict-plot .{style}", "[e.getBBox().x, e.getBBox().x + e.getBBox().width]")
        return [read(pixels) for pixels in box]

    assert ends("interval") == approx(row["interval"], abs=0.001)
    assert ends("estimate") + ends("threshold") == approx([row["change"]] * 2 + [start] * 2, abs=0.001)
    assert ends("beyond")[start < 0] == approx(start, abs=0.001) and browser.one(".limit") == label


def test_rounds_pair_up_over_time_also_when_one_is_lacking(gate, browser, show):
    arguments = explained_run(gate)
    saved = json.loads(gate.read("saved/baseline/results.json"))
    (series,) = [series for series in saved["benchmarks"] if series["name"] == "A"]
    del series["runs"][2], series["rounds"][2]
    gate.write("saved/baseline/results.json", saved)
    rounds = gate.report(*arguments).row("A")["candidate"]["runs"]
    show(*arguments)
    open_row(browser, "A")
    base, candidate = ([x for x, _ in points(browser, f".course path.{side}")] for side in ("base", "candidate"))
    assert len(candidate) == rounds and base == candidate[:2] + candidate[3:]
    assert [x for x, _ in points(browser, ".pair")] == approx(base, abs=0.1)


def test_causes_and_the_flame_graph_are_inside_the_opened_row(gate, browser, show):
    arguments = explained_run(gate)
    show(*arguments)
    assert not browser.each(".flame")
    open_row(browser, "A")
    assert browser.each(".detail .causes li") == gate.report(*arguments).row("A")["profile"]["notes"]
    browser.choose(".flame .much rect")
    assert browser.one(".readout") == "lex: 5000 → 10000"
    browser.press("ArrowLeft")
    assert browser.one(".readout") == "emit: 5000 → 5000"


@pytest.mark.parametrize("name, meaning", [("suspect", "looks worse"), ("inconclusive", "rule out a regression")])
def test_an_open_question_is_explained_with_what_would_settle_it(gate, browser, show, name, meaning):
    row = gate.report("compare", *with_verdicts(gate, [name])).row(name)
    show("compare", *with_verdicts(gate, [name]))
    assert browser.each("dfn") == [name]
    open_row(browser, name)
    assert meaning in browser.one(".meaning") and browser.each(".notes li") == row["notes"]
    advice = f"about {row['runs_to_settle']} runs" if row["runs_to_settle"] else "unlikely to settle"
    assert advice in browser.one(".next")


def test_accepted_rows_and_limits_show_their_reasons(gate, browser, show):
    report = gate.report(*mixed(gate))
    show(*mixed(gate))
    verdicts = column(browser, "verdict", "e.firstChild.textContent")
    for name, verdict, advice in [
        ("accepted", "accepted regression", "agree with the reason"),
        ("capped", "✗ past its limit", "within its limit"),
        ("free", "regression, not gated", "cannot fail the gate"),
    ]:
        open_row(browser, name)
        assert verdicts[name] == verdict and browser.each(".notes li") == report.row(name)["notes"]
        assert advice in browser.one(".next") and not browser.each(".next button")


def test_a_regression_leads_to_lines_that_accept_it(gate, browser, show):
    pair = changed(gate, dict.fromkeys("abcd", 1.5))
    show("compare", *pair)
    open_row(browser, "d")
    browser.choose(".next button")
    browser.choose("#accepting .copy")
    assert browser.one(".copy") == "Copied"
    pasted = browser.value("getSelection().toString()").replace("REASON", "why")
    assert (
        subprocess.run(
            ["sh", "-c", f"{PROGRAM} compare {shlex.join(map(str, pair))} {pasted}"], cwd=gate.directory
        ).returncode
        == 0
    )


def test_an_error_is_a_page_with_no_table(gate, browser):
    message = gate.refusal("compare", "absent", "absent", "-o", "html=page.html")
    browser.open(gate.directory / "page.html")
    assert browser.one("h1") == "Failed: benchgate could not judge"
    assert browser.one(".problem").removeprefix("problem: ") in message
    assert not browser.each("table, input") and "n/a" not in browser.one("main")


def test_jenkins_still_shows_the_figures_notes_and_meanings(gate, browser, show):
    report = gate.report(*mixed(gate))
    show(*mixed(gate), jenkins=True)
    cells = browser.each(page.ROWS, "[e.dataset.key, Array.from(e.cells, cell => cell.innerText)]")
    assert len(cells) == len(report["benchmarks"]) and browser.each("dfn") == ["suspect", "inconclusive"]
    for row in report["benchmarks"]:
        _, base, candidate, *_, verdict = dict(cells)[f"{row['name']} ({row['metric']})"]
        shown = [None if text == "–" else number(text) for text in (base, candidate)]
        assert shown == approx([row["base"]["shown"], row["candidate"]["shown"]], rel=0.001)
        assert all(note in verdict for note in row["notes"])


def test_jenkins_still_shows_the_causes(gate, browser, show):
    show(*explained_run(gate), jenkins=True)
    assert "in lex" in browser.one(".causes li") and "▲ lex" in browser.each(".flame text")


def test_the_worst_row_is_on_the_first_screen(gate, browser, show):
    context = {f"fact {i}": "text" for i in range(8)}
    show("compare", *sides(gate, [steady("a", 1)], [steady("a", 2)], context=context, notes=list("abcdefgh")))
    assert browser.one("[data-key]", "e.getBoundingClientRect().bottom < innerHeight")


def test_the_flame_graph_zooms_in_on_a_function_and_out_again(gate, browser, show):
    show(*explained_run(gate))
    open_row(browser, "A")
    before = browser.each(".flame > svg", "Math.round(parseFloat(e.getAttribute('width')))")
    browser.choose(".flame .much rect")
    browser.choose(".flame-zoom button", "Zoom in on it")
    assert browser.one(".flame .much", "parseFloat(e.getAttribute('width'))") == pytest.approx(100)
    browser.choose(".flame-zoom button", "Show all")
    assert browser.each(".flame > svg", "Math.round(parseFloat(e.getAttribute('width')))") == before


def test_a_row_shows_how_its_sides_ran_and_its_runs_by_layout(browser, show):
    show("compare", FIXTURES / "frozen/directory-2")
    open_row(browser, "sum")
    assert browser.each(".layouts tbody td:first-child") == ["as built", "2", "3", "4"]
    assert "at once" in browser.one(".facts")
