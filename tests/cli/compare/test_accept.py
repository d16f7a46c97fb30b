"""Accepted slowdowns and absolute limits."""
import re

import pytest
from support.git import git
from support.pull_request import RUN, commit, start
from support.running import on_both_sides, scripted
from support.scenes import changed, sides, steady


@pytest.mark.parametrize(
    "message",
    [
        "Check\n\nBenchgate-Accept: Parse up to 60%: it checks its input",
        "Benchgate-Accept: Lex; Par* up to 50 %: it checks its input",
        "Check\n\nbenchgate-accept: Parse up to +60,5%: it checks\n  its input\n\nMore words.",
        "Check\n\nBenchgate-Accept: Parse up to 60ns: it checks its input",
    ],
)
def test_a_trailer_passes_the_slowdown_and_shows_its_reason(gate, message):
    start(gate)
    commit(gate, 150, message)
    commit(gate, 150)
    report = gate.report(*RUN)
    row = report.row("Parse")
    assert (report.status, row["verdict"], row["accepted"], row["fails_gate"]) == (0, "regression", True, False)
    assert row["notes"][0].endswith(": it checks its input") and report["headline"] == "1 accepted regression"


def test_a_trailer_counts_neither_past_its_bound_nor_once_it_is_in_the_base(gate):
    start(gate, "Benchgate-Accept: Parse up to 900%: merged long ago")
    commit(gate, 150, "Benchgate-Accept: Parse up to 20%: a little\nBenchgate-Accept: Prase up to 80%: a slip")
    report = gate.report(*RUN)
    assert report.status == 1 and report.row("Parse")["notes"][0] == "past the 20% that was accepted: a little"
    assert 'Prase up to 80%: a slip\\" matches no benchmark' in str(report["notes"]).replace('"', '\\"')


@pytest.mark.parametrize(
    "text", ["Parse", "Parse up to 20%", "Parse up to 20: why", "up to 20%: why", "Parse up to 2x: a"]
)
def test_a_malformed_acceptance_is_an_error_that_shows_the_form(gate, text):
    start(gate)
    commit(gate, 100, f"Check\n\nBenchgate-Accept: {text}")
    message = gate.refusal(*RUN)
    assert "GLOB up to N%: reason" in message and git(gate, "rev-parse", "--short=7", "HEAD") in message
    assert "GLOB up to N%" in gate.refusal("compare", *changed(gate, {"a": 2}), "--accept", text)


def test_the_trailer_that_a_red_comment_prints_turns_it_green_and_travels_with_the_results(gate):
    start(gate)
    commit(gate, 150)
    gate.run(*RUN, "--save", "red")
    (trailer,) = re.findall("^Benchgate-Accept: .*", gate.run("compare", "red", "-o", "markdown").stdout, re.M)
    commit(gate, 150, trailer.replace("REASON", "worth it"))
    assert gate.run(*RUN, "--save", "green").returncode == 0
    for output in "terminal", "markdown", "junit", "html", "json":
        done = gate.run("compare", "green", "-o", output)
        assert done.returncode == 0 and "worth it" in done.stdout and "REASON" not in done.stdout, output


@pytest.mark.parametrize(
    "name, unit, before, after",
    [
        ("it's `a`; b up to 1%: c", "ns", 100, 130),
        ("##[a]", "ns", 100, 130),
        ("a", "ops/s", 100, 60),
        ("a", "allocs", 0, 2),
        ("a", "B", 0, 12345),
    ],
)
def test_the_flag_that_a_report_of_files_prints_is_enough(gate, name, unit, before, after):
    pair = sides(gate, [steady(name, before, 0, unit=unit)], [steady(name, after, 0, unit=unit)])
    red = gate.run("compare", *pair)
    (text,) = re.findall("--accept '(.*)'", red.stdout)
    assert (red.returncode, gate.run("compare", *pair, "--accept", text.replace("REASON", "why")).returncode) == (1, 0)
    assert "your own reason" in gate.refusal("compare", *pair, "--accept", text)


def test_one_line_covers_all_metrics_of_a_benchmark(gate):
    pair = gate.pair(*(f"BenchmarkA 1 {ns}.000 ns/op {size} B/op\n" * 3 for ns, size in ((100, 100), (200, 398))))
    assert re.findall("--accept '(.*)'", gate.run("compare", *pair).stdout) == ["A up to 300%: REASON"]


def test_measuring_goes_on_while_the_interval_straddles_the_bound(gate):
    command = on_both_sides(scripted(gate, {"A": ("100", "180,220,200,190,210")}))
    runs = [gate.report(*command, "--accept", f"A up to {n}%: why").row("A")["base"]["runs"] for n in (500, 100)]
    assert runs[0] < 20 and 40 <= runs[1] < 100


@pytest.mark.parametrize(
    "rule, unit, status, note",
    [
        ("max = 90ns", "ns", 1, "is over the limit of 90"),
        ("max = 0.11us", "ns", 0, None),
        ("min = 110 ops/s", "ops/s", 1, "is under the limit of 110"),
        ("min = 90", "ops/s", 0, None),
        ("max = 90ns\ngate = false", "ns", 0, "is over the limit of 90"),
    ],
)
def test_an_absolute_limit_holds_without_a_change_and_for_a_new_benchmark(gate, rule, unit, status, note):
    gate.write("benchgate.ini", f"[rule limit]\nmatch = a; new\n{rule}\n")
    pair = sides(gate, [steady("a", 100, unit=unit)], [steady(name, 100, unit=unit) for name in ("a", "new")])
    report = gate.report("compare", *pair, "--accept", "* up to 900%: no way round a limit")
    assert report.status == status
    for row in report["benchmarks"]:
        assert row["past_limit"] == bool(note) and row["fails_gate"] == bool(status)
        assert not note or note in row["notes"][0]
    assert ("<failure" in gate.run("compare", *pair, "-o", "junit").stdout) == bool(status)


def test_a_limit_in_the_wrong_unit_gets_a_warning(gate):
    gate.write("benchgate.ini", "[rule limit]\nmatch = a\nmax = 5\n")
    assert "max: applies to no row" in gate.report("compare", *changed(gate, {"a": 1})).stderr


def test_many_long_acceptances_are_saved_and_read_back(gate):
    start(gate)
    commit(gate, 150, "Check\n\n" + f"Benchgate-Accept: Parse up to 60%: {'why ' * 400}\n" * 60)
    assert gate.run(*RUN, "--save", "saved").returncode == gate.run("compare", "saved").returncode == 0
