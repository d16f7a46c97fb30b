"""The traps of the JavaScript harnesses and of benchmark-ips."""
import json

import pytest
from support.program import FIXTURES

FORMATS = FIXTURES / "formats"


def text_of(file):
    return (FORMATS / file).read_text()


def rate(name, value):
    return f"{name} x {value} ops/sec ±1.00% (90 runs sampled)\n"


def rows_of(gate, text):
    gate.write("results", text if isinstance(text, str) else json.dumps(text))
    return gate.inspect("results")["benchmarks"]


@pytest.mark.parametrize(
    "file",
    [
        path
        for kind in ("vitest", "tinybench", "mitata", "deno", "benchmarkjs", "benchmark-ips")
        for path in sorted((FORMATS / kind).iterdir())
    ],
    ids=lambda path: path.name,
)
def test_two_processes_in_one_file_are_two_runs(gate, file):
    once, twice = rows_of(gate, file.read_text()), rows_of(gate, file.read_text() * 2)
    assert [row["name"] for row in twice] == [row["name"] for row in once]
    assert {row["runs"] for row in twice if row["status"] == "measured"} == {2}


@pytest.mark.parametrize(
    "text",
    [
        "Parsing\n" + rate("ours", 100) + "Printing\n" + rate("ours", 110),
        rate("ours", 100) + rate("ours", "9,000"),
    ],
    ids=["under other headings", "far apart"],
)
def test_namesakes_in_other_suites_are_not_runs(gate, text):
    assert [row["runs"] for row in rows_of(gate, text)] == [1, 1]


@pytest.mark.parametrize(
    "line",
    [
        " - a b x 1,234 ops/sec ±0.5% (9 runs sampled)",
        "a b    x  1,234 ops/sec ±0.00% (1 run sampled) 2x",
        "a b   1,234 ops/sec +/-0.50% (9 runs sampled)",
    ],
)
def test_benchmarkjs_lines_as_scripts_print_them(gate, line):
    assert [(row["name"], row["median"]) for row in rows_of(gate, line + "\n")] == [("a b", 1234)]


@pytest.mark.parametrize(
    "file, cut_at",
    [
        ("benchmarkjs/failures.txt", "8 ops/sec ±37"),
        ("benchmarkjs/failures.txt", "(5 runs"),
        ("benchmark-ips/long-label.txt", "(±11.4"),
        ("benchmark-ips/long-label.txt", "Calculating"),
        ("tinybench/v6-console.txt", "└"),
        ("tinybench/v6-console.txt", "large"),
        ("tinybench/v6-tasks.json", "large"),
        ("vitest/v5-reporter-failure.json", "large"),
        ("mitata/v1-arguments-failure.json", "context"),
        ("deno/v2.8-groups-failure.json", "large"),
    ],
)
def test_a_cut_file_is_an_error(gate, file, cut_at):
    gate.write("cut", text_of(file).partition(cut_at)[0])
    done = gate.run("inspect", "cut")
    assert done.returncode == 2
    assert "cut:" in done.stderr and "cut short" in done.stderr


@pytest.mark.parametrize(
    "file, name",
    [
        ("vitest/v5-reporter-failure.json", "sum.bench.js > sums > open"),
        ("tinybench/v3-table-failure.json", "open"),
        ("mitata/v0.1-failure.json", "open"),
        ("mitata/v1-arguments-failure.json", "open"),
        ("deno/v2.8-groups-failure.json", "open"),
    ],
)
def test_a_failure_keeps_its_cause(gate, file, name):
    assert "cannot open the index" in gate.inspect(FORMATS / file).row(name)["cause"]


def test_a_benchmarkjs_failure_fails_the_gate(gate):
    gate.write("base", rate("a", 100) + rate("b", 100))
    gate.write("candidate", rate("a", 100) + "b: \n")
    verdicts = {row["name"]: row["verdict"] for row in gate.report("compare", "base", "candidate")["benchmarks"]}
    assert verdicts["b"] == "failed"


def test_only_a_line_next_to_a_result_is_a_benchmarkjs_failure(gate):
    text = "env:\n  TOKEN: \n> node bench.js\nfirst: \n" + rate("a", 100) + "Fastest is a\nKEY: \n"
    assert [(row["name"], row["status"]) for row in rows_of(gate, text)] == [("first", "failed"), ("a", "measured")]


def test_splitting_what_may_be_runs_is_a_warning(gate):
    gate.write("results", rate("a", 100) + rate("a", 300))
    assert "twice apart" in " ".join(gate.run("compare", "results", "results").stdout.split())


@pytest.mark.parametrize("paths", [("steady", "split"), ("split", "steady")])
def test_splitting_one_side_alone_fails_the_gate(gate, paths):
    gate.write("steady", rate("a", 100) * 3)
    gate.write("split", rate("a", 100) + rate("a", 30) * 2)
    assert "cannot be paired" in str(gate.report("compare", *paths)["problems"])


@pytest.mark.parametrize("old, new", [("\n", "  \n"), ("1.08 ops", "1.08\u00a0ops")])
def test_copied_text_loses_no_row(gate, old, new):
    text = text_of("benchmarkjs/failures.txt")
    assert rows_of(gate, text.replace(old, new)) == rows_of(gate, text)


def test_tinybench_results_without_names_say_what_to_write(gate):
    gate.write("results", json.dumps([task["result"] for task in json.loads(text_of("tinybench/v6-tasks.json"))]))
    assert "bench.tasks.map" in gate.run("inspect", "results").stderr


def test_a_median_below_the_clock_gives_way_to_the_mean(gate):
    row = {"Task name": "a", "Latency avg (ns)": "25.00 ± 1.00%", "Latency med (ns)": "0.00 ± 0.00", "Samples": 900}
    assert rows_of(gate, [row])[0]["median"] == pytest.approx(25e-9)


def vitest_file(path, median, **more):
    task = {"name": "t", "latency": {"p50": median}, **more}
    return {"name": path, "assertionResults": [{"benchmarks": [{"name": "g", "tasks": [task]}]}]}


def test_the_order_of_vitest_files_does_not_swap_namesakes(gate):
    files = [vitest_file("/a/x.bench.ts", 1), vitest_file("/b/x.bench.ts", 2)]
    assert rows_of(gate, {"testResults": files}) == rows_of(gate, {"testResults": files[::-1]})


def test_a_result_that_vitest_had_stored_is_no_measurement(gate):
    files = [vitest_file("/new.bench.ts", 1), vitest_file("/old.bench.ts", 2, fromStore=True)]
    assert [row["name"] for row in rows_of(gate, {"testResults": files})] == ["new.bench.ts > g > t"]


def test_a_vitest_file_that_did_not_load_is_a_problem(gate):
    file = {"name": "/a.bench.ts", "assertionResults": [], "status": "failed", "message": "no such module"}
    gate.write("results", json.dumps({"testResults": [file]}))
    assert gate.inspect("results")["problems"] == ["vitest: a.bench.ts failed: no such module"]


def test_mitata_without_samples_gives_its_median_and_names_the_arguments(gate):
    run = {"name": "sum", "args": {"n": 5}, "stats": {"samples": None, "p50": 20, "avg": 30}}
    (row,) = rows_of(gate, {"benchmarks": [{"alias": "sum", "runs": [run]}]})
    assert (row["name"], row["median"]) == ("sum/n=5", pytest.approx(20e-9))
