import pytest

pytest.register_assert_rewrite("support")

from support.browser import CHROMIUM, SCREENS, Browser  # noqa: E402
from support.forge import Forge  # noqa: E402
from support.jenkins import archive  # noqa: E402
from support.program import Gate  # noqa: E402


def pytest_collection_modifyitems(items):
    """By design, a verdict on real timings is wrong about once in a hundred, so a test of one may try twice."""
    for item in items:
        if item.get_closest_marker("timed") or item.get_closest_marker("alone"):
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture
def gate(tmp_path):
    return Gate(tmp_path)


@pytest.fixture
def forge():
    with Forge() as server:
        yield server


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH")
    started = Browser(tmp_path_factory.mktemp("profile"))
    yield started
    started.close()


@pytest.fixture(params=SCREENS)
def screen(request):
    """Runs a test at both sizes. For one size: @pytest.mark.parametrize("screen", ["desktop"], indirect=True)."""
    return SCREENS[request.param]


@pytest.fixture
def browser(chromium, screen):
    """Whatever the test does in the browser must raise no error and fetch nothing."""
    chromium.reset(screen)
    yield chromium
    assert chromium.faults() == []


@pytest.fixture
def show(gate, browser):
    """Opens the page of a benchgate command, from its file or as Jenkins serves it, and returns the file."""
    page = gate.directory / "page.html"

    def show(*args, fragment="", jenkins=False):
        done = gate.run(*args, "-o", f"html={page}")
        assert done.returncode in (0, 1), done.stderr
        browser.open(f"{address}/{page.name}" if jenkins else page, fragment, scripts=not jenkins)
        return page

    with archive(gate.directory) as address:
        yield show
