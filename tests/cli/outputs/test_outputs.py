"""Where reports go, and what happens when they cannot."""
import os
import resource

import pytest
from support.scenes import changed


def test_all_outputs_are_written_when_the_gate_fails_and_show_the_same_numbers(gate):
    flags = ["-o", "markdown=new/a.md", "-o", "junit=a.xml", "-o", "json=a.json"]
    done = gate.run("compare", *changed(gate, {"a": 1.234}), *flags)
    assert done.returncode == 1 and "regression" in gate.read("a.json")
    for text in done.stdout, gate.read("new/a.md"), gate.read("a.xml"):
        assert "+23.4%" in text and "123.4 ns" in text


@pytest.mark.parametrize(
    "flags, message",
    [
        ("-o pdf", 'no output plugin "pdf"'),
        ("-o json=", "the path after = is empty"),
        ("-o json=.", ".: cannot write"),
        ("-o json=file/a.json", "file/a.json: cannot write"),
        ("-o json=./file", "./file: is an input"),
        ("-o json=a -o junit=./a", "two outputs would write this file"),
        ("-o json -o junit=-", "json already writes to stdout"),
        ("-o exit-code=a", "writes no file"),
        ("--set color=never", "expected NAME.KEY=VALUE"),
        ("--set terminal.size=9", 'has no option "size"'),
        ("--set terminal.color=red", "color must be one of"),
        ("--set markdown.title=a", "add -o markdown"),
        ("-o markdown --set markdown.max-bytes=10", "max-bytes must be a whole number"),
    ],
)
def test_a_bad_output_is_refused_before_the_input_is_read(gate, flags, message):
    assert message in gate.refusal("compare", "absent", gate.write("file", "1\n"), *flags.split())
    assert set(os.listdir(gate.directory)) <= {"file", "a"} and gate.read("file") == "1\n"


def test_a_write_that_fails_half_way_keeps_the_old_report(gate):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    command = ["compare", *changed(gate, {"a": 2}), "-o", "json=" + gate.write("out/a.json", "old")]
    assert "out/a.json: cannot write" in gate.refusal(*command, preexec_fn=limit_file_size)
    assert os.listdir(gate.directory / "out") == ["a.json"] and gate.read("out/a.json") == "old"


def test_a_closed_pipe_is_an_error_and_the_files_are_still_written(gate):
    reader, writer = os.pipe()
    os.close(reader)
    message = gate.refusal("compare", *changed(gate, {"a": 1}), "-o", "json", "-o", "junit=a.xml", stdout=writer)
    os.close(writer)
    assert "stdout: cannot write" in message and gate.read("a.xml").endswith("</testsuites>\n")


def test_a_report_goes_through_a_symlink(gate):
    (gate.directory / "link").symlink_to(gate.write("target", "old"))
    gate.run("compare", *changed(gate, {"a": 1}), "-o", "json=link")
    assert (gate.directory / "link").is_symlink() and "benchgate.report/1" in gate.read("target")


def test_a_replaced_report_keeps_its_permissions(gate):
    report = gate.directory / gate.write("private.json", "old")
    report.chmod(0o600)
    gate.run("compare", *changed(gate, {"a": 1}), "-o", "json=private.json")
    assert report.stat().st_mode & 0o777 == 0o600 and report.read_text() != "old"
