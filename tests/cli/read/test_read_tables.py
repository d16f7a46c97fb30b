"""CSV, TSV and plain lists."""
import pytest
from support.reading import cases, read, refusal_of

LONG = "name,value,unit\na,1.5,s\na,2.5,s\nb,1200,s\n"
AB = {"a": (2, 2, 2), "b": (1, 1, 1200)}


@cases(
    "text",
    {
        "plain": LONG,
        "tabs": LONG.replace(",", "\t"),
        "semicolons and decimal commas": LONG.replace(",", ";").replace(".", ","),
        "quoted decimal commas": 'name,value\na,"1,5"\na,"2,5"\nb,"1.200"\n',
        "thousands": LONG.replace("1200", '"1,200"'),
        "capitals and spaces": LONG.replace("name,value", "Benchmark Name , VALUE").replace("a,", " a , "),
        "empty rows and comments": LONG.replace("\nb", "\n\n,,\n# second\nb"),
        "title": "Nightly results,,\n\n" + LONG,
        "repeated header": LONG.replace("\nb", "\nname,value,unit\nb"),
        "total": LONG + "Total,1204,\n",
        "no last newline": LONG.strip(),
        "units in cells": "name,value\na,1500 ms\na,2.5s\nb,20 min\n",
        "unit in the title": "name,time_ms\na,1500\na,2500\nb,1200000\n",
        "untitled names": "function,time\na,1.5\na,2.5\nb,1200\n",
        "names as ids": "id,value\na,1.5\na,2.5\nb,1200\n",
        "bookkeeping": "name,iterations,time,threads\na,10,1.5,4\na,20,2.5,4\nb,10,1200,4\n",
        "wide": "a (s),b (s)\n1.5,1200\n2.5,\n",
        "wide with an index and a mean": "trial,a,b\n1,1.5,1200\n2,2.5,\nMean,2,1200\n",
        "wide from pandas": ",a,b\n0,1.5,1200\n1,2.5,\n",
    },
)
def test_every_spelling_of_a_table_gives_the_same_rows(gate, text):
    assert read(gate, text) == AB


@cases(
    "text, rows",
    {
        "benchmark named sum": ("name,value,unit\na,1,s\nsum,2,s\n", {"a": (1, 1, 1), "sum": (1, 1, 2)}),
        "run column": ("name,run,value\na,1,1\na,2,5\na,1,3\n", {"a": (2, 3, 3)}),
        "parameter": ("name,size,time\na,8,1\na,64,2\na,8,3\n", {"a/size=8": (2, 2, 2), "a/size=64": (1, 1, 2)}),
        "jmh's csv": (
            "Benchmark,Mode,Samples,Score,Unit,Param: k\na,avgt,5,1,s/op,x\na,avgt,5,2,s/op,y\n",
            {"a/k=x": (1, 1, 1), "a/k=y": (1, 1, 2)},
        ),
        "summaries": ("command,mean,stddev,median,min\na,9,1,2,1\n", {"a": (1, 0, 2)}),
        "brackets that are no unit": (
            "sort (large),b,c\n5,6,7\n",
            {"sort (large)": (1, 1, 5), "b": (1, 1, 6), "c": (1, 1, 7)},
        ),
        "one column": ("parse (ms)\n1\n3\n", {"parse": (2, 2, 2e-3)}),
        "list": ("# times\n1\n\n2\n3e0\n", {"value": (3, 3, 2)}),
        "list with decimal commas": ("1,5\n2,5\n", {"value": (2, 2, 2)}),
        "list with units": ("900 ms\n1.1 s\n", {"value": (2, 2, 1)}),
        "list on one line": ("1.5, 2, 3\n", {"value": (3, 3, 2)}),
        "hundreds with spaces": ("101 102 103\n", {"value": (3, 3, 102)}),
        "hundreds with commas": ("101,102,103\n", {"value": (3, 3, 102)}),
    },
)
def test_columns_give_names_and_runs(gate, text, rows):
    assert read(gate, text) == rows


@cases(
    "text, message",
    {
        "comma either way": ('a,b\n"1,200","1,300"\n', '2: the comma in "1,200" could mark decimals or thousands'),
        "comma beside hundreds": ("a;b\n998;1,002\n", '2: the comma in "1,002" could mark'),
        "point beside hundreds": ("a;b\n998;1.002\n", '2: the point in "1.002" could mark'),
        "both marks": ("a;b\n1.5;1\n1,5;1\n", "3: line 2 has a decimal point but line 3 a decimal comma"),
        "bare decimal comma": ("name,value\na,1,5\n", "2: 3 cells under a header of 2; a decimal comma"),
        "text for a value": (LONG + "c,n/a,s\n", '5: "n/a" in the column "value" is not a number'),
        "text in the first row": ("name,value\na,n/a\nb,1\nb,2\n", '2: "n/a" in the column "value"'),
        "row of units": ("a,b\nms,us\n1,2\n", '2: "ms" in the column "a"'),
        "no name": (LONG + ",1,s\n", "5: the name is empty"),
        "open quote": (LONG + '"c,1,s\n', "5: a quote is never closed"),
        "cut short": (LONG + "b,12", "5: the last row is cut short"),
        "twin columns": ("a,a\n1,2\n", '1: two columns are titled "a"'),
        "many values": ("name,x,y,z\na,5,6,7\n", "1: several columns could hold the values"),
        "quantities without units": ("name,time,memory\na,5,6\n", "1: several columns could hold the values"),
        "latin-1": (LONG.replace("1200,s", "1200,µs").encode("latin-1"), "4: this line is not UTF-8"),
        "list with text": ("1\n2\nKilled\n", '3: "Killed" is not one plain number'),
        "list with row numbers": ("1 250\n2 260\n", '1: "1 250" is not one plain number'),
        "list of two kinds": ("1 s\n2 MB\n", '2: "value" is in "B" here but in "s" above'),
    },
)
def test_a_doubtful_table_is_refused_at_its_line(gate, text, message):
    assert refusal_of(gate, text).startswith("input:" + message)


@cases(
    "text",
    {
        "before and after": "before,after\n" + "10,20\n" * 5,
        "after first": "name,After (ms),Before (ms)\n" + "a,20,10\n" * 5,
        "any two titles": "gcc,clang\n" + "10,20\n" * 5,
        "different units": "old (s),new (ms)\n" + "1.00,2000\n" * 5,
    },
)
def test_two_value_columns_are_two_sides(gate, text):
    (row,) = gate.report("compare", gate.write("input", text))["benchmarks"]
    assert (row["verdict"], row["change"]) == ("regression", pytest.approx(1))


@cases(
    "text",
    {"column": "name,metric,value,unit\na,Time,2,ms\na,memory,3,kB\n", "titles": "name,wall (ms),peak (kB)\na,2,3\n"},
)
def test_a_table_can_hold_several_metrics(gate, text):
    found = gate.inspect(gate.write("input", text))
    assert (found.row("a")["median"], found.row("a", "memory")["median"]) == (2e-3, 3000)


def test_flags_supply_only_what_the_input_does_not_state(gate):
    assert read(gate, "2\n", "--unit", "ms") == {"value": (1, 1, 2e-3)}
    assert read(gate, "2 s\n", "--unit", "ms") == {"value": (1, 1, 2)}
    for text, better in ("2\n", "higher"), ("2 s\n", "lower"):
        assert gate.inspect(gate.write("input", text), "--better", "higher")["benchmarks"][0]["better"] == better


@cases(
    "text, words",
    {
        "unread column": ("name,value,host\na,1,x\n", 'column "host" was not read'),
        "point or thousands": ("name;value\na;1.200\n", '"1.200" was read as a decimal'),
    },
)
def test_what_the_reader_chose_gets_a_note(gate, text, words):
    file = gate.write("input", text)
    assert any(words in note for note in gate.report("compare", file, file)["notes"])
