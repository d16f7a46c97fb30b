"""Mistakes in a suite, and picking its benchmarks."""
import platform

import pytest
from support.reading import cases
from support.running import NEVER_SETTLED, SAME, lines, run_suite, scripted, section, write_suite

DIGEST = "0" * 64


def benchmark(**keys):
    return section("benchmark b", **{"command": "true", **keys})


@cases(
    "text, place",
    {
        "unknown key": (benchmark(comand="x"), "[benchmark b] comand"),
        "no command": (section("benchmark b", build="x"), "[benchmark b]: command"),
        "empty": (benchmark(build=""), "[benchmark b] build"),
        "duration": (benchmark(timeout="soon"), "[benchmark b] timeout"),
        "count": (benchmark(retries=-1), "[benchmark b] retries"),
        "switch": (benchmark(isolate="maybe"), "[benchmark b] isolate"),
        "assignment": (benchmark(env="A"), "[benchmark b] env"),
        "own variable": (benchmark(env="BIN=x"), "[benchmark b] env"),
        "shell syntax in a path": (benchmark(same_output="${IN%.c}.out"), "[benchmark b] same-output"),
        "shell syntax in a value": (benchmark(env="A=${A:-1}"), "[benchmark b] env"),
        "shell syntax in a side": (section("side Base", CC="${CC:-gcc}"), "[side Base] CC"),
        "unknown data": (benchmark(data="d"), "[benchmark b]: data"),
        "unknown sanitizer": (benchmark(build="x $BIN", sanitizers="adress"), "[benchmark b]: sanitizers"),
        "sanitizer without a build": (benchmark(sanitizers="address"), "[benchmark b]: sanitizers"),
        "no match": (benchmark(each="*.nothing"), "[benchmark b]: each"),
        "one stem twice": (benchmark(each="twin.*"), '[benchmark b]: two benchmarks are named "b/twin"'),
        "no name": (section("benchmark", command="x"), "[benchmark]: needs a name"),
        "a side's name": (section("side two words"), "[side two words]"),
        "data key": (section("data d", archive="x", sha256=DIGEST, setup="x"), "[data d] setup"),
        "no digest": (section("data d", archive="x"), "[data d]: sha256"),
        "no archive": (section("data d", sha256=DIGEST), "[data d]: archive"),
        "prefix": (section("data d", archive="x", sha256=DIGEST, strip_prefix="../x"), "[data d]: strip-prefix"),
    },
)
def test_a_mistake_is_named_before_anything_runs(gate, text, place):
    gate.write("twin.c", ""), gate.write("twin.go", "")
    write_suite(gate, section("suite", setup="echo >>log"), text, command="echo >>log")
    assert f"benchgate.ini: {place}" in gate.refusal("run") and lines(gate) == []


def test_a_suite_needs_a_base(gate):
    write_suite(gate, sides="", command="true")
    assert "there is no base" in gate.refusal("run")


def listed(gate, *options):
    done = gate.run("run", "--list", *options)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_filter_and_list(gate):
    gate.write("in/x.c", ""), gate.write("in/y.z.c", ""), gate.write("in/folder.c/file", "")
    gate.write("other.ini", benchmark(each="in/*.c", build="echo >>log") + section("benchmark c", command="true"))
    assert listed(gate, "--suite", "other.ini") == ["b/x", "b/y.z", "c"]
    assert listed(gate, "--suite", "other.ini", "--filter", "*/y*", "--filter", "c") == ["b/y.z", "c"]
    assert listed(gate, "--suite", "other.ini", "--filter", "b") == ["b/x", "b/y.z"]
    assert "matches no benchmark" in gate.refusal("run", "--list", "--suite", "other.ini", "--filter", "d")
    assert lines(gate) == []


def test_a_file_name_is_never_pasted_into_a_command(gate):
    gate.write("in/a b;$(touch oops).txt", "content\n")
    write_suite(gate, each="in/*", command='cat "$IN" >>log')
    assert run_suite(gate).status == 0
    assert set(lines(gate)) == {"content"} and not (gate.directory / "oops").exists()


def test_a_file_that_the_base_lacks_is_added(gate):
    gate.write("old/x.txt", ""), gate.write("x.txt", ""), gate.write("new.txt", "")
    write_suite(gate, each="*.txt", command='cat "$IN"', same_output="stdout")
    report = run_suite(gate, "--base-dir", "old")
    assert (report.status, report.verdicts()["a/new"]) == (0, "added")


def test_platforms_skip(gate):
    here = f"plan9, {platform.system()}-{platform.machine()}"
    write_suite(gate, benchmark(platforms="plan9", command="exit 1"), platforms=here, command="echo >>log")
    report = run_suite(gate)
    assert (report.status, report.verdicts()["b"]) == (0, "missing") and lines(gate)


def scripted_suite(gate, rows):
    write_suite(gate, *(section(f"benchmark {n}", command=scripted(gate, {n: rows[n]}), read="-") for n in rows))


def test_a_settled_command_stops_while_others_go_on(gate):
    scripted_suite(gate, {"A": SAME, "B": NEVER_SETTLED})
    gate.report("run", "--max-runs", 20)
    assert len(lines(gate)) == 2 * 11 + 2 * 21


def test_shards_are_even_and_ignore_the_order_of_the_file(gate):
    def split(names):
        write_suite(gate, *(section(f"benchmark {name}", command="true") for name in names))
        return [sorted(listed(gate, "--shard", f"{i}/3")) for i in (1, 2, 3)]

    assert split("abcdefg") == split("gfedcba") == [["a", "d", "g"], ["b", "e"], ["c", "f"]]


@pytest.mark.parametrize("count", [2, 4], ids=["full", "one is empty"])
def test_shards_are_judged_as_one_report(gate, count):
    scripted_suite(gate, {"A": SAME, "B": ("100,103", "200,195,207"), "C": SAME})
    whole = gate.report("run")
    statuses = [gate.run("run", "--shard", f"{i + 1}/{count}", "--save", "out").returncode for i in range(count)]
    assert statuses == [0, 1, 0, 0][:count]
    merged = gate.report("compare", "out")
    assert merged["problems"] == [] and merged.verdicts() == whole.verdicts()
    assert merged.row("B")["interval"] == whole.row("B")["interval"]


def test_an_absent_shard_fails_the_report(gate):
    scripted_suite(gate, {"A": SAME, "B": SAME, "C": SAME})
    for shard in ("1/3", "3/3"):
        gate.report("run", "--shard", shard, "--save", "out")
    report = gate.report("compare", "out")
    assert report.status == 1 and "shard 2" in " ".join(report["problems"])
