"""One launcher serves many runs, and no run can tell that others came before it."""
import os

import pytest
from support.running import failures, has_ended, lines, on_both_sides, write_suite

pytestmark = pytest.mark.alone
MIB = 1 << 20
WORK = "awk 'BEGIN { for (i = 0; i < 500000; i++) n += i }'"
ROUNDS = ("--min-runs", 5, "--max-runs", 5, "--budget", "20s")


def logged_by_each_run(gate, command, *options):
    gate.report("run", "--base", command, "--candidate", command, *ROUNDS, *options)
    assert len(lines(gate)) == 12
    return lines(gate)[2:]  # the rehearsals' parent is the tracer


def test_it_is_kept_between_runs_and_ends_with_benchgate(gate):
    (launcher,) = set(logged_by_each_run(gate, "echo $PPID >>log"))
    assert has_ended(launcher)


def test_it_keeps_no_descriptor_of_an_earlier_run(gate):
    counts = logged_by_each_run(gate, "ls /proc/$PPID/fd >fds; wc -l <fds >>log")
    assert max(map(int, counts)) < 20  # it holds two for each of the command's threads


def test_a_command_gets_only_the_standard_descriptors(gate):
    assert set(logged_by_each_run(gate, "echo /proc/self/fd/* >>log", "--duet")) == {
        " ".join(f"/proc/self/fd/{number}" for number in range(4))  # the last one lists the directory
    }


def test_a_command_gets_only_its_own_variables(gate):
    command = "echo ${MARK-none} $(wc -c </proc/$PPID/environ) >>log"
    gate.write("benchgate.ini", f"[side base]\nMARK = base\n[side candidate]\n[benchmark a]\ncommand = {command}\n")
    gate.report("run", *ROUNDS)
    assert sorted(lines(gate)[2:]) == ["base 0"] * 5 + ["none 0"] * 5


def test_a_run_in_turns_is_not_pinned_after_a_duet(gate):
    command = f"echo $(nproc) >>log.$SIDE; {WORK}; {WORK}; {WORK}; echo 1.5"
    gate.report(*on_both_sides(command, clock="--duet"), "--min-runs", 11, "--max-runs", 11)
    assert "1" in lines(gate, "log.base") and lines(gate, "log.base")[-1] == str(len(os.sched_getaffinity(0)))


def test_peak_memory_is_not_that_of_an_earlier_run(gate):
    large = "dd if=/dev/zero of=/dev/null bs=32M count=1"
    report = gate.report("run", "--base", large, "--candidate", "true", *ROUNDS)
    (row,) = [row for row in report["benchmarks"] if row["metric"] == "memory"]
    assert row["candidate"]["median"] < 4 * MIB and row["base"]["median"] > 32 * MIB


def test_it_stays_smaller_than_a_shell(gate):
    command = "sleep 600 & echo $(awk '/VmHWM/ { print $2 }' /proc/$PPID/status /proc/$$/status) >>log"
    for line in logged_by_each_run(gate, command):
        launcher, shell = map(int, line.split())
        assert launcher < 0.8 * shell


def test_what_one_run_leaves_is_gone_before_the_next(gate):
    command = "if [ -s left ] && kill -0 $(cat left); then echo alive; else echo gone; fi >>log; "
    assert set(logged_by_each_run(gate, command + "setsid sleep 600 & echo $! >left")) == {"gone"}


def test_one_that_is_killed_while_idle_is_replaced(gate):
    """A duet leaves two launchers, so one is idle during the next `prepare`."""
    prepare = "for id in $(cat ids); do [ $id = $PPID ] || { kill -KILL $id; echo $id >>log; }; done; : >ids; sleep 0.1"
    gate.write("ids", "")
    write_suite(gate, prepare=prepare, command=f"echo $PPID >>ids; {WORK}")
    assert not failures(gate.report("run", *ROUNDS, "--duet")) and lines(gate)
