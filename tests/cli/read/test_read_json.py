"""The harnesses that write JSON, and benchgate's own format."""
import json

import pytest
from support.inputs import benchmark, results
from support.reading import cases, gbench, gbench_row, jmh, read, refusal_of


def hyperfine(*entries, **fields):
    return {"results": [{"command": "a", "times": [1, 2, 3], **entry} for entry in entries], **fields}


def old_gbench(**times):
    return gbench(*({"name": name, "real_time": time, "time_unit": "s"} for name, time in times.items()))


def aggregate(kind, time):
    return gbench_row(f"a_{kind}", time, run_name="a", run_type="aggregate", aggregate_name=kind)


def dotnet(**entry):
    return {"HostEnvironmentInfo": {}, "Benchmarks": [{"FullName": "a", **entry}]}


def launch(stage, nanoseconds, index=1, mode="Workload"):
    return {
        "IterationMode": mode,
        "IterationStage": stage,
        "LaunchIndex": index,
        "Operations": 2,
        "Nanoseconds": nanoseconds,
    }


def pyperf(*runs, **metadata):
    return {"version": "1.0", "metadata": {"name": "a", **metadata}, "benchmarks": [{"runs": list(runs)}]}


def message(name):
    fields = {"id": name, "unit": "ns", "measured_values": [10, 40], "iteration_count": [10, 20]}
    return json.dumps({"reason": "benchmark-complete", **fields}) + "\n"


@cases(
    "content, rows",
    {
        "hyperfine zeros": (hyperfine({"times": [0, 0]}), {"a": (2, 2, 0)}),
        "hyperfine parameters": (hyperfine({"parameters": {"y": "1", "x": "2"}}), {"a/x=2/y=1": (3, 3, 2)}),
        "hyperfine namesakes": (hyperfine({}, {}), {"a": (3, 3, 2), "a [#2]": (3, 3, 2)}),
        "hyperfine signal": (hyperfine({"exit_codes": [0, None, 0]}), {"a": "failed"}),
        "gbench nan, also in a name": (
            gbench(gbench_row("NaN", 1, rate=float("-inf")), gbench_row("b", float("nan"))),
            {"NaN": (1, 1, 1), "b": "failed"},
        ),
        "gbench aggregates beside samples": (
            gbench(gbench_row("a", 1), aggregate("mean", 9), aggregate("cv", 9)),
            {"a": (1, 1, 1)},
        ),
        "gbench aggregates alone": (
            gbench(aggregate("mean", 9), aggregate("median", 2), aggregate("cv", 0.1)),
            {"a": (1, 0, 2)},
        ),
        "gbench old aggregates": (
            old_gbench(a=1, a_mean=9, a_stddev=9, b_mean=2),
            {"a": (1, 1, 1), "b_mean": (1, 1, 2)},
        ),
        "gbench fits": (
            gbench(gbench_row("a/8", 1), {"name": "a_BigO"}, {"name": "a_RMS", "rms": 1}),
            {"a/8": (1, 1, 1)},
        ),
        "gbench interleaved": (gbench(*map(gbench_row, "aba", (1, 5, 3))), {"a": (1, 2, 2), "b": (1, 1, 5)}),
        "gbench skipped": (gbench(gbench_row("a", 0, skipped=True)), {"a": "skipped"}),
        "gbench processes in a row": (json.dumps(gbench(gbench_row("a", 1))) * 3, {"a": (3, 3, 1)}),
        "jmh modes": (
            [jmh(rawData=[[1]]), jmh("thrpt", "ops/ms", rawData=[[2]])],
            {"a [avgt]": (1, 1, 1), "a [thrpt]": (1, 1, 2000)},
        ),
        "jmh threads": (
            [jmh(fields={"threads": n}, rawData=[[n]]) for n in (1, 4)],
            {"a [threads=1]": (1, 1, 1), "a [threads=4]": (1, 1, 4)},
        ),
        "jmh no forks": ([jmh(fields={"forks": 0}, rawData=[[1, 3]], scoreError="NaN")], {"a": (1, 2, 2)}),
        "jmh nan": ([jmh(score="NaN", rawData=[["NaN"]])], {"a": "failed"}),
        "jmh score alone": ([jmh(score=4)], {"a": (1, 0, 4)}),
        "pyperf calibration": (pyperf({"warmups": [[1, 9]]}, {"values": [1, 2]}, {"values": [3]}), {"a": (2, 3, 2)}),
        "pyperf name of a run": (pyperf({"values": [1], "metadata": {"name": "b"}}), {"b": (1, 1, 1)}),
        "pytest namesakes": (
            {
                "machine_info": {},
                "benchmarks": [{"name": "t", "fullname": f"{m}::t", "stats": {"data": [1]}} for m in "ab"],
            },
            {"a::t": (1, 1, 1), "b::t": (1, 1, 1)},
        ),
        "dotnet results only": (
            dotnet(
                Statistics={},
                Measurements=[
                    launch("Actual", 90),
                    launch("Result", 90, mode="Overhead"),
                    launch("Result", 2),
                    launch("Result", 6, 2),
                ],
            ),
            {"a": (2, 2, 2e-9)},
        ),
        "dotnet without measurements": (
            dotnet(Statistics={"OriginalValues": [0, 0], "Skewness": ""}),
            {"a": (1, 2, 0)},
        ),
        "dotnet brief": (dotnet(Statistics={"Median": 2, "Mean": 9}), {"a": (1, 0, 2e-9)}),
        "cargo-criterion": ('{"reason": "compiler-artifact"}\n' + message("a"), {"a": (1, 2, 1.5e-9)}),
        "custom value as text": (
            [{"name": "a", "unit": "milliseconds", "value": "2", "range": "±1%"}],
            {"a": (1, 0, 2e-3)},
        ),
        "bmf bounds apart": ({"a": {"latency": {"value": 1, "lower_value": 5, "upper_value": 6}}}, {"a": (1, 0, 1e-9)}),
        "own samples": (results(benchmark("a", [[1, 2], [3]], "ms")), {"a": (2, 3, 2e-3)}),
        "own weights": (results(benchmark("a", [{"samples": [1, 5], "weights": [9, 2]}], "s")), {"a": (1, 11, 1)}),
        "own summaries": (results(benchmark("a", [{"mean": 1}, {"median": 3, "mean": 9}], "s")), {"a": (2, 0, 2)}),
        "own failures": (
            results(benchmark("a", [], failed="x"), benchmark("b", [], skipped="y")),
            {"a": "failed", "b": "skipped"},
        ),
        "own qualifiers": (
            results(*(benchmark("a", [[1]], "s", qualifiers=["same", q]) for q in "xy")),
            {"a [x]": (1, 1, 1), "a [y]": (1, 1, 1)},
        ),
    },
)
def test_a_document_gives_its_benchmarks_and_runs(gate, content, rows):
    assert read(gate, content) == rows


@cases(
    "content, words",
    {
        "empty": (" \n", "input: the file is empty"),
        "prose": ("hello\n", "input: holds no benchmark results in a known format"),
        "other json with numbers": (json.dumps({"sizes": [1, 2, 3, 4, 5]}, indent=1), "holds no benchmark results"),
        "console output": ("Benchmark 1: a\n  Time (mean ± σ):  1 ms\n", "run hyperfine with --export-json"),
        "syntax": ('{\n"results": [\n1,]}', "input:3: invalid JSON"),
        "cut in a list of numbers": (
            '{\n"results": [{\n"command": "a",\n"times": [\n1,\n2,\n3,\n4',
            "input:8: the JSON is cut short",
        ),
        "second document cut": (json.dumps(hyperfine({})) + '\n{"resu', "input:2: the JSON is cut short"),
        "short broken line": (message("a") + message("b")[:30] + "\n" + message("c"), "input:2: invalid JSON"),
        "short broken first line": (message("a")[:30] + "\n" + message("b"), "input:1: invalid JSON"),
        "no benchmarks": (gbench(), "a gbench file with no benchmarks in it"),
        "time unit": (gbench(gbench_row("a", 1, time_unit="ticks")), '"a" has the unknown time_unit "ticks"'),
        "text for a sample": (hyperfine({"times": [1, "2"]}), 'sample 2 of "a" is not a number'),
        "text for a jmh sample": ([jmh(rawData=[[1, "2"]])], "a list of numbers for each fork"),
        "jmh without forks": ([jmh(score=1, rawData=[1, 2])], "a list of numbers for each fork"),
        "no command": (hyperfine({"command": None, "exit_codes": [0]}), 'results[0] has no "command"'),
        "bmf nan": ({"a": {"latency": {"value": float("nan")}}}, '"a" has no number'),
        "newer hyperfine": (hyperfine({}, schema_version=3), "schema_version 3 is newer"),
        "newer own": ({"schema": "benchgate.results/2"}, '"benchgate.results/2" is newer'),
        "own without a name": (results({"runs": [[1]]}), 'benchmarks[0]: no "name"'),
        "own empty name": (results(benchmark("", [[1]])), "an empty name"),
        "own without runs": (results(benchmark("a", [])), '"a" has no samples'),
        "own flat runs": (results(benchmark("a", [1, 2])), "no list of samples"),
        "own direction": (results(benchmark("a", [[1]], better="up")), "use lower or higher"),
        "own weights": (
            results(benchmark("a", [{"samples": [1, 2], "weights": [1]}])),
            "a whole weight for each sample",
        ),
        "own rounds": (results(benchmark("a", [[1], [2]], rounds=[2, 1])), "one rising number for each run"),
        "own shard": (results(benchmark("a", [[1]]), shard={"index": 3, "count": 2}), '"shard" should hold'),
        "own workloads": (results(*(benchmark("a", [[1]], workload=w) for w in "xy")), "another workload"),
    },
)
def test_a_bad_document_is_refused_with_its_file_and_cause(gate, content, words):
    refusal = refusal_of(gate, content)
    assert refusal.startswith("input:") and words in refusal


def test_format_overrules_recognition(gate):
    assert refusal_of(gate, hyperfine({}), "--format", "jmh") == "input: holds no results in the format jmh"
    assert "use one of benchgate, " in refusal_of(gate, "1\n", "--format", "yaml")


def test_two_hyperfine_commands_are_two_sides(gate):
    file = gate.write("input", hyperfine({"times": [1] * 9}, {"command": "b", "times": [2] * 9}))
    assert gate.report("compare", file).row("b")["change"] == pytest.approx(1)
    assert "does not hold two sides" in gate.refusal("compare", gate.write("input", hyperfine({})))


@pytest.mark.parametrize(
    "spelled, unit, scale, better",
    [
        ("µs", "s", 1e-6, "lower"),
        ("Milliseconds", "s", 1e-3, "lower"),
        ("ns/iter", "s", 1e-9, "lower"),
        ("ms per op", "s", 1e-3, "lower"),
        ("KiB", "B", 1024, "lower"),
        ("MB/s", "B/s", 1e6, "higher"),
        ("req/min", "ops/s", 1 / 60, "higher"),
        ("Mops/s", "ops/s", 1e6, "higher"),
        ("k ops/s", "ops/s", 1e3, "higher"),
        ("GFLOP/s", "ops/s", 1e9, "higher"),
        ("Messages/s", "ops/s", 1, "higher"),
        ("fps", "ops/s", 1, "higher"),
        ("ms/s", "ms/s", 1, "unknown"),
        ("Percent", "Percent", 1, "unknown"),
    ],
)
def test_a_unit_gives_its_scale_and_direction(gate, spelled, unit, scale, better):
    (row,) = gate.inspect(gate.write("input", results(benchmark("a", [[1]], spelled))))["benchmarks"]
    assert (row["unit"], row["median"], row["better"]) == (unit, pytest.approx(scale, rel=1e-9, abs=0), better)
