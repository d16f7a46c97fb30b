"""$BENCHGATE_OPEN, as real harnesses read it."""
import shutil
import subprocess

import pytest
from support.running import SAME, lines, on_both_sides, scripted

GO = """package m

import "testing"

func spin(b *testing.B) {
    for i := 0; i < b.N; i++ {
    }
    b.ReportMetric(100, "ns/op")
}
func BenchmarkEncode(b *testing.B) { b.Run("small", spin); b.Run("a[1]{2}(3)", spin) }
func BenchmarkEncodeAll(b *testing.B) { spin(b) }
func BenchmarkOther(b *testing.B) { spin(b) }
"""
GOOGLE = """#include <benchmark/benchmark.h>
static void spin(benchmark::State &state) { for (auto _ : state) benchmark::ClobberMemory(); }
BENCHMARK(spin)->Name("Encode<int[4]>/{a+b}");
BENCHMARK(spin)->Name("Encode(x)")->Arg(8);
BENCHMARK(spin)->Name("Other");
BENCHMARK_MAIN();
"""


def measured_with_a_filter(gate, command):
    """The names that were reported, once it is sure that no run after the warm-up fell back on running all."""
    logged = f'printf "%s\\n" "$BENCHGATE_OPEN" >>log; {command}'
    report = gate.report(*on_both_sides(logged), "--filter", "Encode*", "--max-runs", 2, "--fail-on", "failed")
    assert report.status == 0 and len(lines(gate)) == 6 and "." not in lines(gate)[2:]
    return set(report.verdicts())


@pytest.mark.skipif(not shutil.which("go"), reason="needs Go")
def test_go_runs_a_name_that_starts_like_a_parent(gate):
    gate.write("go.mod", "module example.org/m\n")
    gate.write("m_test.go", GO)
    subprocess.run(["go", "test", "-c", "-o", "bench"], cwd=gate.directory, check=True)
    names = measured_with_a_filter(gate, './bench -test.bench "$BENCHGATE_OPEN" -test.benchtime 100x')
    assert names == {"Encode/small", "Encode/a[1]{2}(3)", "EncodeAll"}


@pytest.mark.skipif(not shutil.which("c++"), reason="needs a C++ compiler")
def test_google_benchmark_takes_brackets_and_braces(gate):
    if subprocess.run(["pkg-config", "--exists", "benchmark"]).returncode:
        pytest.skip("needs Google Benchmark")
    build = ["c++", gate.write("bench.cc", GOOGLE), "-o", "bench", "-lbenchmark", "-pthread"]
    subprocess.run(build, cwd=gate.directory, check=True)
    command = './bench --benchmark_filter="$BENCHGATE_OPEN" --benchmark_format=json --benchmark_min_time=0.001'
    assert measured_with_a_filter(gate, command) == {"Encode<int[4]>/{a+b}", "Encode(x)/8"}


def test_a_filter_that_drops_a_row_is_not_first_tried_in_a_duet(gate):
    busy = "awk 'BEGIN { for (i = 0; i < 400000; i++); }'; "
    harness = scripted(gate, {"Same": SAME, "A": ("25,100,400", "100,400,25"), "B": ("25,100,400", "100,400,25")})
    command = busy + '[ "$BENCHGATE_OPEN" = . ] || export BENCHGATE_OPEN=A; ' + harness
    report = gate.report(
        *on_both_sides(command, clock="--duet"), "--min-runs", 13, "--max-runs", 16, "--fail-on", "failed"
    )
    assert report.status == 0 and "failed" not in report.verdicts().values()
