"""A history follows git's ancestry, and a change is held to the entries that it descends from."""
import pytest

from support.git import git
from support.inputs import benchmark, results
from support.jobs import job_runs


def measured(gate, value, seed):
    return gate.write("job.json", results(benchmark("a", job_runs(value, seed, 0.005))))


def history_of(gate, values, order=1):
    """All commits have one date."""
    git(gate, "init", "-b", "main")
    commits = []
    for number in range(len(values)):
        git(gate, "commit", "--allow-empty", "-m", str(number))
        commits.append(git(gate, "rev-parse", "HEAD"))
    for seed, (commit, value) in list(enumerate(zip(commits, values)))[::order]:
        gate.run("history", "add", "store", measured(gate, value, seed), "--commit", commit)
    return commits


def verdict(gate, value):
    return gate.report("compare", "--history", "store", measured(gate, value, 99)).verdicts()["a"]


@pytest.mark.parametrize(
    "values, fork, value, wanted",
    [
        ([100] * 12 + [80] * 7, 10, 100, "unchanged"),
        ([100] * 12 + [150] * 2, -1, 100, "improvement"),
        ([100] * 12 + [50] * 2, -1, 100, "regression"),
        ([100] * 12 + [50], -1, 100, "regression"),
    ],
)
def test_a_branch_is_held_to_the_level_at_its_fork(gate, values, fork, value, wanted):
    git(gate, "switch", "--detach", history_of(gate, values)[fork])
    git(gate, "commit", "--allow-empty", "-m", "On a branch")
    assert verdict(gate, value) == wanted


def test_a_commit_is_not_held_to_its_own_entry(gate):
    history_of(gate, [100] * 12 + [150])
    assert verdict(gate, 150) == "regression"


def test_commits_of_one_date_are_in_the_order_of_their_ancestry(gate):
    commits = history_of(gate, [100] * 6, order=-1)
    points = gate.report("history", "report", "store")["benchmarks"][0]["points"]
    assert [point["commit"] for point in points] == commits
