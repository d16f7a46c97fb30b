"""Benchmarks that the base does not have, and from-candidate."""
import pytest
from support.git import git_in
from support.running import lines, notes, run_suite, section

OLD = section("benchmark old", command="sh old.sh")
NEW = section("benchmark new", command="sh bench/new.sh")
HARNESS = "echo BenchmarkOne 10 5 ns/op; echo BenchmarkTwo 10 5 ns/op 3 B/op"
OVERLAY = section("suite", from_candidate="bench")


def commit(gate, files):
    for name, text in files.items():
        gate.write(f"repo/{name}", text)
    git_in(gate, "repo", "init", "-b", "main")
    git_in(gate, "repo", "add", "-A")
    git_in(gate, "repo", "commit", "-m", "change")


def compare(gate, base, candidate, *options):
    commit(gate, {"README": "text", **base})
    commit(gate, candidate)
    return run_suite(gate, "--base-ref", "HEAD~", *options, cwd=gate.directory / "repo")


@pytest.mark.parametrize("base", [{}, {"benchgate.ini": OLD, "old.sh": "true"}])
def test_a_new_benchmark_is_added(gate, base):
    suite = base.get("benchgate.ini", "") + NEW
    report = compare(gate, base, {"benchgate.ini": suite, "bench/new.sh": "true"})
    assert (report.status, report.verdicts()["new"]) == (0, "added") and "does not have" in notes(report, "new")


def test_each_row_of_a_new_harness_is_added_also_when_saved(gate):
    files = {"benchgate.ini": NEW + "read = -\n", "bench/new.sh": HARNESS}
    report = compare(gate, {}, files, "--save", gate.directory / "saved")
    for each in (report, gate.report("compare", "saved")):
        assert (each.status, each.verdicts()) == (0, {"One": "added", "Two": "added"})


def test_a_harness_that_had_no_benchmark_yet(gate):
    suite = section("benchmark a", command="sh test.sh", read="-")
    report = compare(gate, {"test.sh": "echo PASS"}, {"benchgate.ini": suite, "test.sh": HARNESS})
    assert (report.status, report.verdicts()) == (0, {"One": "added", "Two": "added"})


def test_a_command_that_names_a_new_file(gate):
    report = compare(gate, {}, {"new.sh": "true"}, "--command", "sh ./new.sh")
    assert (report.status, report.verdicts()) == (0, {"sh ./new.sh": "added"})


SETUP = section("suite", setup="sh old.sh")
BROKEN = {
    "listed": ({"benchgate.ini": OLD}, {}),
    "renamed": ({"benchgate.ini": OLD}, {"benchgate.ini": OLD.replace("old]", "other]")}),
    "only the suite is new": ({}, {"benchgate.ini": OLD, ".github/workflows/benchgate.yml": "on: push"}),
    "beside a new one": ({"benchgate.ini": OLD}, {"benchgate.ini": OLD + NEW, "bench/new.sh": "true"}),
    "its own setup": ({"benchgate.ini": SETUP + OLD}, {"benchgate.ini": SETUP + NEW, "bench/new.sh": "true"}),
    "unreadable suite": ({"benchgate.ini": "[nonsense"}, {"benchgate.ini": OLD}),
    "generated suite": ({".gitignore": "*.ini"}, {"benchgate.ini": OLD, "bench/other": "text"}),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_base_stays_red(gate, case):
    base, candidate = BROKEN[case]
    report = compare(gate, {"old.sh": "exit 3", **base}, {"old.sh": "true", **candidate})
    assert (report.status, set(report.verdicts().values()) - {"missing"}) == (1, {"unavailable"})


def test_a_new_benchmark_that_fails_is_failed(gate):
    report = compare(gate, {}, {"benchgate.ini": NEW, "bench/new.sh": "exit 3"})
    assert (report.status, report.verdicts()) == (1, {"new": "failed"})


def test_from_candidate_runs_new_benchmarks_on_old_code(gate):
    commit(gate, {"code": "old", "bench/new.sh": "exit 1", "bench/gone": "text"})
    (gate.directory / "repo/bench/gone").unlink()
    script = 'echo $SIDE $(cat code) $(ls bench) >>"$HOME/log"'
    commit(gate, {"code": "new", "benchgate.ini": OVERLAY + NEW, "bench/new.sh": script, ".gitignore": "*.o"})
    gate.write("repo/bench/built.o", "from the candidate's code")
    report = run_suite(gate, "--base-ref", "HEAD~", cwd=gate.directory / "repo")
    assert set(lines(gate)) == {"base old new.sh", "candidate new built.o new.sh"}
    assert "paths from the candidate: bench" in str(report)


def test_from_candidate_does_not_write_through_a_symlink(gate):
    gate.write("outside/new.sh", "precious")
    commit(gate, {"README": "text"})
    (gate.directory / "repo/bench").symlink_to(gate.directory / "outside")
    commit(gate, {})
    (gate.directory / "repo/bench").unlink()
    suite = section("suite", from_candidate="bench/new.sh") + NEW
    commit(gate, {"benchgate.ini": suite, "bench/new.sh": 'echo $SIDE >>"$HOME/log"'})
    run_suite(gate, "--base-ref", "HEAD~", cwd=gate.directory / "repo")
    assert set(lines(gate)) == {"base", "candidate"} and gate.read("outside/new.sh") == "precious"


def test_from_candidate_leaves_a_base_dir_alone(gate):
    gate.write("old/bench/new.sh", "true # mine")
    commit(gate, {"benchgate.ini": OVERLAY + NEW, "bench/new.sh": "true"})
    report = run_suite(gate, "--base-dir", "../old", cwd=gate.directory / "repo")
    assert gate.read("old/bench/new.sh") == "true # mine" and "from-candidate was not applied" in str(report)


@pytest.mark.parametrize("path, cause", [("..", "relative"), ("/etc", "relative"), (".", "relative"), ("b", "no such")])
def test_from_candidate_refuses_a_bad_path(gate, path, cause):
    commit(gate, {"benchgate.ini": section("suite", from_candidate=path) + NEW})
    assert cause in gate.refusal("run", "--base-ref", "HEAD", cwd=gate.directory / "repo")


def test_bisect_gives_each_commit_the_bad_ends_benchmarks(gate):
    for name, time in (("first", 100), ("culprit", 200)):
        commit(gate, {"time": str(time), name: "text"})
    culprit = git_in(gate, "repo", "rev-parse", "HEAD")
    commit(gate, {"benchgate.ini": OVERLAY + NEW + "read = -\n", "bench/new.sh": "echo BenchmarkA 9 $(cat time) ns/op"})
    done = gate.run("bisect", "--good", "HEAD~2", "--budget", "60s", cwd=gate.directory / "repo")
    assert done.returncode != 2 and culprit[:7] in done.stdout, done.stderr
