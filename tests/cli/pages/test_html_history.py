"""The history's page, used with a mouse, a finger and keys."""
import pytest
from support.history_page import open_row
from support.inputs import benchmark
from support.jobs import commit, job_runs, write_entry

COMMITS = 60
LEVELS = {
    "Steady": [100] * 60,
    "Mended": [100] * 20 + [150] * 20 + [120] * 20,
    "Slower": [100] * 30 + [200] * 30,
    "Faster": [200] * 30 + [100] * 30,
    "Wide": [99] * 30 + [250_000] * 10 + [99] * 20,
    "Crashed": [100] * 59 + ["boom"],
    "Removed": [100] * 55 + [None] * 5,
    "Tripled": [100] * 59 + [300],
    "Gaps": [100] * 20 + [None] * 10 + [100] + [None] * 9 + [100] * 20,
    "New": [None] * 59 + [100],
}
desktop_only = pytest.mark.parametrize("screen", ["desktop"], indirect=True)


def label(index):
    return commit(index)[:7]


def url(index):
    return f"https://example.org/{index}"


@pytest.fixture
def report(gate):
    for i in range(COMMITS):
        rows = [
            {"name": name, "failed": ns[i]} if ns[i] == "boom" else benchmark(name, job_runs(ns[i], (name, i), 0.01))
            for name, ns in LEVELS.items()
            if ns[i]
        ]
        write_entry(gate, i, rows, subject=f"Step <b>{i}</b>", commit_url=url(i))
    return gate.report("history", "report", "store")


@pytest.fixture
def page(report, show, browser):
    show("history", "report", "store")
    return browser


def names(page):
    return page.each("[data-key] > th")


def spot_of(page, place, first=0, last=COMMITS - 1):
    """Where a commit is on the screen, going by the two ends of the date axis."""
    _, y = page.spot(".chart")
    lines = page.each(".chart .axis:nth-of-type(2) .grid", "e.getBoundingClientRect().x")
    return lines[0] + (lines[-1] - lines[0]) * (place - first) / (last - first), y


def nanoseconds(text):
    number, unit = text.split()
    return float(number) * {"ns": 1, "µs": 1e3}[unit]


def stored(report, name, place):
    (value,) = [point["value"] for point in report.row(name)["points"] if point["commit"] == commit(place)]
    return pytest.approx(value * 1e9, rel=6e-4)


def chosen(page):
    return page.one(".readout a", "e.href")


def dates(page):
    shown = page.each(".chart .axis:nth-of-type(2) text")
    return shown[0], shown[-1]


def test_it_opens_with_what_is_still_worse_by_size_with_the_commit(page, report):
    assert page.each("#still-worse .name") == ["Slower", "Mended"]
    sizes = [float(text.rstrip("%")) / 100 for text in page.each("#still-worse li > b")]
    assert sizes == [
        pytest.approx(report.row(name)["still_worse"]["change"], abs=0.006) for name in ("Slower", "Mended")
    ]
    assert page.each("#still-worse a", "e.href") == [url(30), url(20)]
    page.choose("#still-worse button", "Mended")
    assert page.one(".open > th") == "Mended"


def test_every_row_has_the_state_of_the_json_report(page, report):
    shown = dict(page.each("[data-key]", "[e.cells[0].textContent, e.cells[2].textContent]"))
    assert shown == {row["name"]: row["state"] for row in report["benchmarks"]}
    assert [shown[name] for name in ("Crashed", "Removed", "Tripled")] == ["failed", "gone", "unconfirmed jump"]
    assert page.each("#open-questions .name") == ["Crashed", "Tripled", "Removed"]
    assert page.each("#open-questions a", "e.href") == [url(59), url(59), url(55)]
    assert "boom" in page.each("#open-questions li")[0]


def test_a_regression_is_found_after_a_smaller_improvement(page):
    everything = names(page)
    page.choose("#kinds [value=regression]")
    assert names(page) == ["Slower", "Mended", "Wide"]
    page.choose("#kinds [value='still worse']")
    assert names(page) == ["Slower", "Mended"] and "2 still worse" in page.one("h1")
    page.back(2)
    assert names(page) == everything


@desktop_only
def test_hovering_shows_the_stored_value_in_a_wide_range(page, report):
    open_row(page, "Wide")
    for place in (5, 35, 50):
        page.move_to(*spot_of(page, place))
        assert nanoseconds(page.one(".tip b")) == stored(report, "Wide", place) and label(place) in page.one(".tip")
    page.until(f"document.querySelector('.readout a').href === '{url(50)}'")
    page.hover(".readout a")
    assert chosen(page) == url(50)


def test_a_chosen_point_gives_its_commit_and_it_stays(page, report):
    open_row(page, "Steady")
    page.choose_at(*spot_of(page, 45))
    page.hover(".readout a", steps=25)
    assert (chosen(page), page.one(".readout q")) == (url(45), "Step <b>45</b>")
    assert nanoseconds(page.one(".readout .value")) == stored(report, "Steady", 45)
    page.reload()
    assert chosen(page) == url(45)


def test_keys_step_through_the_commits_and_over_gaps(page):
    open_row(page, "Gaps")
    page.choose_at(*spot_of(page, 19))
    visited = []
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft", "Home", "End"):
        page.press(key)
        visited.append(chosen(page))
    assert visited == [url(place) for place in (30, 40, 30, 0, 59)]


def test_commits_without_a_result_are_a_gap_and_a_lone_point_is_a_dot(page):
    def pieces(selector):
        return page.one(selector, "e.getAttribute('d')").count("M")

    open_row(page, "Gaps")
    assert pieces(".chart .line") == 2 and pieces(".chart .dots") >= 1
    assert page.phone or (pieces(".open .line"), pieces(".open .dots")) == (2, 1)
    open_row(page, "New")
    assert (pieces(".chart .line"), pieces(".chart .dots")) == (0, 1)


def test_a_range_can_be_chosen_shared_and_undone(page):
    open_row(page, "Slower")
    assert dates(page) == ("2026-01-01", "2026-03-01")
    page.choose(".range button", "Last 30")
    assert dates(page) == ("2026-01-31", "2026-03-01")
    page.select(".range [name=to]", "57")
    page.reload()
    page.until("document.querySelector('.chart svg')")
    assert dates(page) == ("2026-01-31", "2026-02-27")
    page.choose_at(*spot_of(page, 40, 30, 57))
    page.choose(".zoom")
    assert (dates(page), chosen(page)) == (("2026-02-04", "2026-02-16"), url(40))
    page.back()
    assert dates(page) == ("2026-01-31", "2026-02-27")


def test_the_range_follows_to_another_row_and_may_be_empty(report, show, browser):
    show("history", "report", "store", fragment=f"#from={commit(21)}&to={commit(25)}")
    for name in ("Steady", "Gaps", "Steady"):
        open_row(browser, name)
        assert dates(browser) == ("2026-01-22", "2026-01-26") and len(browser.each(".range")) == 1
        assert ("no result" in browser.one(".readout")) == (name == "Gaps")


@desktop_only
def test_dragging_chooses_a_range(page):
    open_row(page, "Steady")
    for kind, place in ("mousePressed", 10), ("mouseMoved", 20), ("mouseReleased", 20):
        x, y = spot_of(page, place)
        page.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", buttons=1, clickCount=1)
    page.settle()
    assert dates(page) == ("2026-01-11", "2026-01-21")


@pytest.mark.parametrize("name", ["Wide", "Tripled", "Crashed"])
def test_nothing_is_clipped(page, name):
    open_row(page, name)
    inside = "((a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom)"
    fits = page.each(".chart text", f"{inside}(e.getBoundingClientRect(), e.ownerSVGElement.getBoundingClientRect())")
    assert len(fits) >= 5 and all(fits)
    assert page.clipped("td, th, .summary li, .range *, .chosen") == []


def test_a_change_point_has_its_bisect_command(page):
    open_row(page, "Slower")
    assert page.one(".changes pre") == f"benchgate bisect --good {commit(27)[:12]} --bad {commit(32)[:12]}\n"


def test_the_address_holds_the_search_the_sort_and_the_open_row(page):
    page.fill("#search", "er")
    page.choose("thead button", "Benchmark")
    open_row(page, "Slower")
    page.reload()
    assert (names(page), page.one(".open > th")) == (["Faster", "Slower"], "Slower")


def test_it_reads_as_jenkins_serves_it(report, show, browser):
    show("history", "report", "store", jenkins=True)
    assert browser.each("#still-worse .name") == ["Slower", "Mended"] and sorted(names(browser)) == sorted(LEVELS)
    text = browser.one("main", "e.innerText")
    assert all(part in text for part in (f"gone since {label(55)}", "boom", "benchgate bisect --good", "▁"))
    assert '"tracks"' not in text
