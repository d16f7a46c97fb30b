"""Which format takes a file, and what is said of one that none can read."""
import pytest
from support.ci_logs import github
from support.program import FIXTURES

FORMATS = FIXTURES / "formats"
FILES = sorted(str(path.relative_to(FORMATS)) for path in FORMATS.glob("*/*") if path.is_file())
FILES.append("criterion/tree/io/sleep/new/benchmark.json")
# These have no marker, and are tried only when no other format claims a file.
GENERIC = {"list", "pairs", "csv"}


def claims(gate, name, path):
    done = gate.run("inspect", path, "--format", name)
    return done.returncode == 0 or not any(
        words in done.stderr for words in ("no results in the format", "holds the console output", " JSON")
    )


@pytest.mark.parametrize("file", FILES)
def test_exactly_one_format_claims_a_fixture(gate, file):
    names = gate.refusal("inspect", FORMATS / file, "--format", "?").split("use one of ")[1].split(", ")
    claimants = {name for name in names if claims(gate, name, FORMATS / file)}
    assert list(claimants - GENERIC or claimants) == gate.inspect(FORMATS / file)["formats"]
    assert len(claimants - GENERIC or claimants) == 1


CONSOLES = {
    "--benchmark-json": "Name (time in us)    Min    Max\ntest_a    1,200.5    1,300.5\n",
    "--exporters fulljson": "| Method | Mean | StdDev |\n|---|---|---|\n| A | 1,200.5 ns | 1 ns |\n",
    "--export-json": "Benchmark 1: a\n  Time (abs ≡):   1.5 ms   [User: 0.6 ms, System: 0.6 ms]\n",
    "-r xml": "benchmark name  samples  estimated\n  mean  low mean  high mean\n  std dev  low std dev\n",
    "--outputJson": "  name   hz   min   max   mean   p75   p99   p995   p999   rme  samples\n  · a  1,200.50  1  2\n",
    "format: 'json'": "benchmark   avg (min … max) p75 / p99\na   1.20 ns/iter\n",
    "deno bench with --json": "benchmark   time/iter (avg)   iter/s\na   1.2 µs   833,300\n",
    "--summary-export": "  http_req_duration..............: avg=1ms min=1ms\n",
    "-o FILE": "a: Mean +- std dev: 1.20 ms +- 0.01 ms\n",
    "-x,": " Performance counter stats for 'a':\n\n   1,200,300   cycles\n   2,400,600   instructions\n",
    ".asv/results": "[ 50.00%] ··· suite.time_a   1.20±0.01ms\n",
    "BenchmarkTools.save": "BenchmarkTools.Trial: 10000 samples with 1 evaluation.\n",
    "without --output-format": '{"benchmark_exe":"a","module_path":"a::b"}\n',
}


@pytest.mark.parametrize("advice", CONSOLES)
def test_a_console_table_gets_the_flag_that_writes_a_better_file(gate, advice):
    for text in (
        CONSOLES[advice],
        github(CONSOLES[advice]),
        "Workers\n4\n" + CONSOLES[advice],
        "4\n" + CONSOLES[advice],
    ):
        assert advice in gate.refusal("inspect", gate.write("out.txt", text))


@pytest.mark.parametrize(
    "table, name",
    [
        ("name,value\ntest run time,5\n", "test run time"),
        ("value,unit,name,iterations,cpu\n12.5,ms,wall-clock,1000,99.50\n", "wall-clock"),
        ("Nightly\n\nvalue;unit;name;iterations;cpu\n12;ms;branches;1000;99.50\n", "branches"),
    ],
)
def test_a_table_with_a_harness_word_is_a_table(gate, table, name):
    found = gate.inspect(gate.write("out.csv", table))
    assert found["formats"] == ["csv"] and [row["name"] for row in found["benchmarks"]] == [name]
