"""The main steps on each page, in a second browser."""
import pytest

from support.firefox import FIREFOX, Firefox
from support.jobs import write_history, write_jobs
from support.scenes import changed

NAMES = "#list [data-key] th"
COMMANDS = {
    "comparison": lambda gate: ["compare", *changed(gate, {"render": 2, "parse": 1})],
    "calibration": lambda gate: ["calibrate", *write_jobs(gate, {"render": 0.05, "parse": 0.002})],
    "history": lambda gate: [
        "history",
        "report",
        write_history(gate, {"render": [9] * 9 + [20] * 9, "parse": [9] * 18}),
    ],
}


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not FIREFOX:
        pytest.skip("firefox is not on PATH")
    started = Firefox(tmp_path_factory.mktemp("profile"), pytest.importorskip("websocket").create_connection)
    yield started
    started.close()


@pytest.fixture
def browser(firefox, screen):
    firefox.reset(screen)
    yield firefox
    assert firefox.faults() == []


@pytest.fixture(params=COMMANDS)
def command(request, gate):
    return COMMANDS[request.param](gate)


def test_a_page_sorts_filters_opens_a_row_and_goes_back(browser, show, command):
    show(*command)
    browser.choose("#list > thead button")
    assert browser.each(NAMES) == ["parse", "render"]
    browser.fill("#search", "ren")
    assert browser.each(NAMES) == ["render"]
    browser.choose(f"{NAMES} button")
    browser.until("document.querySelector('.detail svg text')")
    assert browser.clipped(f"{NAMES}, .detail svg text") == []
    browser.back()
    assert browser.each(".detail") == []
    browser.forward()
    browser.reload()
    assert browser.each(NAMES) == browser.each(".open th") == ["render"]


def test_a_page_reads_as_jenkins_serves_it(gate, browser, show, command):
    show(*command, jenkins=True)
    assert sorted(browser.each(NAMES)) == ["parse", "render"] and browser.each("#search") == []
    assert gate.report(*command)["headline"] in browser.one("h1")
