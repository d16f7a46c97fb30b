"""Small result files of several formats, and short views of what `inspect` makes of them."""
import pytest

GO_HEADER = "goos: linux\ngoarch: amd64\npkg: example.org/a\n"


def cases(names, table):
    """Parametrises a test from a mapping of each case's name to its arguments."""
    return pytest.mark.parametrize(names, table.values(), ids=table.keys())


def go_line(name, ns, rest=""):
    return f"Benchmark{name}   \t    1000\t  {ns} ns/op{rest}\n"


def go_process(*lines):
    return GO_HEADER + "".join(lines) + "PASS\nok  \texample.org/a\t1.0s\n"


def rust_line(name, ns):
    return f"test {name} ... bench:  {ns} ns/iter (+/- 3)\n"


def gbench(*rows, **context):
    return {"context": {"num_cpus": 2, **context}, "benchmarks": list(rows)}


def gbench_row(name, time, **fields):
    return {"name": name, "run_type": "iteration", "iterations": 9, "real_time": time, "time_unit": "s", **fields}


def jmh(mode="avgt", unit="s/op", fields=None, **primary):
    return {"benchmark": "a", "mode": mode, "primaryMetric": {"scoreUnit": unit, **primary}, **(fields or {})}


def brief(row):
    """A row's runs, samples and median; or its status, if it was not measured."""
    if row["status"] != "measured":
        return row["status"]
    return row["runs"], row["samples"], float(f"{row['median']:.9g}")


def main_rows(found):
    """Each benchmark's first metric, as brief."""
    rows = {}
    for row in found["benchmarks"]:
        rows.setdefault(row["name"], brief(row))
    return rows


def read(gate, content, *options):
    return main_rows(gate.inspect(gate.write("input", content), *options))


def refusal_of(gate, content, *options):
    """The message for `content`, from the file's name on."""
    return gate.refusal("inspect", gate.write("input", content), *options).removeprefix("benchgate: ")
