"""The budget covers the warm-up and the least rounds. Sleeps set the costs, with wide margins."""
import pytest
from support.git import commit, git_in
from support.running import lines, section, write_suite

pytestmark = pytest.mark.timed


def nap(seconds, name):
    return f"echo {name} >>$HOME/log; sleep {seconds}; echo 100"


def test_rows_that_do_not_fit_are_not_measured_and_the_report_says_what_they_need(gate):
    write_suite(
        gate,
        section("benchmark cheap", command=nap(0, "cheap"), read="-"),
        section("benchmark dear", command=nap(1, "dear"), read="-"),
    )
    report = gate.report("run", "--budget", "8s", "--save", "out")
    assert report.verdicts("value") == {"cheap": "unchanged"} and report.verdicts() == {"dear": "inconclusive"}
    assert "not measured" in report.row("dear")["notes"][0] and lines(gate).count("dear") == 2
    assert "1 of 2 rows were not measured" in str(report["notes"]) and "--shard" in str(report["notes"])
    assert "all rows need about" in report.stderr
    for output in ("terminal", "markdown", "junit", "html"):
        assert "not measured" in gate.run("compare", "out", "-o", output).stdout
    assert gate.run("compare", "out", "--fail-on", "inconclusive").returncode == 1

    resumed = gate.report("run", "--save", "out", "--resume", "--filter", "dear", "--max-runs", 1)
    assert set(resumed.verdicts("value")) == {"cheap", "dear"} and not resumed.verdicts()


def test_a_warm_up_that_outlasts_the_budget_is_cut_off_and_nothing_passes(gate):
    message = gate.refusal("run", "--base", "sleep 100", "--candidate", "sleep 100", "--budget", "1s")
    assert "nothing was measured" in message and "--budget" in message


def test_a_candidate_is_not_left_out_for_being_slow(gate):
    report = gate.report("run", "--base", "true", "--candidate", "sleep 0.6", "--budget", "2s")
    assert report.status == 1


def test_without_a_base_a_branch_is_held_to_its_fork_and_the_default_branch_to_its_parent(gate):
    def base_of_a_run():
        report = gate.report("run", "--command", "true", "--max-runs", 1, cwd=gate.directory / "repo")
        return report["base"]["commit"]

    for text in ("first", "second"):
        commit(gate, "repo", text)
    second = git_in(gate, "repo", "rev-parse", "HEAD")
    assert base_of_a_run() == git_in(gate, "repo", "rev-parse", "HEAD~")
    gate.write("repo/version", "edited")
    assert base_of_a_run() == second
    git_in(gate, "repo", "switch", "-c", "topic")
    for text in ("third", "fourth"):
        commit(gate, "repo", text)
    assert base_of_a_run() == second
