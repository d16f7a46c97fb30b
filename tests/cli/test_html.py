"""The comparison and calibration pages, as a browser shows them."""
import pytest

from support.browser import CHROMIUM, Browser
from support.inputs import timings
from support.scenes import AWKWARD_NAMES, changed, sides, steady, with_verdicts

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")
BACKGROUND = "getComputedStyle(e).backgroundColor"
CLEAR = "rgba(0, 0, 0, 0)"
MARKUP = ["<img src=a.png>", "</script><script>document.body.remove()</script>", '"><b x="', "&amp;"]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    started = Browser(tmp_path_factory.mktemp("profile"))
    yield started
    started.close()


@pytest.fixture
def show(gate, browser):
    """Opens a command's page. Whatever the test does there must raise no error and fetch nothing."""
    page = gate.directory / "page.html"

    def show(*args):
        done = gate.run(*args, "-o", f"html={page}")
        assert done.returncode in (0, 1), done.stderr
        browser.open(page)

    yield show
    assert [sent["request"]["url"] for sent in browser.heard("Network.requestWillBeSent")] == [page.as_uri()]
    assert browser.heard("Runtime.exceptionThrown") + browser.heard("Log.entryAdded") == []


def names(browser):
    return browser.each("tbody th", "e.firstChild.textContent.slice(0, -1)")


def column(browser, number, expression="e.textContent"):
    return dict(zip(names(browser), browser.each(f"tbody td:nth-child({number})", expression)))


def sort_by(browser, title):
    browser.each("thead button", f"e.textContent === '{title}' && e.click()")
    return names(browser)


def search(browser, text):
    browser.each("#search", "(e.focus(), e.select())")
    browser.type(text)
    return names(browser)


def test_the_header_shows_both_versions_and_machines(gate, browser, show):
    base, candidate = (timings({"a": 9}) | {"context": {"commit": c * 40, "cpu": f"CPU {c}"}} for c in "ab")
    show("compare", *gate.pair(base, candidate))
    for text, letter in zip(browser.each(".sides section"), "ab", strict=True):
        assert letter * 7 in text and f"CPU {letter}" in text
    assert browser.each("h1")[0].startswith("Passed")


def test_each_change_is_worded(gate, browser, show):
    size = {"unit": "B", "metric": "size"}
    base = [steady("time", 100), steady("size", 110, **size), steady("zero", 0, **size)]
    show("compare", *sides(gate, base, [steady("time", 123), steady("size", 100, **size), steady("zero", 8, **size)]))
    assert column(browser, 4) == {"time": "1.23x slower", "size": "1.10x smaller", "zero": "n/a"}


def test_seven_bands_match_the_legend_in_light_and_dark(gate, browser, show):
    bands = [(1 / 1.2, 1 / 1.99), (1 / 2.01, 1 / 9.9), (1 / 10.1,), (1.14,), (1.16, 1.99), (2.01, 9.9), (10.1,)]
    show("compare", *changed(gate, {str(ratio): ratio for band in bands for ratio in band}))
    colours = []
    for scheme in "dark", "light":
        browser.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        legend = browser.each(".legend li", BACKGROUND)
        expected = {str(ratio): colour for band, colour in zip(bands, legend, strict=True) for ratio in band}
        assert column(browser, 4, BACKGROUND) == expected
        colours += legend + browser.each("body", BACKGROUND)
    assert len(set(colours)) == 16


def test_only_a_real_change_has_a_colour_and_every_verdict_has_words(gate, browser, show):
    show("compare", *with_verdicts(gate))
    coloured = {name for name, colour in column(browser, 4, BACKGROUND).items() if colour != CLEAR}
    assert coloured == {"regression", "improvement"}
    verdicts = column(browser, 7)
    assert len(verdicts) == 10 and all(name in verdicts[name] for name in verdicts.keys() - {"suspect"})
    assert {name for name in verdicts if "✗" in verdicts[name]} == {"regression", "failed"}


def test_plots_show_the_runs_and_the_interval_against_the_threshold(gate, browser, show):
    def extent(selector):
        return browser.each(selector, "[e.getBBox().x, e.getBBox().x + e.getBBox().width]")

    show("compare", *changed(gate, {"worse": 1.3, "same": 1, "better": 0.7}))
    assert sort_by(browser, "Change") == ["better", "same", "worse"]
    (low, high), (better, same, worse) = extent(".threshold")[0], extent(".interval")
    assert better[1] < low < same[0] <= same[1] < high < worse[0]
    base, candidate = extent("path.base"), extent("path.candidate")
    assert candidate[0][1] < base[0][0] and base[2][1] < candidate[2][0]
    assert [bool(label) for label in browser.each("tbody svg", "e.ariaLabel")] == [True] * 6


def test_sorting_is_by_value_and_rows_without_one_go_last(gate, browser, show):
    base = [steady("n10", 900), steady("n9", 2e6), steady("n1", 3e3)]
    show("compare", *sides(gate, base, [*base, steady("added", 1)]))
    assert sort_by(browser, "Benchmark") == ["added", "n1", "n9", "n10"]
    assert sort_by(browser, "Base") == ["n10", "n1", "n9", "added"]
    assert sort_by(browser, "Base") == ["n9", "n1", "n10", "added"]
    assert browser.each("[aria-sort]", "e.textContent + ' ' + e.ariaSort") == ["Base descending"]


def test_the_keyboard_alone_filters_and_sorts(gate, browser, show):
    def tab():
        browser.press("Tab")
        assert browser.each(":focus", "getComputedStyle(e).outlineStyle") == ["solid"]

    show("compare", *changed(gate, {"Parse b": 3, "parse a": 2, "parse c": 1, "sort": 2.5}))
    tab()
    browser.type("PARSE")
    assert names(browser) == ["Parse b", "parse a", "parse c"]
    tab()
    browser.press("ArrowDown")
    assert names(browser) == ["Parse b", "parse a"] and browser.each("#shown") == ["2 of 4 shown"]
    tab()
    tab()
    browser.press("Enter")
    assert names(browser) == ["parse a", "Parse b"] and browser.each(":focus") == ["Benchmark"]


def test_awkward_names_stay_text(gate, browser, show):
    awkward = AWKWARD_NAMES + MARKUP
    show("compare", *changed(gate, dict.fromkeys(awkward, 2)), "--set", f"html.title=</title>{MARKUP[0]}")
    assert sorted(names(browser)) == sorted(awkward)
    assert browser.each("header p") == [f"</title>{MARKUP[0]}"]
    assert search(browser, "<img") == [MARKUP[0]]


def test_two_thousand_rows_sort_and_filter(gate, browser, show):
    show("compare", *changed(gate, {f"row{i}": 1 + i / 1000 for i in range(2000)}))
    assert sort_by(browser, "Change") == [f"row{i}" for i in range(2000)]
    assert search(browser, "row199") == ["row199"] + [f"row{i}" for i in range(1990, 2000)]


def test_a_calibration_has_a_page_too(gate, browser, show):
    noisy = MARKUP[1]
    jobs = [gate.write(f"job{i}", timings({"calm": 100, noisy: 100 + 20 * i}, seed=i, noise=0.002)) for i in range(8)]
    show("calibrate", *jobs)
    assert sort_by(browser, "Job noise") == ["calm", noisy]
    assert ["✗" in verdict for verdict in column(browser, 9).values()] == [False, True]
    assert len(browser.each("tbody svg")) == 2 and "[rule" in browser.each("pre")[0]
    assert search(browser, "calm") == ["calm"]
