"""A side that is a directory, a glob or stdin."""
import os

import pytest
from support.inputs import benchmark, results
from support.reading import cases, gbench, gbench_row, main_rows


def write_runs(gate, *names):
    for value, name in enumerate(names, 1):
        gate.write(name, gbench(gbench_row("a", value), gbench_row("a", value)))


@pytest.mark.parametrize(
    "side, row",
    [
        ("side", (3, 6, 2)),
        ("side/", (3, 6, 2)),
        ("side/*.json", (2, 4, 1.5)),
        ("side/{1.json,deep}", (2, 4, 2)),
    ],
)
def test_each_file_is_a_run(gate, side, row):
    write_runs(gate, "side/1.json", "side/2.json", "side/deep/3.json", "side/.hidden.json")
    assert main_rows(gate.inspect(side)) == {"a": row}


def test_a_side_can_be_stdin(gate):
    assert main_rows(gate.inspect("-", input="1\n3\n")) == {"value": (2, 2, 2)}
    assert "only one side" in gate.refusal("compare", "-", "-", input="1\n")


def test_samples_can_be_vouched_for_as_runs(gate):
    write_runs(gate, "1.json")
    assert main_rows(gate.inspect("1.json", "--samples-are-runs")) == {"a": (2, 2, 1)}


def test_lists_and_slang_logs_are_named_after_their_files(gate):
    for name in "parse-1.txt", "parse_run2.txt", "sha256.txt", "run3.txt":
        gate.write(f"side/{name}", "1\n")
    gate.write("side/shader.log", "[*] link \t1\t1000ms\n")
    assert main_rows(gate.inspect("side")) == {
        "parse": (2, 2, 1),
        "sha256": (1, 1, 1),
        "value": (1, 1, 1),
        "shader/link": (1, 1, 1),
    }


@cases(
    "name, content",
    {
        "prose": ("README.md", "# Results\n"),
        "settings": ("env.json", [{"name": "HOME", "value": "/root"}]),
        "json with numbers": ("seeds.json", '{"seeds": [\n1,\n2,\n3\n]}'),
        "picture": ("plot.png", b"\x89PNG\0\xff"),
    },
)
def test_an_unrelated_file_is_skipped_with_a_warning(gate, name, content):
    write_runs(gate, "side/1.json")
    gate.write(f"side/{name}", content)
    found = gate.inspect("side")
    assert main_rows(found) == {"a": (1, 2, 1)}
    assert name in found.stderr and "skipped" in found.stderr


def test_a_pipe_or_a_loop_in_a_directory_does_not_hang(gate):
    write_runs(gate, "side/deep/1.json")
    os.mkfifo(gate.directory / "side/pipe")
    (gate.directory / "side/deep/loop").symlink_to("..")
    assert main_rows(gate.inspect("side", timeout=20)) == {"a": (1, 2, 1)}


@cases(
    "content, words",
    {
        "cut short": ('{"context": {}, "benchmarks": [', "cut short"),
        "empty": ("", "the file is empty"),
        "another unit": (results(benchmark("a", [[1]], "B", metric="time")), '"a" is in "B" here but in "s" earlier'),
    },
)
def test_a_damaged_result_in_a_directory_is_an_error(gate, content, words):
    write_runs(gate, "side/1.json")
    gate.write("side/2.json", content)
    message = gate.refusal("inspect", "side")
    assert "side/2.json" in message and words in message


@pytest.mark.parametrize(
    "side, words", [("absent", "No such file"), ("*.json", "no file matches"), (".", "no benchmark results")]
)
def test_a_side_with_nothing_in_it_is_an_error(gate, side, words):
    assert words in gate.refusal("inspect", side)


def test_mixed_commits_get_a_warning(gate):
    for commit in "aaaa", "bbbb":
        gate.write(f"side/{commit}.json", gbench(gbench_row("a", 1), commit=commit))
    assert "is from commit bbbb, but an earlier file of its side is from aaaa" in gate.inspect("side").stderr


def test_criterion_reads_new_alone_and_in_silence(gate):
    for folder, time in ("new", 20), ("base", 90), ("main", 90):
        gate.write(f"tree/a_b/{folder}/benchmark.json", {"group_id": "a", "function_id": "b", "full_id": "a/b"})
        gate.write(f"tree/a_b/{folder}/sample.json", [[10], [time]])
    gate.write("tree/a_b/change/estimates.json", {"mean": {}})
    gate.write("tree/report/index.html", "<html>")
    found = gate.inspect("tree")
    assert (main_rows(found), found.stderr) == ({"a/b": (1, 1, 2e-9)}, "")
    assert main_rows(gate.inspect("tree/*/main")) == {"a/b": (1, 1, 9e-9)}
    (gate.directory / "tree/a_b/new/sample.json").unlink()
    assert "sample.json" in gate.refusal("inspect", "tree")
