import os
import pty
import re
import termios

import pytest
from support.inputs import benchmark
from support.scenes import LOG_COMMANDS, UNPRINTABLE_NAMES, changed, log_commands_in, sides, steady, with_verdicts


def on_a_terminal(gate, *args, columns=120, env=None):
    """For short reports only: nothing drains the terminal while the program runs."""
    leader, follower = pty.openpty()
    termios.tcsetwinsize(follower, (24, columns))
    gate.run(*args, stdout=follower, env=env)
    os.write(follower, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(leader, 4096)
    os.close(follower)
    os.close(leader)
    return shown[:-1].decode()


def line_of(text, start):
    (line,) = [line for line in text.splitlines() if line.startswith(start)]
    return line


@pytest.mark.parametrize(
    "env, setting, coloured",
    [
        ({}, "auto", True),
        ({"NO_COLOR": "1"}, "auto", False),
        ({"NO_COLOR": ""}, "auto", True),
        ({"TERM": "dumb"}, "auto", False),
        ({}, "never", False),
        ({"NO_COLOR": "1"}, "always", True),
    ],
)
def test_a_terminal_gets_colour_unless_told_otherwise(gate, env, setting, coloured):
    shown = on_a_terminal(gate, "compare", *changed(gate, {"a": 2}), f"--set=terminal.color={setting}", env=env)
    assert "FAILED" in shown and ("\x1b[" in shown) == coloured


def test_pipes_and_files_get_no_colour(gate):
    pair = changed(gate, {"a": 2})
    on_a_terminal(gate, "compare", *pair, "-o", "terminal=report.txt")
    assert gate.read("report.txt") == gate.run("compare", *pair).stdout
    assert "\x1b" not in gate.read("report.txt")


def test_notes_wrap_to_the_terminal(gate):
    shown = on_a_terminal(gate, "compare", *changed(gate, {"a": 1}, runs=1), columns=60, env={"NO_COLOR": "1"})
    assert max(map(len, shown[shown.index("warning: ") :].splitlines())) <= 60


@pytest.mark.parametrize("ratio, last", [(1, "PASSED, nothing got slower: 1 unchanged"), (2, "FAILED: 1 regression")])
def test_the_last_line_is_the_verdict(gate, ratio, last):
    assert gate.run("compare", *changed(gate, {"a": ratio})).stdout.splitlines()[-1] == last + " (threshold 5%)"


def test_a_row_has_both_values_in_one_prefix_and_the_change(gate):
    shown = gate.run("compare", *sides(gate, [steady("sort", 800)], [steady("sort", 1200)])).stdout
    assert re.match(r"sort +800\.0 ns +1200 ns +\+50\.0% +\+\S+% to \+\S+% .* regression$", line_of(shown, "sort"))


def test_columns_line_up_under_wide_and_combining_characters(gate):
    shown = gate.run("compare", *changed(gate, {"plain": 1, "排序": 1, "e\u0301": 1})).stdout
    drawn = shown.replace("排序", "wide").replace("\u0301", "")
    assert len({line_of(drawn, name).index("100.0 ns") for name in ("plain", "wide", "e ")}) == 1


@pytest.mark.parametrize("unit, worse, better", [("ns", 1.2, 0.8), ("ops/s", 0.8, 1.2)])
def test_the_plot_puts_worse_on_the_right_of_zero_and_the_threshold(gate, unit, worse, better):
    shown = gate.run("compare", *changed(gate, {"bad": worse, "good": better}, unit=unit)).stdout
    assert re.search("┊ +│ +┊[ ─]*●", line_of(shown, "bad"))
    assert re.search("●[ ─]*┊ +│ +┊", line_of(shown, "good"))


def test_the_most_urgent_rows_come_first_and_problems_show(gate):
    shown = gate.run("compare", *with_verdicts(gate, problems=["did not build"])).stdout
    places = [shown.index(f"\n{name} ") for name in ("regression", "failed", "suspect", "improvement", "unchanged")]
    assert places == sorted(places)
    assert "out of cheese" in shown and "problem: candidate: did not build" in shown


def test_unchanged_memory_is_counted_and_shown_on_request(gate):
    side = [steady("a", 100), benchmark("a", [[64, 64]], unit="B")]
    brief, whole = (gate.run("compare", *sides(gate, side, side), *f).stdout for f in ([], ["--set=terminal.rows=all"]))
    assert "a (memory)" not in brief and "Not shown: 1 row " in brief
    assert "a (memory)" in whole and "Not shown" not in whole


def test_control_characters_are_spelled_out(gate):
    shown = gate.run("compare", *changed(gate, dict.fromkeys(UNPRINTABLE_NAMES, 1))).stdout
    for spelled in UNPRINTABLE_NAMES.values():
        assert line_of(shown, spelled + " ")


@pytest.mark.parametrize("output", ["terminal", "markdown", "junit", "json"])
def test_no_text_from_the_input_becomes_a_log_command(gate, output):
    base = [steady(text, 1) for text in LOG_COMMANDS]
    candidate = [benchmark(text, [], failed=text) for text in LOG_COMMANDS]
    done = gate.run("compare", *sides(gate, base, candidate, problems=LOG_COMMANDS, notes=LOG_COMMANDS), "-o", output)
    assert "task.complete" in done.stdout
    assert log_commands_in(done.stdout + done.stderr) == []


@pytest.mark.parametrize("text", LOG_COMMANDS)
def test_no_error_message_becomes_a_log_command(gate, text):
    done = gate.run("compare", *sides(gate, [steady(text, 1), steady("b", 1)], [steady("c", 1)]))
    assert (done.returncode, done.stderr.count("\n"), log_commands_in(done.stderr)) == (2, 1, [])
