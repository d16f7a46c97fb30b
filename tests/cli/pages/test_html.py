"""What all pages share: the list with its filter, order and address. The comparison page stands for them."""
import pytest

from support.comparison_page import ROWS, choose_kind, kinds, names, open_row, search, sort_by
from support.scenes import AWKWARD_NAMES, LOG_COMMANDS, UNPRINTABLE_NAMES, changed, log_commands_in, sides, steady

MARKUP = ["<img src=a.png>", "</script><script>document.body.remove()</script>", '"><b x="', "&amp;", "<!--<script>"]
RATIOS = {"Parse b": 3, "parse a": 2, "parse c": 1, "sort": 2.5}
desktop_only = pytest.mark.parametrize("screen", ["desktop"], indirect=True)


def state(browser):
    """What the controls say, and what the table shows."""
    return {
        "search": browser.one("#search", "e.value"),
        "kind": browser.one('#kinds [aria-pressed="true"]', "e.value"),
        "sort": browser.each("[aria-sort]", "e.textContent + ' ' + e.ariaSort"),
        "open": browser.each('[aria-expanded="true"]'),
        "details": len(browser.each(".detail")),
        "rows": names(browser),
        "count": browser.one("#shown"),
    }


def many(gate, count):
    return changed(gate, {f"row{i}": 3 - i / count for i in range(count)})


def test_back_forward_and_a_shared_link_restore_each_step(gate, browser, show):
    show("compare", *changed(gate, RATIOS))
    states = [state(browser)]
    for act, what in (search, "parse"), (choose_kind, "regression"), (sort_by, "Benchmark"), (open_row, "Parse b"):
        act(browser, what)
        states.append(state(browser))
    assert states[-1] == {
        "search": "parse",
        "kind": "regression",
        "sort": ["Benchmark ascending"],
        "open": ["Parse b"],
        "details": 1,
        "rows": ["parse a", "Parse b"],
        "count": "2 of 4 shown",
    }
    for earlier in reversed(states[:-1]):
        browser.back()
        assert state(browser) == earlier
    for later in states[1:]:
        browser.forward()
        assert state(browser) == later
    browser.reload()
    assert state(browser) == states[-1]


def test_a_typed_word_is_one_step_back(gate, browser, show):
    show("compare", *changed(gate, RATIOS))
    browser.choose("#search")
    for letter in "sort":
        browser.press(letter)
    assert names(browser) == ["sort"]
    browser.back()
    assert len(names(browser)) == 4 and browser.one("#search", "e.value") == ""


def test_a_link_that_matches_nothing_offers_a_way_out(gate, browser, show):
    show("compare", *changed(gate, RATIOS), fragment="#kind=failed&sort=none&open=gone&q=%E0%A4")
    assert names(browser) == []
    browser.choose(".nothing a")
    assert len(names(browser)) == 4 and not browser.each(".nothing")


def test_one_row_is_open_at_a_time_and_closes_again(gate, browser, show):
    show("compare", *changed(gate, RATIOS))
    open_row(browser, "Parse b")
    browser.choose(f"{ROWS} > .change", 1)
    assert (state(browser)["open"], state(browser)["details"]) == (["sort"], 1)
    browser.choose(".name button", "sort")
    assert (state(browser)["open"], state(browser)["details"]) == ([], 0)


@desktop_only
def test_sorting_is_by_value_and_rows_without_one_go_last(gate, browser, show):
    base = [steady("n10", 900), steady("n9", 2e6), steady("n1", 3e3)]
    show("compare", *sides(gate, base, [*base, steady("added", 1)]))
    assert sort_by(browser, "Benchmark") == ["added", "n1", "n9", "n10"]
    assert sort_by(browser, "Base") == ["n9", "n1", "n10", "added"]
    assert state(browser)["sort"] == ["Base descending"]
    assert sort_by(browser, "Base") == ["n10", "n1", "n9", "added"]


def test_the_keyboard_alone_filters_sorts_and_opens(gate, browser, show):
    def tab_to(selector):
        for _ in range(20):
            browser.press("Tab")
            assert browser.each(":focus", "getComputedStyle(e).outlineStyle") == ["solid"]
            if browser.each(f"{selector}:focus"):
                return
        pytest.fail(f"Tab never reaches {selector}")

    show("compare", *changed(gate, RATIOS))
    tab_to("#search")
    browser.type("PARSE")
    assert names(browser) == ["Parse b", "parse a", "parse c"]
    for control, key in ('[value="regression"]', " "), ("thead button", "Enter"), (".name button", "Enter"):
        tab_to(control)
        browser.press(key)
    assert names(browser) == ["parse a", "Parse b"] and state(browser)["open"] == browser.each(":focus") == ["parse a"]


def test_awkward_names_stay_text_in_the_table_and_the_address(gate, browser, show):
    awkward = AWKWARD_NAMES + MARKUP + ["a&open=b#c+d%20"]
    pair = changed(gate, dict.fromkeys(awkward + list(UNPRINTABLE_NAMES), 2))
    show("compare", *pair, "--set", f"html.title=</title>{MARKUP[0]}")
    assert sorted(names(browser)) == sorted(awkward + list(UNPRINTABLE_NAMES.values()))
    assert browser.each("header p") == [f"</title>{MARKUP[0]}"]
    for name in MARKUP[1], awkward[-1]:
        assert search(browser, name) == [name]
        open_row(browser, name)
        browser.reload()
        assert state(browser)["open"] == [name]


@pytest.mark.parametrize("unit", ["</script><b>", "<!--<script>", "##[error]"])
def test_a_unit_stays_text_in_the_embedded_data(gate, browser, show, unit):
    page = show("compare", *changed(gate, dict.fromkeys(["a", *LOG_COMMANDS], 2), unit=unit, metric="time"))
    assert not log_commands_in(page.read_text())
    open_row(browser, "a")
    assert {label.partition(" ")[2] for label in browser.each(".spread .axis text")} == {unit}


def test_a_long_list_is_a_window_on_all_its_rows(gate, browser, show):
    show("compare", *many(gate, 2000))
    assert names(browser) == [f"row{i}" for i in range(100)] and kinds(browser)["regression"] == 2000
    browser.choose("#later")
    assert names(browser) == [f"row{i}" for i in range(200)] and browser.each(":focus") == ["row100"]
    sort_by(browser, "Change")
    assert sort_by(browser, "Change") == [f"row{i}" for i in range(1999, 1899, -1)]
    assert search(browser, "row199") == [f"row{i}" for i in range(1999, 1989, -1)] + ["row199"]
    assert not browser.each(".more")


def test_a_link_reaches_a_row_far_down_and_the_header_stays_in_view(gate, browser, show):
    show("compare", *many(gate, 500), fragment="#open=row400+(time)")
    browser.settle()
    header_top, header_bottom = browser.each("#list > thead th", "(b => [b.top, b.bottom])(e.getBoundingClientRect())")[
        0
    ]
    assert abs(header_top) < 1 and header_bottom <= browser.one(".open", "e.getBoundingClientRect().top") < 100
    assert state(browser)["open"] == ["row400"] and names(browser)[0] == "row350"
    browser.choose("#earlier")
    assert names(browser) == [f"row{i}" for i in range(250, 450)]


def test_every_row_is_there_without_scripts(gate, browser, show):
    show("compare", *many(gate, 500), jenkins=True)
    assert names(browser) == [f"row{i}" for i in range(500)]
    assert not browser.each("input, button")
