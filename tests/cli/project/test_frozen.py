"""What a released version stored, or was written against. Never change fixtures/frozen or these values."""
import json
import subprocess

import pytest
from support.git import git
from support.program import FIXTURES, ROOT
from support.scenes import changed

FROZEN = FIXTURES / "frozen"


def test_results_1_open_whole(gate):
    found = gate.inspect(FROZEN / "results-1.json")
    assert [
        (row["name"], row["metric"], row["runs"], row["samples"], row["status"]) for row in found["benchmarks"]
    ] == [
        ("parse [a]", "time", 3, 9, "measured"),
        ("parse [b]", "throughput", 1, 2, "measured"),
        ("heap", "memory", 2, 2, "measured"),
        ("crash", "time", 0, 0, "failed"),
        ("gpu", "time", 0, 0, "skipped"),
    ]
    assert found["benchmarks"][0]["median"] == pytest.approx(1e-3)
    assert (found["context"], found["problems"], found["notes"]) == ({"cpu": "Example CPU"}, ["a problem"], ["a note"])


def test_a_results_directory_1_is_judged_with_its_shards_and_metadata(gate):
    report = gate.report("compare", FROZEN / "directory-1")
    assert report.verdicts() == {"slow": "regression", "steady": "unchanged"}
    assert (report["problems"], report["ci"]["pull_request_number"]) == ([], "7")
    assert (report["base"]["commit"], report["candidate"]["commit"]) == ("1" * 40, "2" * 40)


def test_noise_1_still_calms_the_gate(gate):
    sides = FROZEN / "job-1.txt", FROZEN / "job-2.txt"
    assert gate.report("compare", *sides).verdicts() == {"Jumpy": "regression", "Calm": "regression"}
    assert gate.report("compare", *sides, "--noise", FROZEN / "noise-1.json").verdicts() == {
        "Jumpy": "inconclusive",
        "Calm": "regression",
    }


def test_history_1_opens_whole(gate):
    report = gate.report("history", "report", FROZEN / "history-1")
    assert [(commit["commit"], commit["date"], commit["subject"]) for commit in report["commits"]] == [
        ("a" * 40, "2026-01-01T00:00:00Z", "First"),
        ("b" * 40, "2026-01-02T00:00:00Z", "Second"),
    ]
    assert [point["median"] for point in report.row("Calm")["points"]] == pytest.approx([100e-9, 120e-9])
    assert report.stderr == ""


def built_probe(gate, version, headers):
    source = FROZEN / f"plugin-{version}/probe.c"
    flags = "-std=c11", "-Wall", "-Werror", "-shared", "-fPIC", f"-I{headers}"
    subprocess.run(["cc", *flags, source, "-o", gate.directory / "probe.so"], check=True)
    return lambda *words: gate.run(*words, "--plugin-dir", ".", "-o", "probe").stdout.splitlines()


@pytest.mark.parametrize("headers", [FROZEN / "plugin-1/include", ROOT / "include"], ids=["built then", "built now"])
def test_a_plugin_of_interface_1_works(gate, headers):
    run = built_probe(gate, "1", headers)

    def probe(*words):
        return run(*words, "--set", "probe.lead=>")

    assert probe("compare", FROZEN / "directory-1") == [
        ">failed 5% 1111111",
        ">slow time regression 10 +50.0%",
        ">steady time unchanged 10 0.0%",
    ]
    assert [line.split()[0] for line in probe("compare", "absent", "absent")] == [">failed"]
    gate.write("job-3.txt", (FROZEN / "job-1.txt").read_text())
    assert sorted(probe("calibrate", FROZEN / "job-1.txt", FROZEN / "job-2.txt", "job-3.txt")) == [
        ">Calm 3 noisy",
        ">Jumpy 3 noisy",
    ]
    assert probe("history", "report", FROZEN / "history-1") == [">Jumpy 2 Second 121.0 ns", ">Calm 2 Second 120.0 ns"]


def test_the_report_keeps_its_fields(gate):
    report = gate.report("compare", FROZEN / "directory-1")
    assert report["schema"] == "benchgate.report/1"
    assert set(report) >= set(
        "passed headline threshold false_alarms base candidate ci problems notes geometric_means".split()
    )
    row = report.row("slow")
    assert set(row) >= set(
        "unit better verdict suspect gated fails_gate change interval p_value threshold runs_to_settle notes".split()
    )
    assert set(row["base"]) & set(row["candidate"]) >= {"runs", "samples", "median", "value"}


def test_a_results_directory_1_1_keeps_its_duet_counts_causes_and_acceptance(gate):
    report = gate.report("compare", FROZEN / "directory-1.1", "--threshold", "8%")
    time, count = report.row("sum"), report.row("sum", "instructions")
    assert (report.status, report.verdicts()) == (0, {"sum": "regression", "idle": "unchanged"})
    assert (time["clock"], time["base"]["runs"], time["accepted"], time["past_limit"]) == ("duet", 20, True, False)
    assert count["change"] == pytest.approx(0.565, abs=0.001) and "shown" in count["candidate"]
    assert [(cause["function"], cause["file"], cause["line"]) for cause in time["causes"]] == [("check", "sum.c", 3)]
    assert len(report["notes"]) == 2 and "threshold 5% → 8%" in report["notes"][0]


def test_history_1_1_opens_whole(gate):
    report = gate.report("history", "report", FROZEN / "history-1.1")
    counts = report.row("sum [counted by valgrind]", "instructions")["points"]
    assert [point["median"] for point in counts] == pytest.approx([35.39e6, 55.39e6], rel=0.001)
    assert [point["value"] for point in report.row("sum")["points"]] == pytest.approx([9.372e-3, 11.66e-3], rel=0.001)


@pytest.mark.parametrize("headers", [FROZEN / "plugin-1.1/include", ROOT / "include"], ids=["built then", "built now"])
def test_a_plugin_of_interface_1_1_works(gate, headers):
    probe = built_probe(gate, "1.1", headers)
    assert "sum time accepted duet check" in probe("compare", FROZEN / "directory-1.1")
    assert probe("compare", "absent", "absent") == ["error"]
    assert "sum time jumped" in probe("history", "report", FROZEN / "history-1.1")

    git(gate, "init")
    gate.write("benchgate.ini", "[benchmark a]\ncommand = cat result\nread = -\n")
    for subject, nanoseconds in ("Start", 100), ("Slow down", 200), ("Go on", 200):
        gate.write("result", f"BenchmarkA 1 {nanoseconds}.000 ns/op\n")
        git(gate, "add", "result", "benchgate.ini")
        git(gate, "commit", "--allow-empty", "-m", subject)
    assert probe("bisect", "--good", "HEAD~2") == ["Slow down +100%"]


def test_a_results_directory_2_keeps_its_layouts_and_the_rules_of_its_base(gate):
    gate.write("benchgate.ini", "[gate]\nthreshold = 900%\n")
    report = gate.report("compare", FROZEN / "directory-2")
    row = report.row("sum")
    assert (report.status, row["threshold"], len(row["layout_changes"])) == (1, 0.03, 4)
    assert row["causes"][0]["function"] == "check" and report.row("idle")["verdict"] == "unchanged"


def test_a_noise_file_2_keeps_what_its_rows_shared(gate):
    stored = json.loads((FROZEN / "noise-2.json").read_text())
    alone = {**stored, "benchmarks": [{**row, "shared_degrees": 0} for row in stored["benchmarks"]]}
    pair = changed(gate, {row["name"]: 1 for row in stored["benchmarks"]})
    files = FROZEN / "noise-2.json", gate.write("alone.json", json.dumps(alone))
    shared, unshared = (gate.report("compare", *pair, "--noise", file).row("r0")["interval"][1] for file in files)
    assert 0.01 < shared < unshared


@pytest.mark.parametrize("headers", [FROZEN / "plugin-1.2/include", ROOT / "include"], ids=["built then", "built now"])
def test_a_plugin_of_interface_1_2_works(gate, headers):
    assert built_probe(gate, "1.2", headers)("compare", FROZEN / "directory-2") == ["failed 4"]
