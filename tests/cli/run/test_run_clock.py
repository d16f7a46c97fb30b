"""Taking off the wait for a CPU that others held."""
import os
import random
import subprocess
from contextlib import contextmanager

import pytest
from support.inputs import benchmark
from support.scenes import sides

pytestmark = pytest.mark.alone
BUSY = "awk 'BEGIN { while (i++ < 1000000) sum += i }'"
ROUNDS = ("--min-runs", 5, "--max-runs", 5, "--no-duet", "--fail-on", "failed")


def on_one_cpu():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


@contextmanager
def rival():
    with subprocess.Popen(["sh", "-c", "while :; do :; done"], preexec_fn=on_one_cpu) as child:
        yield
        child.kill()


def beside_a_rival(gate, command, *options):
    """The figure that is shown, the raw wall time and the CPU time, all of the same runs."""
    with rival():
        report = gate.report("run", "--base", command, "--candidate", command, *ROUNDS, *options, preexec_fn=on_one_cpu)
    time, cpu = (next(row for row in report["benchmarks"] if row["metric"] == name) for name in ("time", "cpu-time"))
    return time["base"]["value"], time["base"]["median"], cpu["base"]["median"], report


@pytest.mark.parametrize("shape", ["{0}", "{0} && {0}", "{0} | cat", 'sh -c "{0}; true"; true', "{0} & {0}; wait"])
def test_what_is_left_is_the_programs_own_time(gate, shape):
    shown, wall, cpu, report = beside_a_rival(gate, shape.format(BUSY))
    assert 0.9 * cpu < shown < cpu + (wall - cpu) / 2
    assert "Clock: wall time less the wait for a CPU held by others." in report["notes"]


def test_a_sleep_stays_in(gate):
    shown, _, cpu, _ = beside_a_rival(gate, f"{BUSY}; sleep 0.1")
    assert shown > cpu + 0.085


def test_plain_wall_time_takes_nothing_off(gate):
    shown, wall, _, report = beside_a_rival(gate, BUSY, "--clock", "wall")
    assert shown == wall and report["benchmarks"][0]["clock"] == "wall"
    assert "neither auto nor wall" in gate.refusal("run", "--base", "true", "--candidate", "true", "--clock", "cpu")


def saved_row(gate, value_of, stretch_of=lambda rng, side: rng.uniform(1, 2), cpus=1, **design):
    """Twenty saved pairs, whose runs were stretched by waiting."""
    rng = random.Random(3)

    def side(name):
        stretches = [stretch_of(rng, name) for _ in range(20)]
        runs = [[value_of(name, stretch) * rng.gauss(1, 0.002)] for stretch in stretches]
        paces = [[1 / stretch, cpus / stretch] for stretch in stretches]
        return [benchmark("a", runs, session="s", rounds=list(range(1, 21)), paces=paces, design=design)]

    return gate.report("compare", *sides(gate, side("base"), side("candidate")), "--threshold", "2%").row("a")


@pytest.mark.parametrize("slope, clock", [(1, "wall-less-cpu-wait"), (0.5, "wall-less-cpu-wait"), (0, "wall")])
def test_a_harnesss_times_are_corrected_as_far_as_they_follow_the_wait(gate, slope, clock):
    row = saved_row(gate, lambda side, stretch: (1.04 if side == "candidate" else 1) * stretch**slope)
    assert (row["verdict"], row["clock"]) == ("regression", clock) and row["change"] == pytest.approx(0.04, abs=0.004)


def test_the_correction_cannot_hide_what_threads_do_to_each_other(gate):
    def longer_for_the_candidate(rng, side):
        return rng.uniform(1, 1.1) * (1.5 if side == "candidate" else 1)

    def row(cpus):
        return saved_row(gate, lambda _, stretch: stretch, longer_for_the_candidate, cpus, times_the_command=True)

    assert (row(2)["verdict"], row(2)["clock"], row(1)["verdict"]) == ("regression", "wall", "unchanged")


def test_a_duet_takes_the_mean_of_samples_that_time_slices_interrupt(gate):
    def side(length, interrupted):
        samples = [length + 3] * interrupted + [length] * (30 - interrupted)
        duet = {"rounds": list(range(3, 13)), "runs": [samples] * 10}
        return [benchmark("a", [[length] * 30] * 2, session="s", rounds=[1, 2], duet=duet)]

    row = gate.report("compare", *sides(gate, side(2.0, 20), side(2.2, 22))).row("a")
    assert row["change"] == pytest.approx(0.1)
