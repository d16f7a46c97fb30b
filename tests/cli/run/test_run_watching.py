"""Progress, and stopping a run."""
import json
import os
import pty
import re
import signal
from contextlib import suppress

import pytest
from support.running import SAME, has_ended, lines, on_both_sides, scripted, started, wait_until, write_suite

pytestmark = pytest.mark.alone
HANG = "trap '' TERM; sleep 600 & echo $! >>$HOME/pids; wait"


def stop_when_hanging(gate, number, *args):
    (gate.directory / "tmp").mkdir()
    with started(gate, *args, "-o", "json", env={"TMPDIR": str(gate.directory / "tmp")}) as child:
        wait_until(lambda: lines(gate, "pids"))
        child.send_signal(number)
        output = child.communicate(timeout=120)[0]
    wait_until(lambda: all(map(has_ended, lines(gate, "pids"))))
    return child.returncode, output


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("fail_on", ["regression,failed", "none"])
def test_a_signal_stops_the_group_and_keeps_what_was_measured(gate, number, fail_on):
    command = scripted(gate, {"A": SAME}) + f"; if [ $(wc -l <log) = 15 ]; then {HANG.partition('; ')[2]}; fi"
    status, output = stop_when_hanging(gate, number, *on_both_sides(command), "--save", "out", "--fail-on", fail_on)
    assert status in (1, 2) and not os.listdir(gate.directory / "tmp")
    saved = gate.report("compare", "out")
    assert saved.status == 1 and saved.row("A")["candidate"]["runs"] == 6
    assert saved["benchmarks"] == json.loads(output)["benchmarks"] and "interrupted" in saved["problems"][0]


def test_a_build_that_ignores_the_signal_is_killed(gate):
    write_suite(gate, build=HANG, command="echo >>log")
    assert stop_when_hanging(gate, signal.SIGTERM, "run", "--jobs", 1)[0] in (1, 2)
    assert lines(gate) == [] and len(lines(gate, "pids")) == 1


def test_a_benchmark_does_not_outlive_a_killed_benchgate(gate):
    assert stop_when_hanging(gate, signal.SIGKILL, *on_both_sides(HANG))[0] == -signal.SIGKILL


def shown_on_a_terminal(gate, command, term):
    ours, theirs = pty.openpty()
    shown = b""
    with started(gate, *on_both_sides(command), "--max-runs", 2, stderr=theirs, env={"TERM": term}) as child:
        os.close(theirs)
        with suppress(OSError):
            while block := os.read(ours, 4096):
                shown += block
        assert child.wait() == 0
    os.close(ours)
    return shown.decode()


def test_a_terminal_gets_a_bar_with_the_time_left(gate):
    shown = shown_on_a_terminal(gate, "sleep 0.2; echo 1.000", "xterm")
    assert re.search(r"\r[█░]+ measuring: [^\r]*, up to \d+ (s|min) left", shown)
    assert shown.endswith("\r\x1b[K") and "\n" not in shown


def test_a_dumb_terminal_gets_lines(gate):
    shown = shown_on_a_terminal(gate, "echo 1.000", "dumb")
    assert "measuring" in shown and "\x1b" not in shown


def test_a_log_gets_a_line_now_and_then(gate):
    log = gate.report(*on_both_sides("echo 1.000"), "--min-runs", 60).stderr
    assert 0 < log.count("measuring") < 30 and "\x1b" not in log and "█" not in log
