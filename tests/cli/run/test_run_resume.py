"""Adding rounds to a saved session."""
import shutil

from support.program import FIXTURES
from support.reading import cases
from support.running import NEVER_SETTLED, SAME, SLOWER, lines, on_both_sides, scripted, section, write_suite

ROWS = {"Same": SAME, "Open": NEVER_SETTLED, "Other": NEVER_SETTLED}


def session(gate, rounds, *options, rows=ROWS):
    return (*on_both_sides(scripted(gate, rows)), "--save", "out", "--max-runs", rounds, *options)


def rounds(report):
    return {row["name"]: row["base"]["runs"] for row in report["benchmarks"] if row["metric"] == "time"}


def test_resume_adds_only_to_the_open_rows(gate):
    gate.report(*session(gate, 10))
    gate.write("log", "")
    report = gate.report(*session(gate, 25, "--resume"))
    assert rounds(report) == {"Same": 10, "Open": 25, "Other": 25} and len(lines(gate)) == 2 * (1 + 15)
    assert gate.report("compare", "out")["benchmarks"] == report["benchmarks"] and "replaces" not in report.stderr


def test_one_row_can_be_measured_further(gate):
    gate.report(*session(gate, 10))
    assert rounds(gate.report(*session(gate, 20, "--resume", "--filter", "Open"))) == {
        "Same": 10,
        "Open": 20,
        "Other": 10,
    }


def test_benchmarks_that_are_filtered_out_are_kept(gate):
    slower, unsure = scripted(gate, {"A": SLOWER}), scripted(gate, {"B": NEVER_SETTLED})
    write_suite(
        gate, section("benchmark a", command=slower, read="-"), section("benchmark b", command=unsure, read="-")
    )
    gate.report("run", "--save", "out", "--max-runs", 10)
    report = gate.report("run", "--save", "out", "--max-runs", 20, "--resume", "--filter", "b")
    assert (report.status, rounds(report)) == (1, {"A": 10, "B": 20})


def test_resume_starts_a_session_that_is_not_there(gate):
    report = gate.report(*session(gate, 10, "--resume"))
    assert rounds(report)["Open"] == 10 and "holds no session yet" in report.stderr


def test_saving_again_says_that_it_replaces(gate):
    assert "replaces" not in gate.report(*session(gate, 10)).stderr
    assert "replaces the one that was saved in out" in gate.report(*session(gate, 5)).stderr


@cases(
    "change, complaint",
    {
        "commands": (lambda gate: ["--candidate", "./tool again"], "another number of sides"),
        "program": (lambda gate: gate.write("tool", "#!/bin/sh\necho 2.000\n") and [], "other code"),
        "flags": (lambda gate: gate.env.update(CFLAGS="-O1") or [], "other commands"),
        "damage": (lambda gate: gate.write("out/candidate/results.json", "{") and [], "results.json"),
        "shard": (lambda gate: ["--shard", "1/2"], "--shard"),
    },
)
def test_resume_refuses_to_mix_and_loses_nothing(gate, change, complaint):
    (gate.directory / gate.write("tool", "#!/bin/sh\necho 1.000\n")).chmod(0o755)
    words = (*on_both_sides("./tool"), "--save", "out")
    gate.report(*words)
    before = gate.read("out/baseline/results.json")
    assert complaint in gate.refusal(*words, "--resume", *change(gate))
    assert gate.read("out/baseline/results.json") == before


def test_a_version_1_session_is_not_resumed(gate):
    directory = FIXTURES / "frozen/directory-1"
    shutil.copytree(directory, gate.directory / "out")
    assert "does not record what it measured" in gate.refusal(*session(gate, 10, "--resume"))
