"""Native code is measured at several places in memory, and judged by the mean over them."""
import os
import signal
import statistics
import subprocess

import pytest

from support.inputs import benchmark
from support.running import started, wait_until
from support.scenes import sides

# It reports a time that depends only on where `hot` lies in its cache line.
PROGRAM = """#include <stdio.h>
#include <stdlib.h>
void before(void) {{ __asm__(".skip {filler}, 0x90"); }}
__attribute__((aligned(16))) long hot(void) {{ return (long)hot % 64; }}
int main(int count, char **words) {{
    if (count > 1 && system(words[1])) return 3;
    printf("a,%f,ms\\n", {work} * (100.0 + hot()));
}}
"""
BUILD = "cc -O0 a.c -o app"


def write_sides(gate, work=1, build=BUILD, command="./app", more=""):
    gate.is_scripted = True
    gate.write("old/a.c", PROGRAM.format(filler=1, work=1))
    gate.write("new/a.c", PROGRAM.format(filler=33, work=work))
    gate.write("new/benchgate.ini", f"[benchmark a]\nbuild = {build}\ncommand = {command}\nread = -\n{more}")


def run(gate, *flags):
    return gate.report("run", "--base-dir", "../old", "--explain-budget", 0, *flags, cwd=gate.directory / "new")


@pytest.mark.parametrize("linker", ["bfd", "gold"])
def test_moved_code_is_unchanged_and_the_figure_as_built_is_kept(gate, linker):
    write_sides(gate, build=f"{BUILD} -fuse-ld={linker} -Wl,--gc-sections")
    row = run(gate).row("a")
    assert (row["verdict"], row["change"]) == ("unchanged", pytest.approx(0, abs=0.001))
    assert abs(row["change_as_built"]) > 0.15 and len(row["layout_changes"]) == 4
    assert "its place in memory" in " ".join(row["notes"])


def test_luck_does_not_hide_a_slowdown(gate):
    write_sides(gate, work=1.1, build='cc -O0 a.c -o "$BIN"', command="$BIN")
    row = run(gate).row("a")
    assert (row["verdict"], row["change"]) == ("regression", pytest.approx(0.1, abs=0.001))


@pytest.mark.parametrize("flags, key", [(["--layouts", 1], ""), ([], "layouts = 1")])
def test_one_layout_is_the_build_as_it_was_made(gate, flags, key):
    write_sides(gate, more=key)
    row = run(gate, *flags).row("a")
    assert abs(row["change"]) > 0.15 and "layout_changes" not in row


def test_a_saved_and_a_resumed_session_keep_their_layouts(gate):
    write_sides(gate)
    live = run(gate, "--save", "../out")
    assert gate.report("compare", "out")["benchmarks"] == live["benchmarks"]
    row = run(gate, "--save", "../out", "--resume", "--min-runs", 32).row("a")
    assert (row["base"]["runs"], row["change"]) == (32, pytest.approx(0, abs=0.001))


def test_a_program_that_cannot_be_linked_again_is_measured_as_built(gate):
    write_sides(gate, build="cp made app")
    for side in ("old", "new"):
        subprocess.run("cc -O0 a.c -o made", shell=True, cwd=gate.directory / side, check=True)
    report = run(gate)
    assert abs(report.row("a")["change"]) > 0.15 and "only as built" in " ".join(report["notes"])


def test_a_failure_in_another_layout_is_not_the_candidates(gate):
    write_sides(gate, build=f"{BUILD} && cksum <app >plain", command="./app 'cksum <app | cmp -s - plain'")
    row = run(gate).row("a")
    assert row["verdict"] != "failed" and "failed in another layout" in " ".join(row["notes"])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_padded_program_stays_in_the_checkout(gate, stop):
    write_sides(
        gate,
        build=f"{BUILD} && cksum <app >plain",
        command="./app 'cksum <app | cmp -s - plain || { touch ../padded; sleep 9; }'",
    )
    new = gate.directory / "new"
    with started(gate, "run", "--base-dir", "../old", cwd=new) as child:
        wait_until(lambda: (gate.directory / "padded").exists())
        child.send_signal(stop)
        child.wait()
    wait_until(lambda: sorted(os.listdir(new)) == ["a.c", "app", "benchgate.ini", "plain"])
    subprocess.run("cksum <app | cmp - plain", shell=True, cwd=new, check=True)


def test_the_layouts_count_alike_however_many_rounds_each_had(gate):
    def side(times):
        runs = [[times[i // 2 % 4] + i / 1000] for i in range(12)]
        return [benchmark("a", runs, session="s", rounds=list(range(1, 13)), design={"benchmark": "a", "layouts": 4})]

    row = gate.report("compare", *sides(gate, side([100] * 4), side([200, 100, 100, 100]))).row("a")
    assert row["change"] == pytest.approx(statistics.geometric_mean([2, 1, 1, 1]) - 1, abs=0.001)
