"""What the outputs hold when benchgate cannot judge."""
import json
import os
from xml.etree import ElementTree

import pytest
from support.scenes import changed

FILES = {"junit": "r.xml", "markdown": "r.md", "json": "r.json", "html": "r.html", "terminal": "r.txt"}
OUTPUTS = [f"--output={plugin}={path}" for plugin, path in FILES.items()]


@pytest.mark.parametrize(
    "words, cause",
    [
        ("compare absent.txt candidate.txt", "absent.txt"),
        ("compare", "got 0 paths"),
        ("compare base.txt candidate.txt --config bad.ini", "bad.ini"),
        ("compare base.txt candidate.txt --threshold much", "much"),
        ("compare base.txt candidate.txt --noise absent.json", "absent.json"),
        ("compare base.txt candidate.txt -o pdf", "pdf"),
        ("compare base.txt candidate.txt --set junit.names=long", "has no option"),
        ("compare absent.txt candidate.txt --fail-on none --set exit-code.failure=0", "absent.txt"),
        ("run --config bad.ini", "bad.ini"),
        ("run --command true --budget 1s", "base"),
        ("run --command true --budget 1s --base-ref nowhere", "git"),
    ],
)
def test_an_error_replaces_every_green_file(gate, words, cause):
    assert gate.run("compare", *changed(gate, {"a": 1}), *OUTPUTS).returncode == 0
    gate.write("bad.ini", "[gate]\nspeed = 1\n")
    assert cause in gate.refusal(*words.split(), *OUTPUTS)
    for path in "r.md", "r.html", "r.txt":
        assert cause in gate.read(path) and "could not judge" in gate.read(path)
    (case,) = ElementTree.fromstring(gate.read("r.xml")).iter("testcase")
    assert cause in case.find("error").get("message")
    report = json.loads(gate.read("r.json"))
    assert not report["passed"] and cause in report["error"] and report["benchmarks"] == []


def test_stdout_gets_the_error_only_from_an_output_that_was_asked_for(gate):
    assert gate.run("compare", "absent", "absent").stdout == ""
    assert json.loads(gate.run("compare", "absent", "absent", "-o", "json").stdout)["passed"] is False


def test_a_name_that_is_not_utf8_still_gives_a_valid_report(gate):
    gate.refusal("compare", os.fsdecode(b"caf\xe9"), "absent", *OUTPUTS)
    assert "caf" in json.loads(gate.read("r.json"))["error"]
    assert "caf" in ElementTree.fromstring(gate.read("r.xml")).find(".//error").text


def test_listing_the_benchmarks_leaves_the_reports_alone(gate):
    gate.refusal("run", "--list", "--config", "absent.ini", "-o", "json=" + gate.write("r.json", "old"))
    assert gate.read("r.json") == "old"
