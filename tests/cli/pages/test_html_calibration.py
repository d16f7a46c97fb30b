"""The calibration page, as a browser shows it."""
import shlex

import pytest

from support.inputs import benchmark
from support.jobs import write_each
from support.runners import KINDS, runner_with
from support.scenes import AWKWARD_NAMES

ROWS = "#list [data-key]"
MARKUP = ["<img src=a.png>", "</script><script>document.body.remove()</script>", '"><b x="', "&amp;"]


def names(browser):
    return browser.each(f"{ROWS} th")


def fraction(text):
    return float(text.removeprefix("over ").split("%")[0]) / 100


@pytest.fixture
def report(gate, show):
    jobs = runner_with(gate, KINDS)
    show("calibrate", *jobs)
    return gate.report("calibrate", *jobs)


@pytest.mark.parametrize(
    "kinds, mood",
    [(["calm"], "good"), (["calm", "peaked"], "doubtful"), (["ungated"], "doubtful"), (["wild", "peaked"], "bad")],
)
def test_only_a_steady_runner_gets_the_all_clear(gate, browser, show, kinds, mood):
    jobs = runner_with(gate, kinds)
    show("calibrate", *jobs)
    report = gate.report("calibrate", *jobs)
    assert (browser.one("h1"), browser.one("header", "e.className")) == (report["headline"], mood)
    assert bool(browser.each("#rules")) == any(row["rule"] for row in report["benchmarks"])


def test_every_row_opens_to_the_figures_and_advice_of_the_report(browser, report):
    assert names(browser) == [row["name"] for row in report["benchmarks"]]
    keys = ["sample_noise", "run_noise", "job_noise", "catches_stored", "catches_in_one_job", "threshold"]
    for row in report["benchmarks"]:
        browser.choose(f"{ROWS} th button", row["name"])
        shown = dict(zip(browser.each(".detail dt"), browser.each(".detail dd"), strict=True))
        for key in keys:
            title = key.replace("_stored", " if stored").replace("_", " ").capitalize()
            assert fraction(shown[title]) == pytest.approx(min(row[key], 10), rel=0.05, abs=0.0005)
        assert shown["Can hold"] == (f"{row['holds']:.0%}" if row["holds"] else "none")
        assert browser.one(".advice") == row["advice"]
        assert "".join(browser.each(".detail pre")).splitlines() == row["rule"]
        browser.until("document.querySelector('.detail svg')")
        assert browser.clipped(f"{ROWS} > *, .detail text, dd, pre, p") == []


def test_the_threshold_the_rules_and_the_command_work_as_shown(gate, browser, report):
    assert fraction(browser.one("#holds b")) == pytest.approx(report["holds"])
    browser.choose("#rules .copy")
    assert browser.one("#rules .copy") == "Copied"
    gate.write("benchgate.ini", gate.read("benchgate.ini") + browser.value("getSelection().toString()"))
    cured = gate.report(*shlex.split(browser.one("#save pre"))[1:])
    assert cured["steady"] and '"wild"' in gate.read("benchgate-noise.json")


def test_the_plot_puts_each_run_at_its_value_under_its_jobs_number(gate, browser, show):
    runs = {1: [100, 140], 2: [110, 120], 4: [130, 160]}
    rows = [[benchmark("a", [[ns] for ns in runs[job]])] if job in runs else [] for job in range(1, 5)]
    show("calibrate", *write_each(gate, [[*row, benchmark("b", [[1]])] for row in rows]))
    browser.choose(f"{ROWS} th button", "a")
    browser.until("document.querySelector('.detail svg')")
    assert browser.each(".job", "e.textContent") == ["Job 1: 120.0 ns", "Job 2: 115.0 ns", "Job 4: 145.0 ns"]
    labels = browser.each(".detail text[text-anchor=end]", "[parseFloat(e.textContent), e.getAttribute('y') - 4]")
    (low, low_y), (high, high_y) = labels[0], labels[-1]
    spans = browser.each(".job .base", "(box => [box.y + box.height, box.y])(e.getBBox())")
    read_off = [low + (y - low_y) * (high - low) / (high_y - low_y) for span in spans for y in span]
    assert read_off == pytest.approx(sum(runs.values(), []), abs=0.5)
    assert browser.each(".detail text[text-anchor=middle]") == ["1", "2", "4"]


def test_the_filters_count_what_the_report_counts(browser, report):
    for kind, key in ("too noisy", "too_noisy"), ("two-peaked", "two_peaked"):
        expected = [row["name"] for row in report["benchmarks"] if row[key]]
        browser.choose("#kinds button", f"{kind} {len(expected)}")
        assert names(browser) == expected


def test_a_link_and_back_restore_the_filter_the_sort_and_the_open_row(browser, report):
    by_noise = [row["name"] for row in sorted(report["benchmarks"], key=lambda row: -row["job_noise"])]
    browser.choose("thead button", "Job noise")
    assert names(browser) == by_noise
    browser.fill("#search", "l")
    browser.choose(f"{ROWS} th button", "calm")
    browser.reload()
    assert names(browser) == [name for name in by_noise if "l" in name]
    assert browser.one(".open th") == "calm" and browser.one("#search", "e.value") == "l"
    browser.fill("#search", "wild")
    assert names(browser) == ["wild"]
    browser.back()
    assert browser.one(".open th") == "calm" and browser.one("#search", "e.value") == "l"


def test_the_keyboard_alone_opens_a_row(browser, report):
    first = report["benchmarks"][0]
    for _ in range(40):
        browser.press("Tab")
        if browser.each(":focus") == [first["name"]]:
            break
    browser.press("Enter")
    assert browser.one(".advice") == first["advice"]


def test_verdicts_differ_in_words_and_signs_and_follow_dark_mode(browser, report):
    assert set(browser.each(".verdict")) == {"✗ too noisy", "! two-peaked", "✓ steady", "– not gated"}
    light = browser.each(".verdict", "getComputedStyle(e).color")
    browser.dark()
    assert not set(light) & set(browser.each(".verdict", "getComputedStyle(e).color"))


def test_it_reads_without_scripts_and_styles(gate, browser, show):
    jobs = runner_with(gate, KINDS)
    show("calibrate", *jobs, jenkins=True)
    report = gate.report("calibrate", *jobs)
    assert browser.each("button, input") == [] and browser.one("h1") == report["headline"]
    assert names(browser) == [row["name"] for row in report["benchmarks"]]
    assert browser.each(".advice") == [row["advice"] for row in report["benchmarks"] if row["rule"]]
    assert browser.one("#save pre").strip() == report["save_command"]


def test_names_units_and_paths_stay_text(gate, browser, show):
    awkward = AWKWARD_NAMES + MARKUP
    jobs = [[benchmark(name, [[100 + 20 * i]], MARKUP[0], metric="time") for name in awkward] for i in range(5)]
    show("calibrate", *write_each(gate, jobs), "--save", MARKUP[0])
    assert sorted(names(browser)) == sorted(awkward) and MARKUP[0] in browser.one("#save pre")
    browser.choose(f"{ROWS} th button", MARKUP[1])
    browser.until("document.querySelector('.detail svg')")
    assert MARKUP[1] in browser.one(".detail pre") and browser.each("img") == []
