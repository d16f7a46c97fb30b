"""Setup and builds."""
import pytest
from support.running import lines, notes, run_suite, section, write_suite


def test_setup_then_all_builds_then_the_timing(gate):
    steps = {"build": "echo build >>log", "command": "echo run >>log"}
    write_suite(gate, section("suite", setup="echo $SIDE >>log"), section("benchmark b", **steps), **steps)
    run_suite(gate)
    assert lines(gate) == ["base", "candidate"] + ["build"] * 4 + ["run"] * 8


@pytest.mark.parametrize("side, verdict", [("candidate", "failed"), ("base", "unavailable")])
def test_a_failed_setup_breaks_its_side(gate, side, verdict):
    write_suite(gate, section("suite", setup=f"echo why; [ $SIDE != {side} ]"), command="true")
    report = run_suite(gate)
    assert report.verdicts() == {"a": verdict} and "setup failed (exit status 1): why" in notes(report)


def test_jobs_bounds_the_builds_at_once(gate):
    meet = "touch $SIDE; until [ -e base ] && [ -e candidate ]; do sleep 0.01; done"
    write_suite(gate, build=meet, build_timeout="60s", command="true")
    assert run_suite(gate, "--jobs", 2).status == 0
    write_suite(gate, build="echo start >>log; sleep 0.1; echo end >>log", command="true")
    run_suite(gate, "--jobs", 1)
    assert lines(gate) == ["start", "end"] * 2


def test_size_is_exact_and_needs_no_command(gate):
    sides = section("side base", N=1000) + section("side candidate", N=1060)
    write_suite(gate, sides=sides, build="head -c $N /dev/zero >$BIN", size="$BIN")
    (row,) = gate.report("run")["benchmarks"]
    assert (row["metric"], row["verdict"], row["candidate"]["median"]) == ("size", "regression", 1060)


def test_builds_that_may_overwrite_each_other_are_warned_of(gate):
    write_suite(gate, build="touch program", command="true")
    assert "measured twice" in str(run_suite(gate))


@pytest.mark.parametrize("step", ["setup", "build"])
def test_a_failed_step_keeps_its_whole_log(gate, step):
    noisy = "echo the cause; seq 50000 >&2; [ $SIDE = base ]"
    write_suite(gate, section("suite", setup=noisy if step == "setup" else "true"), build=noisy, command="true")
    report = run_suite(gate)
    logs = [path for path in (gate.directory / ".cache/benchgate/logs").iterdir() if str(path) in notes(report)]
    assert [log.read_text().splitlines() for log in logs] == [["the cause", *map(str, range(1, 50001))]]
    assert list(logs[0].parent.iterdir()) == logs


def test_verbose_shows_commands_and_their_output_as_text(gate):
    write_suite(gate, section("suite", setup="echo ready"), build=r"printf 'one\n\033[2Jtwo'", command="true")
    assert "ready" not in run_suite(gate).stderr
    shown = run_suite(gate, "--verbose").stderr
    for line in ("setup of the base: $ echo ready", "setup of the base: ready", "build of a for the candidate: one"):
        assert f"benchgate: {line}\n" in shown
    assert "two\n" in shown and "\033" not in shown
