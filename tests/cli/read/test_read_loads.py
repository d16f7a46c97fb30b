"""The traps of k6, wrk, perf stat, asv, AndroidX Benchmark and BenchmarkTools.jl."""
import json

import pytest
from support.program import FIXTURES

FORMATS = FIXTURES / "formats"
URL = "http://127.0.0.1:8080/"


def fixture(name):
    return (FORMATS / name).read_text()


def wrk(median="2.00ms", p99="9.00ms", rate=5000, errors="", connections=10, requests=1_000_000):
    distribution = f"  Latency Distribution\n     50%  {median}\n     99%  {p99}\n" if median else ""
    return (
        f"Running 10s test @ {URL}\n  2 threads and {connections} connections\n"
        "  Thread Stats   Avg      Stdev     Max   +/- Stdev\n    Latency     3.00ms    1.00ms  20.00ms   80.00%\n"
        f"{distribution}  {requests} requests in 10.00s, 1.00MB read\n{errors}Requests/sec: {rate:9.2f}\n"
    )


def timeouts(count):
    return f"  Socket errors: connect 0, read 0, write 0, timeout {count}\n"


def k6(failed=0, thresholds=None, **more):
    ratio = {"passes": failed, "fails": 1000 - failed, "thresholds": thresholds or {}}
    duration = {"med": 5, "avg": 6, "p(95)": 9, "p(99.9)": 30}
    return {"root_group": {}, "metrics": {"http_req_duration": duration, "http_req_failed": ratio, **more}}


@pytest.mark.parametrize(
    "errors",
    [
        "  Non-2xx or 3xx responses: 400000\n",
        "  Socket errors: connect 0, read 90000, write 0, timeout 0\n",
        timeouts(20000),
    ],
)
def test_wrk_failed_requests_are_no_speed_up(gate, errors):
    files = gate.pair(wrk(), wrk("0.20ms", rate=50000, errors=errors))
    assert {row["verdict"] for row in gate.report("compare", *files)["benchmarks"]} == {"failed"}
    assert gate.run("compare", *files).returncode == 1


@pytest.mark.parametrize("runs", [1, 5])
@pytest.mark.parametrize("count, verdict, status", [(1, "unchanged", 0), (8000, "regression", 1)])
def test_a_stray_timeout_passes_but_a_rise_does_not(gate, runs, count, verdict, status):
    files = gate.pair(wrk() * runs, wrk(errors=timeouts(count)) * runs)
    assert gate.report("compare", *files).row(URL, "failures")["verdict"] == verdict
    assert gate.run("compare", *files).returncode == status


def test_a_slower_tail_fails_the_gate(gate):
    files = gate.pair(wrk() * 5, wrk(p99="1.50s") * 5)
    assert gate.report("compare", *files).row(URL, "p99")["verdict"] == "regression"
    assert gate.run("compare", *files).returncode == 1


def test_a_median_is_not_compared_with_a_mean(gate):
    assert gate.report("compare", *gate.pair(wrk(None), wrk())).row(URL)["verdict"] == "incomparable"


def test_wrk_blocks_are_runs_only_under_the_same_load(gate):
    found = gate.inspect(gate.write("log", wrk("1.50m") * 2 + wrk(connections=99)))
    assert [(row["runs"], row["median"]) for row in found["benchmarks"] if row["metric"] == "time"] == [
        (2, 90),
        (1, 0.002),
    ]


def test_wrk_without_an_answer_has_failed(gate):
    assert gate.inspect(gate.write("log", wrk(requests=0, rate=0))).row(URL)["status"] == "failed"
    assert gate.inspect(gate.write("log", wrk() + "unable to connect to 127.0.0.1:81 Connection refused\n"))["problems"]


def test_wrk2_gives_its_corrected_percentiles(gate):
    second = "  Latency Distribution (HdrHistogram - Uncorrected Latency)\n 50.000%  1.00us\n"
    text = wrk().replace("50%", "50.000%").replace("  1000000", f" 99.900%  11.00ms\n{second}  1000000")
    found = gate.inspect(gate.write("log", text))
    assert (found.row(URL)["median"], found.row(URL, "p99.9")["median"]) == pytest.approx((0.002, 0.011))


@pytest.mark.parametrize(
    "summary, status",
    [
        (k6(1), "measured"),
        (k6(30), "failed"),
        (k6(30, {"rate<0.05": False}), "measured"),
        (k6(30, {"rate<0.05": {"ok": True}}), "measured"),
        (k6(500, {"rate<0.9": False}), "failed"),
        (k6(2, {"rate<0.001": True}), "failed"),
        (k6(checks={"passes": 10, "fails": 90}), "failed"),
        (k6(errors={"value": 0.5, "thresholds": {"rate<0.1": {"ok": False}}}), "failed"),
    ],
)
def test_k6_failures(gate, summary, status):
    assert gate.inspect(gate.write("k6.json", summary)).row("http_req_duration")["status"] == status


def test_k6_percentiles_are_rows(gate):
    found = gate.inspect(gate.write("k6.json", k6(tail={"p(99)": 7})), "--unit", "ms")
    rows = [found.row("http_req_duration", "p95"), found.row("http_req_duration", "p99.9"), found.row("tail", "p99")]
    assert [row["median"] for row in rows] == pytest.approx([0.009, 0.03, 0.007])
    assert [row["secondary"] for row in rows] == [False, True, False]


def test_k6_machine_readable_layout(gate):
    metrics = [
        {"name": "http_reqs", "type": "counter", "values": {"count": 2000}},
        {"name": "http_req_failed", "type": "rate", "values": {"matches": 1, "total": 2000}},
        {"name": "login", "type": "trend", "contains": "time", "values": {"med": 4, "p(95)": 8}},
    ]
    summary = {"metadata": {"k6Version": "1.5.0"}, "config": {"duration": 10}, "results": {"metrics": metrics}}
    found = gate.inspect(gate.write("k6.json", summary))
    assert [row["median"] for row in found["benchmarks"]] == pytest.approx([200, 0.004, 0.008, 0.05])


@pytest.mark.parametrize(
    "line, name, metric, value",
    [
        ("12,50,msec,task-clock:u,12500000,100,00,0,9,CPUs utilized", "task-clock:u", "cpu-time", 0.0125),
        ("12.50;msec;task-clock;4.58%;12500000;100.00;;", "task-clock", "cpu-time", 0.0125),
        ("900,,cpu_core/instructions/u,5000,100.00,,", "cpu_core/instructions/u", "instructions", 900),
        ("# started on Monday\n\n48,,cpu/event=2,umask=1/,1.04%,9037,100.00,,", "cpu/event=2,umask=1/", "count", 48),
    ],
)
def test_perf_layouts(gate, line, name, metric, value):
    row = gate.inspect(gate.write("perf.csv", line + "\n")).row(name, metric)
    assert (row["median"], row["secondary"]) == (pytest.approx(value), False)


@pytest.mark.parametrize("running, verdict", [("100.00", "regression"), ("50.00", "inconclusive")])
def test_one_count_of_instructions_decides_unless_it_is_an_estimate(gate, running, verdict):
    files = gate.pair(*(f"{count},,instructions,5000,{running},,\n" for count in (1000000, 1100000)))
    assert gate.report("compare", *files).verdicts("instructions") == {"instructions": verdict}


@pytest.mark.parametrize("file", ["perf-csv/appended.csv", "perf-json/appended.json"])
@pytest.mark.parametrize(
    "line, died",
    [
        ("sh: Segmentation fault", True),
        ("Aborted (core dumped)", True),
        ("bash: line 1:  412 Killed                  ./a", True),
        ("store: Aborted 3 transactions", False),
    ],
)
def test_a_crash_under_perf_is_a_problem(gate, file, line, died):
    assert bool(gate.inspect(gate.write("out", f"{line}\n{fixture(file)}"))["problems"]) == died


@pytest.mark.parametrize("kind", ["perf-csv", "perf-json", "k6"])
def test_files_that_are_named_after_their_side_are_paired(gate, kind):
    text = min((FORMATS / kind).iterdir()).read_text()
    for name in ("a/base-1.txt", "a/base-2.txt", "b/head-1.txt", "b/head-2.txt"):
        gate.write(name, text)
    verdicts = {row["verdict"] for row in gate.report("compare", "a", "b")["benchmarks"]}
    assert verdicts and not verdicts & {"added", "missing"}


def test_perf_files_of_different_commands_are_not_pooled(gate):
    for name in ("parse-1", "parse-2", "print-1"):
        gate.write(f"side/{name}.csv", "900,,instructions,5000,100.00,,\n")
    assert [row["runs"] for row in gate.inspect("side")["benchmarks"]] == [2, 1]


def test_asv_tree_is_read_without_warnings(gate):
    gate.write("results/benchmarks.json", {"version": 2})
    gate.write("results/ci/machine.json", {"machine": "ci", "version": 1})
    gate.write("results/ci/0a1b2c3d.json", fixture("asv/version-1.json"))
    done = gate.run("inspect", "results")
    assert (done.returncode, done.stderr) == (0, "")


def test_asv_benchmark_whose_source_changed_is_incomparable(gate):
    text = fixture("asv/samples-failed-skipped.json")
    version = json.loads(text)["results"]["codec.peakmem_list"][2]
    report = gate.report("compare", *gate.pair(text, text.replace(version, "0")))
    assert report.row("codec.peakmem_list", "memory")["verdict"] == "incomparable"


def test_julia_group_without_the_versions(gate):
    group = json.loads(fixture("julia/suite.json"))[1][0]
    found = gate.inspect(gate.write("group.json", group))
    assert [found.row("sort/1000", metric)["median"] for metric in ("memory", "allocations")] == [8128, 2]


def test_androidx_frames_give_percentiles_and_overruns_do_not_gate(gate):
    found = gate.inspect(FORMATS / "androidx/demo-benchmarkData.json")
    scroll = "org.example.ListBenchmark.scroll/"
    assert found.row(scroll + "frameDurationCpuMs", "p90")["median"] == pytest.approx(0.0104)
    assert found.row(scroll + "frameOverrunMs")["secondary"]


@pytest.mark.parametrize(
    "text, cause",
    [
        (wrk()[:-4], "cut short"),
        (wrk().split("Requests/sec")[0] + wrk(), "cut short"),
        (wrk(errors="  Socket errors: connect 0, re\n"), "damaged"),
        (wrk() + wrk().split("\n", 1)[1], "has lost the line"),
        (json.dumps(k6(checks={"passes": 1})), "how many checks failed"),
        ("5,,cycles,9,100.00,,\n7,,instructions,9", "cut short"),
        ("5,,cycles,9,100.00,,\n1.5,msec.,task-clock,1500000,100.00,,\n", "damaged"),
        ("5,,cycles,9,100.00,,\n71", "cut short"),
        ("5,,cycles,9,100.00,,\n# started on Monday\n\n", "no counts"),
        ("<not supported>,,cycles,0,100.00,,\n", "counted none"),
        ("     0.100170399,76,,page-faults,1545808,100.00,,\n", "without -I"),
        ("S0-D0-C0,1,2.09,msec,task-clock,2088504,100.00,,\n", "without -I"),
        ('{"cpu": "0", "counter-value": "5", "unit": "", "event": "cycles"}\n', "without -I"),
        (fixture("perf-json/appended.json")[:-30], "cut short"),
        (fixture("asv/version-1.json").replace("512,", ""), "1 results for 2 combinations"),
        (fixture("asv/version-1.json") * 2, "a file of its own"),
        (fixture("julia/suite.json").replace("TrialEstimate", "TrialRatio"), "a comparison"),
        (fixture("androidx/demo-benchmarkData.json").replace("5150.0", "null"), "not a number"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_serve_is_refused(gate, text, cause):
    message = gate.refusal("inspect", gate.write("input.txt", text))
    assert "input.txt" in message and cause in message
