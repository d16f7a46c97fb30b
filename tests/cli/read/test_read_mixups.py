"""Values that do not belong together are never pooled, and no odd input hides the rest."""
import json

import pytest
from support.inputs import benchmark, results
from support.reading import cases, gbench, gbench_row, go_line, go_process, read, refusal_of, rust_line
from support.scenes import changed


def libtest(**times):
    return f"running {len(times)} tests\n" + "".join(rust_line(*each) for each in times.items()) + "test result: ok.\n"


def google(**times):
    return json.dumps(gbench(*(gbench_row(name, ns / 1e9) for name, ns in times.items())))


@pytest.mark.parametrize("process", [libtest, google])
def test_namesakes_of_two_programs_stay_apart_and_repeats_pool(gate, process):
    text = 2 * (process(solve=100, a=100) + process(solve=120, b=100)) + process(a=100)
    found = read(gate, text)
    assert (found["solve"], found["solve [#2]"], found["a"]) == (
        (2, *found["solve"][1:2], 1e-7),
        (2, *found["solve"][1:2], 1.2e-7),
        (3, *found["a"][1:2], 1e-7),
    )


def test_bare_namesakes_far_apart_are_refused_but_one_slow_run_is_not(gate):
    assert "two programs" in refusal_of(gate, rust_line("solve", 1000) + rust_line("solve", 9000))
    assert read(gate, 4 * rust_line("solve", 1000) + rust_line("solve", 9000))["solve"][0] == 5


def test_huge_names_are_cut_and_still_find_their_partners(gate):
    long = "é" * 3000
    report = gate.report("compare", *changed(gate, {long + "a": 1, long + "b": 2, "short": 2}))
    assert sorted(report.verdicts().values()) == ["regression", "regression", "unchanged"]
    assert all(len(name) < 200 for name in report.verdicts())


def long_table(title, labels):
    rows = (f"load,{label},{value + i / 10}\n" for i in range(4) for label, value in labels.items())
    return f"name,{title},value\n" + "".join(rows)


def test_a_metric_name_column_tells_rows_apart(gate):
    found = gate.inspect(gate.write("t.csv", long_table("metric_name", {"p50": 10, "p99": 900})))
    assert [(row["metric"], row["median"]) for row in found["benchmarks"]] == [("p50", 10.15), ("p99", 900.15)]


HEY = """
Summary:
  Total:\t0.0341 secs
  Slowest:\t0.0210 secs
  Requests/sec:\t5865.1026

  Total data:\t122400 bytes
  Size/request:\t612 bytes

Response time histogram:
  0.000 [1]\t|
  0.002 [90]\t|■■■■■■■■

Details (average, fastest, slowest):
  DNS+dialup:\t0.0007 secs, 0.0002 secs, 0.0210 secs

Status code distribution:
  [200]\t200 responses
"""


@cases(
    "text, cause",
    {
        "unknown words": (long_table("backend", {"ram": 10, "disk": 20}), '"Param: backend"'),
        "unknown numbers": (long_table("level", {"1": 10, "9": 20}), '"Param: level"'),
        "two rows": ("name,kind,value\nload,p50,10\nload,p99,900\n", '"Param: kind"'),
        "request log": ("elapsed,label,responseCode\n40,home,200\n41,home,200\n", "log of requests"),
        "a report for people": (HEY, "no benchmark results in a known format"),
        "first row without a value": ("parse (ms)\nn/a\n1.1\n1.2\n", '"n/a" in the column "parse"'),
        "two such rows": ("a,b\nNaN,NaN\nn/a,n/a\n1,2\n3,4\n", '"NaN" in the column "a"'),
    },
)
def test_a_table_that_could_mislead_is_refused(gate, text, cause):
    assert cause in refusal_of(gate, text)


def test_an_unknown_column_that_separates_nothing_is_passed_over(gate):
    assert read(gate, long_table("host", {"a": 10, "b": 10.1}))["load"][0] == 8
    assert len(read(gate, long_table("Param: backend", {"ram": 10, "disk": 20}))) == 2


@pytest.mark.parametrize("peaks, verdict", [((200, 200), "inconclusive"), ((100, 300), "regression")])
def test_a_peak_that_hyperfine_carried_over_is_only_a_bound(gate, peaks, verdict):
    def side(*megabytes):
        times = [1 + i / 900 for i in range(9)]
        entries = zip(("hungry", "modest"), megabytes)
        return {"results": [{"command": name, "times": times, "memory_usage_byte": [mb << 20]} for name, mb in entries]}

    assert gate.report("compare", *gate.pair(side(100, 100), side(*peaks))).verdicts("memory")["modest"] == verdict


@pytest.mark.parametrize("flag", ["--unit ms", "--better higher"])
def test_an_option_that_the_input_overrides_is_named(gate, flag):
    for stated in go_process(go_line("A", 5)), "1 ns\n2 ns\n", results(benchmark("a", [[1]])):
        assert f"{flag} was not used" in gate.run("compare", *gate.pair(stated, stated), *flag.split()).stdout
    assert "not used" not in gate.run("compare", *gate.pair("1\n2\n", "1\n2\n"), *flag.split()).stdout


def test_a_mistyped_unit_among_good_ones_gets_a_note(gate):
    assert '"ms." is not known' in gate.run("inspect", gate.write("t", "name,value,unit\na,1,ms\na,2,ms.\n")).stdout
