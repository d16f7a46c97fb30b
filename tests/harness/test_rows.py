"""What `run` does with the rows of any driver, tried with Go."""
import os
import shutil

import pytest

from harness.projects import go
from support.git import git_in
from support.projects import ONCE, Project


@pytest.fixture
def project(gate):
    project = Project(gate, go)
    project.commit()
    project.commit(grows="slower")
    return project


def test_shards_deal_out_the_rows_and_are_judged_together(project, gate):
    parts = [set(project.report(*ONCE, "--shard", f"{i}/2", "--save", "../out").verdicts()) for i in (1, 2)]
    assert [len(part) for part in parts] == [2, 2] and parts[0] | parts[1] == set(go.ROWS.values())
    assert set(gate.report("compare", "out").verdicts()) == set(go.ROWS.values())


def test_a_resumed_session_adds_rounds_to_the_chosen_row_alone(project):
    project.report("--max-runs", 2, "--save", "../out")
    report = project.report("--min-runs", 4, "--max-runs", 4, "--save", "../out", "--resume", "--filter", "Spare")
    runs = {name: report.row(name)["base"]["runs"] for name in go.ROWS.values()}
    assert runs == {**dict.fromkeys(runs, 2), "Spare": 4}


@pytest.mark.parametrize("glob", ["Spare", "BenchmarkSpare", "Sp*"])
def test_a_filter_names_a_row(project, glob):
    assert list(project.report(*ONCE, "--filter", glob).verdicts()) == ["Spare"]


@pytest.mark.timed
def test_a_cause_has_its_path_in_the_checkout(project):
    report = project.report("--filter", "*grows*", "--explain", "--threshold", "20%")
    assert report.row(go.ROWS["grows"])["causes"][0]["file"] == "m.go"


def test_a_filter_that_names_no_row_is_refused(project):
    done = project.run("run", "--filter", "Nothing")
    assert done.returncode == 2 and "--filter matches no" in done.stderr


def test_a_renamed_row_is_measured_against_its_old_self(project):
    project.commit({"m_test.go": go.files()["m_test.go"].replace("Spare", "Extra")})
    report = project.report(*ONCE, "--rename", "Spare=Extra")
    assert report.row("Extra")["base"]["runs"] == 1 and "Spare" not in report.verdicts()


def test_the_keys_reach_the_build_the_harness_and_the_environment(project):
    test = """//go:build special
package sub
import ("flag"; "os"; "testing")
var word = flag.String("word", "", "")
func BenchmarkKeys(b *testing.B) { if *word != "a b" || os.Getenv("KEY") != "1" { b.Fatal("unset") } }
"""
    ini = "[benchmark b]\nharness = go\ntargets = sub\nbuild-flags = -tags special\nflags = -word 'a b'\nenv = KEY=1\n"
    project.commit({"sub/sub_test.go": test, "benchgate.ini": ini})
    assert project.report(*ONCE).verdicts() == {"Keys": "added"}


def test_a_project_that_is_new_is_added_and_one_that_is_gone_is_missing(project):
    project.commit({f"more/{name}": text.replace("Spare", "More") for name, text in go.files().items()})
    assert project.report(*ONCE, "--filter", "More").verdicts() == {"More": "added"}
    git_in(project.gate, "repo", "rm", "-r", "more")
    assert project.report(*ONCE).row("go/more")["verdict"] == "missing"


def test_the_base_keeps_its_place_and_its_unchanged_files_between_sessions(project, gate):
    project.report(*ONCE, "--filter", "Spare")
    (kept,) = gate.directory.glob(".cache/benchgate/work/*/base")
    os.utime(kept / "go.mod", (1, 1))
    (kept / "m.go").write_text("damaged")
    (kept / "stray.go").write_text("left by a build")
    assert project.report(*ONCE, "--filter", "Spare").row("Spare")["base"]["runs"] == 1
    assert (kept / "go.mod").stat().st_mtime == 1 and not (kept / "stray.go").exists()
    assert len(git_in(gate, "repo", "worktree", "list").splitlines()) == 1


@pytest.mark.parametrize("suite", ["", "[benchmark b]\nharness = go\n"])
def test_a_project_with_no_file_has_the_default_rules_for_a_change_that_adds_one(project, suite):
    project.commit({"benchgate.ini": suite + "[gate]\nthreshold = 900%\n"}, grows="slower")
    report = project.report("--max-runs", 1, "--base-ref", "HEAD~2", "--filter", "*grows*")
    assert report.row(go.ROWS["grows"])["threshold"] == 0.05 and "loosens the gate" in str(report["notes"])


def test_a_missing_toolchain_is_an_error_that_names_it(project, gate):
    (gate.directory / "bin").mkdir()
    (gate.directory / "bin/git").symlink_to(shutil.which("git"))
    message = gate.refusal("run", cwd=project.directory, env={"PATH": str(gate.directory / "bin")})
    assert "go is not on PATH" in message and "golang-go" in message


def test_validating_runs_each_row_once_and_finds_the_broken_one(project):
    project.commit(grows="raises")
    report = project.report("--validate-only", "--base-ref", "HEAD~")
    assert report.status == 1 and report.verdicts() == {"All/grows": "failed"}
    assert len(report.verdicts("failed-checks")) == 3


@pytest.mark.parametrize(
    "keys, words",
    [
        ("harness = gopher", "is not one of"),
        ("harness = go\ncommand = true", "command: cannot go with harness"),
        ("command = true\nflags = -x", "flags: needs harness"),
        ("harness = go\ndirectory = ../up", "inside the checkout"),
    ],
)
def test_a_mistake_in_the_section_is_named(gate, keys, words):
    gate.write("benchgate.ini", f"[benchmark b]\n{keys}\n")
    assert words in gate.refusal("run", "--base-dir", ".")
