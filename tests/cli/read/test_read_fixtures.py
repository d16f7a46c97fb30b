"""Each format's recorded files, against values that were computed without benchgate."""
import csv

import pytest
from support.program import FIXTURES

FORMATS = FIXTURES / "formats"
EXPECTED = list(
    csv.DictReader((FORMATS / "expected.tsv").read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
)
FILES = sorted({row["file"] for row in EXPECTED})


@pytest.mark.parametrize("file", FILES)
def test_a_fixture_reads_as_the_table_says(gate, file):
    wanted = sorted((row for row in EXPECTED if row["file"] == file), key=lambda row: row["name"])
    found = gate.inspect(FORMATS / file)
    main = {}
    for row in sorted(found["benchmarks"], key=lambda row: row["metric"] != "time"):
        main.setdefault(row["name"], row)
    rows = sorted(main.values(), key=lambda row: row["name"].split(" [")[0])
    assert found["formats"] == [wanted[0]["format"]]
    assert [row["name"].split(" [")[0] for row in rows] == [row["name"] for row in wanted]
    for got, want in zip(rows, wanted):
        for key in ("metric", "unit", "better", "status"):
            assert got[key] == want[key], want["name"]
        if want["status"] == "measured":
            assert (got["runs"], got["samples"]) == (int(want["runs"]), int(want["samples"])), want["name"]
            assert got["median"] == pytest.approx(float(want["median"]), rel=1e-8, abs=0), want["name"]


def test_the_table_lists_every_fixture():
    assert sorted(str(path.relative_to(FORMATS)) for path in FORMATS.glob("*/*")) == FILES


@pytest.mark.parametrize(
    "file, metric, unit, better, secondary",
    [
        ("go/benchmem.txt", "memory", "B", "lower", False),
        ("go/benchmem.txt", "allocations", "allocs", "lower", False),
        ("go/benchmem.txt", "throughput", "B/s", "higher", True),
        ("go/cpu-list.txt", "hits/op", "hits/op", "unknown", True),
        ("gbench/repetitions.json", "cpu-time", "s", "lower", True),
        ("hyperfine/two-commands.json", "cpu-time", "s", "lower", True),
        ("hyperfine/parameter-scan.json", "memory", "B", "lower", False),
        ("hyperfine/schema-2.json", "memory", "B", "lower", False),
        ("jmh/avgt-forks-params-gc.json", "memory", "B", "lower", False),
        ("jmh/avgt-forks-params-gc.json", "gc.alloc.rate", "B/s", "unknown", True),
        ("benchmarkdotnet/two-launches-memory-report-full.json", "memory", "B", "lower", False),
        ("libtest/failed-ignored.txt", "throughput", "B/s", "higher", True),
    ],
)
def test_other_metrics_come_with_their_direction(gate, file, metric, unit, better, secondary):
    rows = [row for row in gate.inspect(FORMATS / file)["benchmarks"] if row["metric"] == metric]
    assert {(row["unit"], row["better"], row["secondary"]) for row in rows} == {(unit, better, secondary)}


@pytest.mark.parametrize(
    "file, name, cause",
    [
        ("go/fatal-skip-print.txt", "Fatal", "cannot open the index"),
        ("go/panic.txt", "Panics", "index out of range"),
        ("gbench/repetitions.json", "BM_Open", "cannot open the index"),
        ("libtest/failed-ignored.txt", "benches::fails", "cannot open the index"),
        ("hyperfine/ignored-failures.json", "always fails", "exit status"),
    ],
)
def test_a_failure_keeps_its_cause(gate, file, name, cause):
    assert cause in gate.inspect(FORMATS / file).row(name)["cause"]


@pytest.mark.parametrize("file", ["go/build-failed.txt", "go-json/build-failed.jsonl"])
def test_a_package_that_did_not_build_is_a_problem(gate, file):
    assert gate.inspect(FORMATS / file)["problems"] == [
        "Go package example.org/demo/broken did not build [build failed]"
    ]


@pytest.mark.parametrize(
    "file, advice",
    [
        ("gbench/aggregates-only.json", "--benchmark_report_aggregates_only"),
        ("pytest-benchmark/summary-only.json", "--benchmark-save-data"),
        ("libtest/criterion-bencher.txt", "several files a side"),
        ("catch2/sections.xml", "several files a side"),
    ],
)
def test_a_summary_is_one_run_and_says_how_to_keep_the_samples(gate, file, advice):
    for run in range(3):
        gate.write(f"side/{run}", (FORMATS / file).read_bytes())
    report = gate.report("compare", "side", "side")
    assert {(row["base"]["runs"], row["base"]["samples"]) for row in report["benchmarks"]} == {(3, 0)}
    assert any(advice in note for note in report["notes"])
