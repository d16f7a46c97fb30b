"""`run` must leave the user's repository, build and machine as they were, and must not lose what it measured."""
import os
import signal

import pytest
from support.git import branch, commit, git_in
from support.running import (
    SLOWER,
    has_ended,
    lines,
    on_both_sides,
    run_suite,
    scripted,
    section,
    started,
    wait_until,
    write_suite,
)


def test_a_hooks_variables_reach_neither_git_nor_the_commands(gate):
    commit(gate, "library", "old")
    commit(gate, "repo", "first")
    git_in(gate, "repo", "submodule", "add", gate.directory / "library", "lib")
    commit(gate, "repo", "fork")
    gate.write("repo/version", "staged")
    git_in(gate, "repo", "add", ".")
    repository = gate.directory / "repo"
    local = set(git_in(gate, "repo", "rev-parse", "--local-env-vars").split()) - {"GIT_CONFIG_COUNT"}
    hook = {**dict.fromkeys(local, "1"), "GIT_DIR": f"{repository}/.git", "GIT_INDEX_FILE": f"{repository}/.git/index"}
    command = 'echo "$SIDE $(cat version lib/version)$(env | grep ^GIT_)" >>$HOME/log'
    assert run_suite(gate, "--base-ref", "HEAD", "--command", command, cwd=repository, env=hook).status == 0
    assert set(lines(gate)) == {"base forkold", "candidate stagedold"}
    assert git_in(gate, "repo", "status", "--short") == "M  version"


@pytest.mark.parametrize("env, seen", [({}, "cc||unset|unset"), ({"CC": "tcc", "CFLAGS": "-g"}, "tcc|-g|tcc|-g")])
@pytest.mark.parametrize("isolate", ["false", "true"])
def test_only_the_users_own_compiler_variables_are_exported(gate, env, seen, isolate):
    step = """set -u; echo "$CC|$CFLAGS|$(sh -c 'echo "${CC-unset}|${CFLAGS-unset}"')" >>$ROOT/log"""
    write_suite(
        gate, section("suite", setup=step), build=step, prepare=step, command=step, validate=step, isolate=isolate
    )
    assert run_suite(gate, env=env).status == 0 and set(lines(gate)) == {seen}


@pytest.mark.parametrize("ending", ["", "; sleep 600"], ids=["at its end", "at its timeout"])
def test_a_child_in_a_group_of_its_own_ends_with_its_run(gate, ending):
    daemon = "rm -f up; setsid sh -c 'echo $$ >>log; touch up; exec sleep 600' & until [ -e up ]; do :; done"
    survivors = "for pid in $(cat log); do kill -0 $pid && echo $pid >>survivors; done; true"
    run_suite(gate, "--base", survivors, "--candidate", daemon + ending, "--timeout", "1s", "--max-runs", 3)
    assert lines(gate) and all(map(has_ended, lines(gate))) and lines(gate, "survivors") == []


def test_a_daemon_of_the_setup_lasts_for_the_session(gate):
    daemon = "setsid sh -c 'echo $$ >$SIDE; exec sleep 600' >&- 2>&- & until [ -s $SIDE ]; do :; done"
    write_suite(gate, section("suite", setup=daemon), command="kill -0 $(cat $SIDE)")
    assert run_suite(gate).status == 0 and has_ended(lines(gate, "base")[0])


def test_the_next_run_clears_what_a_killed_one_left_but_not_a_live_ones(gate):
    branch(gate)
    temporary = gate.directory / "tmp"
    (temporary / "benchgate-MYNOTE").mkdir(parents=True)
    how = {"env": {"TMPDIR": str(temporary)}, "cwd": gate.directory / "repo"}

    def left():
        run_suite(gate, "--base-ref", "main", "--command", "true", **how)
        return len(os.listdir(temporary)), len(git_in(gate, "repo", "worktree", "list").splitlines())

    with started(gate, "run", "--base-ref", "main", "--command", "echo >>$HOME/log; sleep 600", **how) as child:
        wait_until(lambda: lines(gate))
        assert left() == (2, 2)
        child.send_signal(signal.SIGKILL)
        child.wait()
    assert left() == (1, 1)


@pytest.mark.parametrize("failing", ["1", "4", "[4-9]"], ids=["in the warm-up", "once", "from then on"])
@pytest.mark.parametrize("how", ["exit 1", "sleep 600", "exit 0"], ids=["fails", "hangs", "reports nothing"])
def test_a_base_that_fails_keeps_its_good_rounds(gate, failing, how):
    if (failing, how) == ("1", "sleep 600"):
        failing = "[12]"  # a rehearsal that hangs is tried again without its tracer
    flake = f'case $SIDE$(echo >>"$BIN.n"; wc -l <"$BIN.n") in base{failing}) {how} ;; esac; '
    report = gate.report(*on_both_sides(flake + scripted(gate, {"A": SLOWER})), "--timeout", "0.5s")
    assert report.verdicts() == {"A": "regression"} and "some rounds lack the base" in " ".join(
        report.row("A")["notes"]
    )


def test_a_deleted_file_of_each_is_missing(gate):
    for path in ("old/a.sh", "old/b.sh", "a.sh"):
        gate.write(path, "true\n")
    write_suite(gate, sides="", each="*.sh", command='sh "$IN"')
    report = run_suite(gate, "--base-dir", "old", "--fail-on", "missing")
    assert (report.status, report.verdicts()["a/b"]) == (1, "missing") and "b.sh" in str(report.row("a/b")["notes"])


@pytest.mark.parametrize(
    "keys, warns",
    [
        ({"build": "echo $N >program", "command": "cat program"}, True),
        ({"build": "echo $N >program # CMAKE_BINARY_DIR, OUTSIDE", "command": "cat program"}, True),
        ({"build": "echo $N >$SIDE; cp $SIDE program", "command": "cat program"}, True),
        ({"build": "echo $N >$BIN", "command": "cat $BIN"}, False),
        ({"build": "echo $N >$SIDE", "command": "cat ${SIDE}"}, False),
        ({"build": "touch shared", "command": "echo $N"}, False),
    ],
)
def test_sides_that_may_run_one_program_get_a_warning_that_is_saved(gate, keys, warns):
    write_suite(gate, sides=section("side base", N=1) + section("side candidate", N=2), **keys)
    # One build at a time, because two copies that create one file can collide.
    for report in (run_suite(gate, "--jobs", 1, "--save", "out"), gate.report("compare", "out")):
        assert any("measured twice" in note for note in report["notes"]) == warns


def test_a_base_that_is_the_candidate_gets_a_warning(gate):
    def notes(*base):
        return " ".join(run_suite(gate, *base, "--command", "true", cwd=gate.directory / "repo")["notes"])

    branch(gate)
    (gate.directory / "link").symlink_to("repo")
    assert "compared with itself" in notes("--base-ref", "HEAD") and "measured twice" in notes("--base-dir", "../link")
    assert "compared with itself" not in notes("--base-ref", "main")
