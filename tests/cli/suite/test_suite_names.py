"""A bare number bears its benchmark's name, and rows that were stored as "value" still join it."""
import json
import shutil

import pytest
from support.running import section, write_suite

ROUNDS = ("--max-runs", 10, "--no-duet")


def write_loads(gate, *sections, candidate=100):
    sides = section("side base", N=100) + section("side candidate", N=candidate)
    benchmarks = [section(f"benchmark {name}", command="echo $N ms", read="-") for name in ("loads", "dumps")]
    write_suite(gate, *benchmarks, *sections, sides=sides)


def as_stored_earlier(gate, *directories):
    for directory in directories:
        for path in (gate.directory / directory).glob("*.json"):
            saved = json.loads(path.read_text())
            for row in saved["benchmarks"]:
                row["name"] = "value"
            path.write_text(json.dumps(saved))


@pytest.mark.parametrize("match, dumps", [("loads", "regression"), ("*s", "unchanged")])
def test_a_rule_matches_the_benchmarks_name(gate, match, dumps):
    write_loads(gate, section("rule wide", match=match, threshold="90%"), candidate=120)
    assert gate.report("run", *ROUNDS).verdicts() == {"loads": "unchanged", "dumps": dumps}


def test_a_rule_for_the_old_name_is_reported_as_idle(gate):
    write_loads(gate, section("rule wide", match="value", threshold="90%"), candidate=120)
    report = gate.report("run", *ROUNDS)
    assert report.status == 1 and "wide" in report.stderr


def test_a_stored_base_pairs_up(gate):
    write_loads(gate, candidate=200)
    gate.report("run", *ROUNDS, "--save", "saved")
    as_stored_earlier(gate, "saved/baseline")
    assert gate.report("compare", "saved").verdicts() == {"loads": "regression", "dumps": "regression"}


def test_a_stored_session_is_resumed(gate):
    write_loads(gate)
    gate.report("run", "--max-runs", 2, "--save", "saved")
    as_stored_earlier(gate, "saved/baseline", "saved/candidate")
    report = gate.report("run", "--min-runs", 6, "--max-runs", 6, "--save", "saved", "--resume")
    assert [(row["name"], row["base"]["runs"]) for row in report["benchmarks"]] == [("loads", 6), ("dumps", 6)]


@pytest.fixture
def old_and_new(gate):
    write_loads(gate, candidate=200)
    gate.report("run", *ROUNDS, "--save", "saved")
    shutil.copytree(gate.directory / "saved/baseline", gate.directory / "old")
    as_stored_earlier(gate, "old")


@pytest.mark.parametrize("sources", [["old"] * 6, ["old"] * 3 + ["saved/baseline"] * 3])
def test_a_history_goes_on(gate, old_and_new, sources):
    for day, source in enumerate(sources, 1):
        done = gate.run("history", "add", "history", source, "--commit", f"{day}" * 40, "--date", f"2026-01-0{day}")
        assert done.returncode == 0, done.stderr
    report = gate.report("compare", "--history", "history", "saved/candidate")
    assert report.verdicts() == {"loads": "regression", "dumps": "regression"}
    assert report.row("loads")["base"]["runs"] == 6


def test_a_noise_file_still_applies(gate, old_and_new):
    for job in range(5):
        shutil.copytree(gate.directory / "old", gate.directory / f"job{job}")
    done = gate.run("calibrate", *(f"job{job}" for job in range(5)), "--save", "noise.json")
    assert done.returncode == 0, done.stderr
    noise = json.loads(gate.read("noise.json"))
    gate.write("noise.json", {**noise, "benchmarks": [{**row, "job_noise": 0.3} for row in noise["benchmarks"]]})
    gate.report("run", *ROUNDS, "--save", "later")
    sides = ("compare", "saved/baseline", "later/baseline")
    assert set(gate.report(*sides).verdicts().values()) == {"unchanged"}
    assert gate.report(*sides, "--noise", "noise.json").verdicts() == {"loads": "inconclusive", "dumps": "inconclusive"}
