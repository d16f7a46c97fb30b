"""Input that could make a slowdown pass, or look like a gain."""
import pytest
from support.scenes import sides, steady

RATES = "ops/s MB/s ops/sec Requests/sec ops_per_sec req_per_s mb_s throughput bytes_per_second fps Mbps GFLOPS".split()


@pytest.mark.parametrize("title", RATES)
def test_a_rate_in_a_columns_title_makes_less_worse(gate, title):
    report = gate.report("compare", *gate.pair(*(f"name,{title}\napi,{value}\n" for value in (1000, 400))))
    assert report.verdicts("throughput") == {"api": "regression"}


@pytest.mark.parametrize(
    "title, name, unit",
    [
        ("tokens_per_sec", "tokens_per_sec", "ops/s"),
        ("parse MB/s", "parse", "B/s"),
        ("parse_s", "parse", "s"),
        ("parse ns/op", "parse", "s"),
    ],
)
def test_a_wide_tables_title_gives_the_name_and_the_unit(gate, title, name, unit):
    (row,) = gate.inspect(gate.write("a.csv", f"{title}\n5\n6\n"))["benchmarks"]
    assert (row["name"], row["unit"]) == (name, unit)


@pytest.mark.parametrize("metric, status", [("latency_ms", 1), ("latency", 1), ("cache_misses", 0)])
def test_a_tables_metric_gates_if_its_name_tells_the_direction(gate, metric, status):
    files = gate.pair(*(f"name,metric,value\napi,{metric},{value}\n" for value in (500, 5000)))
    assert gate.report("compare", *files).status == status


@pytest.mark.parametrize("crashed", [[2], [1, 2]], ids=["one run", "every run"])
def test_a_crash_message_in_place_of_results_is_not_an_unrelated_file(gate, crashed):
    for side in ("baseline", "candidate"):
        for name in ("parse-1", "lex-1", "lex-2"):
            gate.write(f"r/{side}/{name}.txt", "10.1\n10.2\n")
    for number in crashed:
        gate.write(f"r/candidate/lex-{number}.txt", "Segmentation fault\n")
    assert f"lex-{crashed[0]}.txt holds no results" in gate.refusal("compare", "r/baseline", "r/candidate")
    report = gate.report("compare", "r")
    assert report.status == 1 and "lex-2.txt" in report["problems"][-1]


def test_lists_that_differ_in_a_size_are_not_pooled_in_silence(gate):
    gate.write("x/sort_10.txt", "1000\n1010\n")
    gate.write("x/sort_1000.txt", "100000\n101000\n")
    assert "sort_1000.txt was taken for more runs" in gate.inspect("x")["notes"][0]


def test_dropped_trailing_zeros_do_not_hide_a_tenfold_slowdown(gate):
    assert gate.report("compare", *gate.pair("0.1\n" * 3, "1\n" * 3), "--unit", "s").status == 1


def test_a_time_of_zero_is_questioned(gate):
    row = gate.report("compare", *gate.pair("100\n101\n99\n", "0\n" * 3), "--unit", "ms").row("value")
    assert row["interval"][0] == -1 and "no time at all" in row["notes"][0]


@pytest.mark.parametrize("stated, verdict", [({"better": "lower"}, "incomparable"), ({}, "regression")])
def test_the_bases_direction_counts_too(gate, stated, verdict):
    files = sides(gate, [steady("a", 100, unit="", better="higher")], [steady("a", 50, unit="", **stated)])
    assert gate.report("compare", *files).verdicts("value") == {"a": verdict}


def test_a_floor_in_the_wrong_unit_gets_a_warning(gate):
    gate.write("benchgate.ini", "[rule r]\nmatch = *\nfloor = 50\n")
    report = gate.report("compare", *sides(gate, [steady("a", 100)], [steady("a", 120)]))
    assert report.status == 1 and "floor: applies to no row" in report.stderr


def test_a_row_that_a_command_stops_reporting_fails(gate):
    both = "printf 'name,time_ms\\na,1.00\\nb,2.00\\n'"
    tiring = f"echo >>calls; {both} | if [ $(wc -l <calls) -gt 2 ]; then head -n 2; else cat; fi"
    report = gate.report("run", "--base", both, "--candidate", tiring, "--read", "-")
    assert report.verdicts() == {"a": "unchanged", "b": "failed"} and "stopped reporting" in report.row("b")["notes"][0]


def test_one_file_cannot_be_the_size_of_both_sides(gate):
    gate.write("benchgate.ini", "[side base]\nN = 1\n[benchmark a]\nbuild = echo $N >out\nsize = out\n")
    assert "both sides build the same file" in gate.report("run").row("a")["notes"][0]
