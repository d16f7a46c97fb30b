"""ci/keep-history, against a bare repository on disk."""
import subprocess

import pytest
from support.git import git
from support.inputs import timings
from support.program import PROGRAM, ROOT


@pytest.fixture(autouse=True)
def origin(gate):
    git(gate, "init", "--initial-branch=main", "seed")
    git(gate, "-C", "seed", "commit", "--allow-empty", "-m", "First")
    git(gate, "clone", "--bare", "seed", "origin.git")


def checkout(gate, name):
    git(gate, "clone", "--depth=1", (gate.directory / "origin.git").as_uri(), name)
    return name


def keep(gate, clone, ns):
    path = gate.directory / gate.write(f"{ns}.json", timings({"a": ns}))
    env = {**gate.env, "BENCHGATE": str(PROGRAM)}
    return subprocess.run([ROOT / "ci/keep-history", path], cwd=gate.directory / clone, env=env).returncode


def entries(gate):
    return git(gate, "-C", "origin.git", "ls-tree", "--name-only", "benchmark-history").split()


def lose_a_race(gate, ns):
    """A job whose push is overtaken by another job's, which measured `ns`."""
    rival = gate.directory / checkout(gate, "rival")
    path = gate.directory / gate.write("rival.json", timings({"a": ns}))
    script = f"rm \"$0\"; unset $(git rev-parse --local-env-vars); cd '{rival}' && '{ROOT}/ci/keep-history' '{path}'"
    hook = gate.write(f"{checkout(gate, 'job')}/.git/hooks/pre-push", f"#!/bin/sh\n{script}\n")
    (gate.directory / hook).chmod(0o755)
    return keep(gate, "job", 100)


def test_it_starts_the_branch_and_adds_to_it(gate):
    assert [keep(gate, checkout(gate, name), ns) for name, ns in (("a", 100), ("b", 101), ("c", 101))] == [0, 0, 0]
    assert len(entries(gate)) == 2
    (commit,) = gate.report("history", "report", "c/benchmark-history")["commits"]
    assert (commit["commit"], commit["subject"]) == (git(gate, "-C", "origin.git", "rev-parse", "main"), "First")


def test_a_lost_race_keeps_both_entries(gate):
    assert lose_a_race(gate, 101) == 0 and len(entries(gate)) == 2


def test_an_unreachable_remote_starts_no_history(gate):
    git(gate, "-C", checkout(gate, "job"), "remote", "set-url", "origin", str(gate.directory / "gone"))
    assert keep(gate, "job", 100) == 2 and not (gate.directory / "job/benchmark-history").exists()


def test_a_race_with_the_same_results_is_no_conflict(gate):
    assert lose_a_race(gate, 100) == 0 and len(entries(gate)) == 1


def test_a_runner_may_reuse_its_checkout_cleaned_or_not(gate):
    assert [keep(gate, checkout(gate, "job"), 100), keep(gate, "job", 101)] == [0, 0]
    git(gate, "-C", "job", "clean", "-ffdx")
    assert keep(gate, "job", 102) == 0 and len(entries(gate)) == 3


def test_a_branch_that_only_ends_in_the_name_is_not_the_history(gate):
    git(gate, "-C", "origin.git", "branch", "fix/benchmark-history")
    assert keep(gate, checkout(gate, "job"), 100) == 0 and len(entries(gate)) == 1
