"""What makes large inputs fast must not change what is read or reported."""
import os
from random import Random

import pytest
from support.reading import go_line, go_process, read, rust_line

CPUS = os.sched_getaffinity(0)
RULES = "[rule strict]\nmatch = B1*\nthreshold = 1%\n\n[rule tail]\nmatch = B2*\nstatistic = p90\nmax = 110ns\n"


def suite(seed):
    """Rows that differ in their number of runs, in ties and in verdict; some are on one side only."""
    rng = Random(seed)

    def lines(run):
        for row in range(seed, 400):
            level = rng.gauss(100 + seed * (row % 5) * 4, 1 + row % 3)
            for _ in range(4 if run <= row % 12 else 0):
                yield go_line(f"B{row}", round(rng.gauss(level, 1), row % 2 * 3))

    return "".join(go_process(*lines(run)) for run in range(12))


@pytest.mark.skipif(len(CPUS) < 2, reason="there is only one CPU")
@pytest.mark.parametrize("output", ["json", "terminal", "markdown"])
def test_one_cpu_and_several_give_the_same_report(gate, output):
    words = "compare", *gate.pair(suite(0), suite(1)), "--config", gate.write("rules.ini", RULES), "-o", output
    several = gate.run(*words)
    one = gate.run(*words, preexec_fn=lambda: os.sched_setaffinity(0, {min(CPUS)}))
    assert (one.returncode, one.stdout, one.stderr) == (several.returncode, several.stdout, several.stderr)
    assert several.returncode == 1 and "regression" in several.stdout and "inconclusive" in several.stdout


def test_a_long_table_has_each_row_once(gate):
    names = [f"B{row}" for row in range(3000)]
    side = go_process(*(go_line(name, 100) for name in names))
    lines = gate.run("compare", *gate.pair(side, side)).stdout.splitlines()
    assert [line.split()[0] for line in lines if line.startswith("B")] == names


def test_other_harnesses_are_found_amid_many_results_of_go(gate):
    many = go_line("A", 5) * 500
    log = go_process(many, rust_line("walk", 7), many, "  Time (mean ± σ):  1 ms ± 0 ms\n", many)
    assert read(gate, log) == {"A": (1, 1500, 5e-9), "walk": (1, 0, 7e-9)}
    assert "console output of hyperfine was not read" in str(gate.inspect("input"))


@pytest.mark.parametrize("lines", [127, 128, 1000])
@pytest.mark.parametrize("byte", [b"\xff", b"\0"])
def test_a_bad_byte_is_found_after_much_ascii(gate, lines, byte):
    path = gate.write("list", b"1\n" * lines + b"2" + byte + b"\n" + b"1\n" * 500)
    assert f"list:{lines + 1}:" in gate.refusal("inspect", path)
