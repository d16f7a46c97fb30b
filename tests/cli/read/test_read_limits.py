"""Past a limit the refusal is quick and names the limit, also with little memory."""
import gzip
import os
import resource

import pytest
from support.inputs import benchmark, results
from support.program import SANITIZED
from support.reading import cases, jmh, main_rows

MIB = 2**20
needs_plain_build = pytest.mark.skipif(SANITIZED, reason="ASan reserves more address space than any ulimit -v allows")


def within(mebibytes):
    """Options that run the program as under ulimit -v."""
    if SANITIZED:
        return {}
    return {"timeout": 60, "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (mebibytes * MIB,) * 2)}


@cases(
    "make, words",
    {
        "gzip bomb": (lambda: gzip.compress(b"1" * MIB) * 257, "limit of 256 MiB after decompression"),
        "json nesting": (lambda: "[" * 100_000, "limit of 64 levels"),
        "xml nesting": (lambda: '<Catch2TestRun name="a">' + "<Section>" * 65, "limit of 64"),
        "metric": (lambda: results(benchmark("a", [[1]], metric="x" * 4097)), "limit of 4096 bytes"),
        "large value": (lambda: "1e101\n", "limits of 1e-100 to 1e100"),
        "small value": (lambda: "1e-101\n", "limits of 1e-100 to 1e100"),
        "weight": (lambda: [jmh(rawDataHistogram=[[[[1, 1e19]]]])], "a count up to 1e18"),
        "columns": (
            lambda: ",".join(f"c{i}" for i in range(20_001)) + "\n" + "5," * 20_001 + "\n",
            "limit of 20000 columns",
        ),
        "go benchmarks": (
            lambda: "".join(f"BenchmarkA{i} 1 1 ns/op\n" for i in range(200_001)),
            "limit of 200000 benchmarks",
        ),
        "table benchmarks": (
            lambda: "name,value\n" + "".join(f"a{i},1\n" for i in range(200_001)),
            "limit of 200000 benchmarks",
        ),
    },
)
def test_input_past_a_limit_is_refused(gate, make, words):
    assert words in gate.refusal("inspect", gate.write("input", make()), **within(256))


@needs_plain_build
@cases(
    "make, words",
    {
        "samples": (lambda: "1\n" * 20_000_001, "limit of 20000000 samples"),
        "json values": (lambda: "[[" + "null," * 10_000_000, "limit of 10,000,000 values"),
    },
)
def test_too_many_values_are_refused(gate, make, words):
    assert words in gate.refusal("inspect", "-", input=make(), **within(1024))


@pytest.mark.parametrize("name, size, words", [("input", 256 * MIB, "256 MiB"), ("benchgate.ini", 4 * MIB, "4 MiB")])
def test_a_large_file_is_refused_unread(gate, name, size, words):
    os.truncate(gate.directory / gate.write(name, ""), size + 1)
    assert f"{name}: larger than the limit of {words}" in gate.refusal("inspect", "input", **within(64))


def test_deep_directories_are_refused(gate):
    gate.write("d/" * 66 + "a.txt", "1\n")
    assert "nest deeper than the limit of 64" in gate.refusal("inspect", "d")


def test_a_side_of_too_many_files_is_refused(gate):
    # Each link is a way into the same 400 directories, which saves making 100,000 files.
    for i in range(400):
        (gate.directory / f"real/{i}").mkdir(parents=True)
    (gate.directory / "side").mkdir()
    for i in range(251):
        (gate.directory / f"side/{i}").symlink_to("../real")
    assert "limit of 100000 files" in gate.refusal("inspect", "side")


def test_a_histogram_is_not_expanded(gate):
    file = gate.write("input", [jmh("sample", rawDataHistogram=[[[[1, 3 * 10**12], [9, 10**12]]]])])
    assert main_rows(gate.inspect(file, **within(64))) == {"a": (1, 4 * 10**12, 1)}
    assert gate.report("compare", file, file, **within(64)).status == 0


@needs_plain_build
def test_running_out_of_memory_is_no_crash(gate):
    assert "out of memory" in gate.refusal("inspect", gate.write("input", "1\n" * 10_000_000), **within(64))


@cases("line", {"brackets": "[{ x\n", "brackets after text": 'a {"b" ' * 20 + "\n", "one long line": "[x"})
def test_a_log_of_unclosed_brackets_is_read_in_one_pass(gate, line):
    file = gate.write("input", line * (2 * MIB // len(line)) + "\nBenchmarkA 1 1 ns/op\n")
    assert main_rows(gate.inspect(file, timeout=30)) == {"A": (1, 1, 1e-9)}
