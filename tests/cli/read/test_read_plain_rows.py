"""hyperfine's CSV, and name,value rows without a header."""
import pytest

HEADER = "command,mean,stddev,median,user,system,min,max\n"


def export(**medians):
    return HEADER + "".join(f"{name},9,0.001,{median},0.5,0.25,0.1,10\n" for name, median in medians.items())


@pytest.mark.parametrize(
    "text",
    [
        "a,1\nb,5\na,3\n",
        "a\t1\nb\t5\na\t3\n",
        "a;1,5\nb;5\na;2,5\n",
        '# timings\n"a", 1\n\n"b", 5\n"a", 3\n',
        "a,1000,ms\nb,5,s\na,3,s\n",
        "a,1 s\nb,5 s\na,3000 ms\n",
    ],
)
def test_each_pair_is_a_run(gate, text):
    found = gate.inspect(gate.write("rows", text))
    assert found["formats"] == ["pairs"]
    assert {row["name"]: (row["runs"], row["median"]) for row in found["benchmarks"]} == {"a": (2, 2), "b": (1, 5)}


def test_a_setting_above_a_header_is_no_pair(gate):
    found = gate.inspect(gate.write("rows", "threads,8\nname,value\na,1\na,2\n"))
    assert (found["formats"], [row["name"] for row in found["benchmarks"]]) == (["csv"], ["a"])


@pytest.mark.parametrize(
    "text, cause",
    [
        ("a,1\nb,n/a\na,3\n", 'rows:2: "n/a"'),
        ("b,n/a\na,1\na,3\n", 'rows:1: "n/a"'),
        ("a,,ms\nb,1,ms\nc,3,ms\n", 'rows:1: ""'),
        ("a,\nb,1\na,3\n", 'rows:1: ""'),
        ("a,oops\nb,1\na,3\n", 'rows:1: "oops"'),
        ("a,1\nb,oops\na,3\n", 'rows:2: "oops"'),
        ("a,1\nb,2,5\na,3\n", "rows:2: this row is not name,value"),
        ("a,1\na,2\nb", "rows:3: the last row is cut short"),
        (export(a=1) + "b,9,0.0", "rows:3: the row has no number"),
        (export(a=1) + "b", "rows:3: the row has no number"),
        (export(a=1) + '"b', "a quote is never closed"),
        (export(a=1) + "noise\nb,9,1,1,1,1,1,1\n", "rows:4: other text"),
        (HEADER, "no benchmarks"),
    ],
)
def test_a_damaged_row_is_refused(gate, text, cause):
    assert cause in gate.refusal("inspect", gate.write("rows", text))


def test_each_export_is_a_run_in_seconds(gate):
    found = gate.inspect(gate.write("rows", export(a=1) + export(a=3)))
    assert [found.row("a")[key] for key in ("unit", "runs", "median")] == ["s", 2, 2]
    assert found.row("a", "cpu-time")["median"] == 0.75


def test_other_output_may_follow_an_export(gate):
    found = gate.inspect(gate.write("rows", export(a=1) + "Done, with no errors\n" + export(a=3) + "Bye, all\n"))
    assert found.row("a")["runs"] == 2


def test_the_first_command_of_an_export_is_the_base(gate):
    row = gate.report("compare", gate.write("rows", export(old=1, new=2))).row("new")
    assert (row["base"]["median"], row["candidate"]["median"]) == (1, 2)
