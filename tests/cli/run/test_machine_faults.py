"""A full disk, a kill in the middle of a write, and a locale with a decimal comma."""
import os
import shutil
import subprocess

import pytest
from support.inputs import timings
from support.program import PROGRAM, SANITIZED, strict_json

RUN = ["run", "--base", "echo 1", "--candidate", "echo 1", "--read", "-", "--max-runs", "3"]
ADD = ["history", "add", "kept", "job0", "--date", "2026-01-01", "--commit"]
# Each thing that benchgate writes: the command that makes the old one, the command that replaces or adds to it, and
# one that must still be able to read what is left.
WRITES = {
    "report": (
        ["compare", "job0", "job1", "-o", "json=kept/report"],
        ["compare", "job0", "job2", "-o", "json=kept/report"],
        None,
    ),
    "noise file": (
        ["calibrate", "job0", "job1", "job2", "--save", "kept/noise"],
        ["calibrate", "job1", "job2", "job3", "--save", "kept/noise"],
        ["compare", "job0", "job1", "--noise", "kept/noise"],
    ),
    "results directory": ([*RUN, "--save", "kept"], [*RUN, "--save", "kept"], ["compare", "kept"]),
    "history entry": ([*ADD, "c1"], [*ADD, "c2"], ["history", "report", "kept"]),
}

needs_strace = pytest.mark.skipif(
    SANITIZED or not shutil.which("strace"), reason="needs strace, under which LeakSanitizer cannot run"
)


def visible_files(gate):
    return {path: path.read_bytes() for path in (gate.directory / "kept").rglob("[!.]*") if path.is_file()}


def write_under_fault(gate, what, fault):
    """Returns the faulty process, once the old files are known to be whole and readable."""
    first, second, reader = WRITES[what]
    for seed in range(4):
        gate.write(f"job{seed}", timings({"a": 100}, seed))
    assert gate.run(*first).returncode == 0
    before = visible_files(gate)
    done = subprocess.run(
        ["strace", "-o", os.devnull, "-e", f"inject={fault}", PROGRAM, *second],
        cwd=gate.directory,
        env=gate.env,
        capture_output=True,
        text=True,
    )
    assert before and visible_files(gate) == before
    if reader:
        again = gate.run(*reader)
        assert again.returncode == 0 and "warning" not in again.stderr
    return done


@needs_strace
@pytest.mark.parametrize("what", WRITES)
def test_a_full_disk_is_an_error_and_keeps_the_old_files(gate, what):
    done = write_under_fault(gate, what, "fsync:error=ENOSPC")
    assert done.returncode == 2 and "kept/" in done.stderr and "No space left" in done.stderr
    assert not list((gate.directory / "kept").rglob(".*"))


@needs_strace
@pytest.mark.parametrize("what", WRITES)
def test_a_kill_during_a_write_keeps_the_old_files(gate, what):
    assert write_under_fault(gate, what, "fsync:signal=KILL").returncode not in (0, 1, 2)
    assert gate.run(*WRITES[what][1]).returncode == 0


def test_a_full_device_for_stdout_is_an_error(gate):
    sides = gate.pair(timings({"a": 100}), timings({"a": 100}, 1))
    with open("/dev/full", "w") as full:
        assert "No space left" in gate.refusal("compare", *sides, stdout=full)


def test_a_locale_with_a_decimal_comma_changes_nothing(gate):
    german = {"LOCPATH": str(gate.directory), "LC_ALL": "de_DE.UTF-8"}
    if subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", gate.directory / "de_DE.UTF-8"]).returncode:
        pytest.skip("needs the sources of the locales")
    assert subprocess.run(["locale", "decimal_point"], env={**gate.env, **german}, capture_output=True).stdout == b",\n"

    sides = gate.pair("1.50\n1.51\n1.52\n1.53\n", "2.50\n2.51\n2.52\n2.53\n")
    for output in ("terminal", "markdown", "junit", "html", "json"):
        words = "compare", *sides, "--unit", "µs", "--threshold", "2.5%", "-o", output
        printed = gate.run(*words, env=german).stdout
        assert printed == gate.run(*words).stdout
    assert strict_json(printed)["benchmarks"][0]["base"]["median"] == pytest.approx(1.515e-6)
