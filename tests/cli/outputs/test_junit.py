"""The XML as real consumers read it."""
import re
from xml.etree import ElementTree

import pytest
from junitparser import JUnitXml
from support.inputs import benchmark
from support.scenes import AWKWARD_NAMES, EVERY_VERDICT, UNPRINTABLE_NAMES, changed, sides, steady, with_verdicts

# What Jenkins's xUnit plugin takes in each element: its children, its required attributes and its optional ones.
COUNTS = "tests failures errors"
JENKINS = {
    "testsuites": ("testsuite", "", f"name time {COUNTS}"),
    "testsuite": ("properties testcase system-out system-err", f"name {COUNTS}", "time skipped timestamp"),
    "properties": ("property", "", ""),
    "property": ("", "name value", ""),
    "testcase": ("skipped error failure system-out system-err", "name", "time classname"),
    **dict.fromkeys(["skipped", "error", "failure"], ("", "", "type message")),
    **dict.fromkeys(["system-out", "system-err"], ("", "", "")),
}


def junit(gate, *args):
    status = gate.run("compare", *args, "-o", "junit=report.xml").returncode
    (suite,) = JUnitXml.fromfile(str(gate.directory / "report.xml"))
    return status, suite


def outcome(case):
    (kind,) = [type(result).__name__.lower() for result in case.result] or ["passed"]
    return kind


def test_each_verdict_has_its_outcome_and_the_counts_are_exact(gate):
    _, suite = junit(gate, *with_verdicts(gate))
    assert {case.name.removesuffix(" (time)"): outcome(case) for case in suite} == {
        "regression": "failure",
        "failed": "error",
        **dict.fromkeys(["unchanged", "improvement", "inconclusive"], "passed"),
        **dict.fromkeys(["suspect", "added", "missing", "unavailable", "incomparable"], "skipped"),
    }
    assert (suite.tests, suite.failures, suite.errors, suite.skipped) == (10, 1, 1, 5)


@pytest.mark.parametrize("fail_on", ["regression,failed", "none", "missing,inconclusive,incomparable,unavailable"])
@pytest.mark.parametrize("verdict", [*EVERY_VERDICT, "problem"])
def test_there_is_a_failure_or_an_error_exactly_when_the_gate_fails(gate, verdict, fail_on):
    pair = with_verdicts(gate, [], problems=["x"]) if verdict == "problem" else with_verdicts(gate, [verdict])
    status, suite = junit(gate, *pair, "--fail-on", fail_on)
    fails = {"suspect": "inconclusive", "problem": "failed"}.get(verdict, verdict) in fail_on.split(",")
    assert status == sum(outcome(case) in ("failure", "error") for case in suite) == int(fails)


@pytest.mark.parametrize("verdict, reason", [("regression", "+30.0%"), ("failed", "cheese"), ("missing", "only in")])
def test_the_reason_is_in_both_the_message_and_the_text(gate, verdict, reason):
    _, suite = junit(gate, *with_verdicts(gate, [verdict]))
    (result,) = [result for case in suite for result in case.result]
    assert reason in result.message and reason in result.text


def test_awkward_names_read_as_they_are(gate):
    _, suite = junit(gate, *changed(gate, dict.fromkeys([*AWKWARD_NAMES, *UNPRINTABLE_NAMES], 2)))
    assert [case.name.removesuffix(" (time)") for case in suite] == [*AWKWARD_NAMES, *UNPRINTABLE_NAMES.values()]


def test_each_metric_is_a_case_of_its_own(gate):
    side = [steady("a", 1), steady("a", 1, unit="B"), steady("a", 1, metric="gc.time")]
    _, suite = junit(gate, *sides(gate, side, side), "--set", "junit.suite=core")
    expected = [
        ("core.benchgate-time", "a (time)"),
        ("core.benchgate-memory", "a (memory)"),
        ("core.benchgate-Other", "a (gc.time)"),
    ]
    assert [(case.classname, case.name) for case in suite] == expected


def test_a_report_without_rows_still_has_a_case(gate):
    gate.write("benchgate.ini", "[rule all]\nmatch = *\nignore = true\n")
    status, suite = junit(gate, *changed(gate, {"a": 2}))
    assert (status, [outcome(case) for case in suite]) == (0, ["skipped"])


@pytest.mark.parametrize("awkward", [False, True])
def test_jenkins_accepts_the_file(gate, awkward):
    texts = [*AWKWARD_NAMES, *UNPRINTABLE_NAMES]
    if awkward:
        base, candidate = [steady(text, 1) for text in texts], [benchmark(text, [], failed=text) for text in texts]
        junit(gate, *sides(gate, base, candidate, problems=texts, notes=texts))
    else:
        junit(gate, *with_verdicts(gate))
    root = ElementTree.parse(gate.directory / "report.xml").getroot()
    assert root.tag == "testsuites"
    for element in root.iter():
        children, required, optional = (set(words.split()) for words in JENKINS[element.tag])
        assert {child.tag for child in element} <= children
        assert required <= set(element.attrib) <= required | optional
        assert re.fullmatch(r"\d+(\.\d{1,3})?", element.get("time", "0"))
        assert not (children and (element.text or "").strip())


def test_full_names_tell_the_metrics_apart_and_name_no_source_file(gate):
    side = [steady("a", 1), steady("a", 1, unit="B"), steady("a", 1, metric="gc.time")]
    _, suite = junit(gate, *sides(gate, side, side, problems=["x"]))
    assert [(case.classname, case.name) for case in suite] == [
        ("benchmarks.benchgate-Report", "problem 1"),
        ("benchmarks.benchgate-time", "a (time)"),
        ("benchmarks.benchgate-memory", "a (memory)"),
        ("benchmarks.benchgate-Other", "a (gc.time)"),
    ]
