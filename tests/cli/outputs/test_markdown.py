"""The comment as GitHub's own parser renders it."""
import re
import subprocess
from xml.etree import ElementTree

import pytest
from support.inputs import benchmark, results
from support.running import run_suite, write_suite
from support.scenes import AWKWARD_NAMES, EVERY_VERDICT, UNPRINTABLE_NAMES, changed, sides, steady, with_verdicts


def comment(gate, *args, **options):
    return gate.run("compare", *args, "-o", "markdown", **options).stdout


def render(markdown):
    command = "cmark-gfm --unsafe -e table -e autolink -e strikethrough".split()
    html = subprocess.run(command, input=markdown, capture_output=True, encoding="utf-8", check=True).stdout
    return ElementTree.fromstring(f"<body>{html}</body>".replace("<br>", "<br/>"))


def text_of(element):
    return "".join(element.itertext())


def rows(page, tables=".//table"):
    return [[text_of(cell) for cell in row] for row in page.findall(f"{tables}/tbody/tr")]


def names(page, tables=".//table"):
    return [row[0] for row in rows(page, tables)]


@pytest.mark.parametrize(
    "verdict, headline",
    [
        ("unchanged", "✅ Benchmarks passed, nothing got slower: 1 unchanged"),
        ("suspect", "⚠️ Benchmarks passed, but undecided: 1 suspect, 1 unchanged"),
        ("regression", "❌ Benchmarks failed: 1 regression, 1 unchanged"),
    ],
)
def test_the_first_line_is_the_verdict(gate, verdict, headline):
    assert text_of(render(comment(gate, *with_verdicts(gate, [verdict])))[0]) == headline


def test_commits_and_the_ci_run_are_named_when_known(gate):
    pair = gate.pair(results(steady("a", 1), context={"commit": "a" * 40}), results(steady("a", 1)))
    env = {"GITHUB_SERVER_URL": "https://example.org", "GITHUB_REPOSITORY": "o/r", "GITHUB_RUN_ID": "7"}
    line = render(comment(gate, *pair, env={**env, "GITHUB_SHA": "b" * 40}))[1]
    assert text_of(line) == "Base aaaaaaa → candidate bbbbbbb · CI run"
    assert line.find("a").get("href") == "https://example.org/o/r/actions/runs/7"
    assert text_of(render(comment(gate, *pair))[1]) == "Base aaaaaaa → candidate candidate.txt"


def test_what_needs_a_look_is_open_and_the_rest_is_folded(gate):
    page = render(comment(gate, *with_verdicts(gate)))
    assert names(page, "table") == ["regression", "failed", "suspect", "improvement"]
    assert sorted(names(page)) == sorted(EVERY_VERDICT)


def test_the_largest_regression_is_on_top_and_words_tell_the_direction(gate):
    large, small, better = rows(render(comment(gate, *changed(gate, {"better": 0.5, "small": 1.2, "large": 2}))))
    assert large[:4] == ["large", "100.0 ns", "200.0 ns", "+100%"]
    assert re.fullmatch(r"\+1\d\.\d% to \+2\d\.\d%", small[4])
    assert large[5].endswith("regression, 2.00x slower") and better[5].endswith("improvement, 2.00x faster")


@pytest.mark.parametrize("after, on_top", [(64, []), (32, []), (128, ["a memory"])])
def test_memory_is_folded_unless_it_regressed(gate, after, on_top):
    base, candidate = ([steady("a", 100), benchmark("a", [[size, size]], unit="B")] for size in (64, after))
    page = render(comment(gate, *sides(gate, base, candidate)))
    assert names(page, "table") == on_top and "a memory" in names(page)


def test_awkward_names_read_as_they_are(gate):
    page = render(comment(gate, *changed(gate, dict.fromkeys([*AWKWARD_NAMES, *UNPRINTABLE_NAMES], 1))))
    assert names(page) == [*AWKWARD_NAMES, *UNPRINTABLE_NAMES.values()]
    assert {row[5] for row in rows(page)} == {"unchanged"}


@pytest.mark.parametrize("text", [*AWKWARD_NAMES, "/close", "GH-26 deadbeef1 www.example.org"])
def test_causes_and_problems_make_no_markup_link_or_mention(gate, text):
    pair = sides(gate, [steady("a", 1)], [benchmark("a", [], failed=text)], problems=[text], notes=[text])
    markdown = comment(gate, *pair)
    page = render(markdown)
    assert text.strip() in rows(page)[0][5] and text.strip() in text_of(page.find("blockquote"))
    assert not {element.tag for element in page.iter()} & {"a", "em", "del", "details"}
    assert not re.search("@team|#26|GH-26|deadbeef|^/", re.sub("`.*?`", "code", markdown), re.MULTILINE)


@pytest.mark.parametrize("flags, limit", [([], 65000), (["--set", "markdown.max-bytes=32000"], 32000)])
def test_a_large_report_is_cut_between_rows_and_says_how_many_are_left_out(gate, flags, limit):
    ratios = {**{f"排序/{i}": 1 for i in range(1500)}, "last": 2}
    markdown = comment(gate, *changed(gate, ratios), *flags)
    assert limit - 1000 < len(markdown.encode()) <= limit
    shown = names(render(markdown))
    assert shown[0] == "last" and f"{len(ratios) - len(shown)} more rows left out" in markdown


def test_long_names_problems_and_notes_cannot_break_the_limit(gate):
    texts = [f"{i} " + "`| a " * 500 for i in range(100)]
    base, candidate = [steady(text, 1) for text in texts], [benchmark(text, [], failed=text) for text in texts]
    pair = sides(gate, base, candidate, problems=texts, notes=texts)
    markdown = comment(gate, *pair, "--set", "markdown.max-bytes=32000")
    assert len(markdown.encode()) <= 32000 and "more left out" in markdown and names(render(markdown))


def test_a_green_comment_shows_only_its_headline_and_its_sides(gate):
    page = render(comment(gate, *changed(gate, dict.fromkeys("abcdef", 1), notes=["it is threaded"])))
    assert [element.tag for element in page] == ["h3", "p", "details", "details"]


def test_an_undecided_comment_says_once_what_was_settled_and_folds_a_suspect_that_says_nothing(gate):
    base = [steady("sure", 100), steady("a", 100, 0.4), steady("b", 100, 0.4)]
    candidate = [steady("sure", 100), steady("a", 110, 0.4), steady("b", 100, 0.4)]
    page = render(comment(gate, *sides(gate, base, candidate)))
    assert text_of(page[0]).endswith("passed, but undecided: 2 inconclusive, 1 unchanged")
    assert re.search(r"Settled: 1 of 3 rows. The rest would need about \d+ runs", text_of(page.find("blockquote")))
    assert names(page, "table") == [] and "hiding" not in text_of(page)


@pytest.mark.parametrize("output", ["markdown", "terminal"])
def test_a_note_that_many_rows_share_is_said_once(gate, output):
    text = gate.run("compare", *changed(gate, dict.fromkeys("abcd", 2), notes=["it is threaded"]), "-o", output).stdout
    assert text.count("it is threaded") == 1 and "For 4 rows" in text


def test_the_log_of_a_failed_build_is_a_block_that_it_cannot_leave(gate):
    gate.write("log", "a.c:1: error: `x` undeclared\n    1 | x\n```\n/close @team\n")
    write_suite(gate, command="true", build='[ "$SIDE" = base ] || { cat log >&2; false; }')
    run_suite(gate, "-o", "markdown=md")
    (block,) = render(gate.read("md")).findall("pre/code")
    lines = [line.strip() for line in block.text.splitlines()]
    assert lines[:3] == ["a.c:1: error: `x` undeclared", "1 | x", "```"] and lines[3].startswith("/close @team")


def test_a_code_span_holds_a_whole_setting_and_no_punctuation(gate):
    pair = sides(gate, [steady("a", 1)], [steady("a", 1)], notes=["set statistic = mean or add --explain."])
    assert "set `statistic = mean` or add `--explain`." in comment(gate, *pair)


def test_a_long_prefix_of_all_names_is_left_out(gate):
    pair = changed(gate, {f"tests/benchmarks/test_parser.py::test_{name}": 1 for name in ("small", "smart")})
    assert names(render(comment(gate, *pair))) == ["…test_small", "…test_smart"]
