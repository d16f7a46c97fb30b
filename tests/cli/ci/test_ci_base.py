"""The base that `run` takes from the CI job's own event."""
import json

import pytest

from support.git import branch, commit, git_in
from support.reading import cases

ZEROS, GONE = "0" * 40, "e" * 40
RUN = "run", "--command", "cat version >>$HOME/seen", "--min-runs=1", "--max-runs=1", "--fail-on=none"


@pytest.fixture
def commits(gate):
    """main is fork, later, newer, newest. topic is fork, topic, second. merge is topic merged into later."""
    branch(gate)
    commit(gate, "repo", "second")
    git_in(gate, "repo", "checkout", "--detach", "main")
    git_in(gate, "repo", "merge", "-s", "ours", "--no-commit", "topic")
    commit(gate, "repo", "merge")
    git_in(gate, "repo", "tag", "merge")
    git_in(gate, "repo", "checkout", "main")
    commit(gate, "repo", "newer")
    commit(gate, "repo", "newest")
    git_in(gate, "repo", "update-ref", "refs/remotes/origin/main", "main")
    git_in(gate, "repo", "checkout", "--detach")
    git_in(gate, "repo", "branch", "-D", "main")
    return dict(line.split() for line in git_in(gate, "repo", "log", "--all", "--format=%s %H").splitlines())


def github(name, **event):
    return {"GITHUB_EVENT_NAME": name, "event": {"repository": {"default_branch": "main"}, **event}}


def pull_request(name="pull_request"):
    return github(name, pull_request={"base": {"ref": "main", "sha": "@fork"}, "head": {"sha": "@second"}})


def gitlab(**variables):
    return {"GITLAB_CI": "true", "CI_DEFAULT_BRANCH": "main"} | {f"CI_{k}": v for k, v in variables.items()}


def run_job(gate, commits, head, job, *args, where="repo"):
    git_in(gate, where, "checkout", "--detach", commits[head])
    text = json.dumps(job)
    for name, sha in commits.items():
        text = text.replace(f'"@{name}"', f'"{sha}"')
    env = json.loads(text)
    env["GITHUB_EVENT_PATH"] = str(gate.directory / gate.write("event.json", env.pop("event", "")))
    return gate.run(*RUN, *args, env=env, cwd=gate.directory / where)


def assert_compared(gate, commits, done, base, head):
    assert done.returncode == 0, done.stderr
    assert {name for name in commits if name in gate.read("seen")} == {base, head}


@cases(
    "head, job, base",
    {
        "trial merge": ("merge", pull_request(), "later"),
        "pull request's head": ("second", pull_request(), "fork"),
        "merge queue": ("merge", github("merge_group", merge_group={"base_sha": "@later"}), "later"),
        "push of two commits": ("newest", github("push", before="@later"), "later"),
        "further push to a branch": ("second", github("push", before="@topic"), "fork"),
        "new branch": ("second", github("push", before=ZEROS), "fork"),
        "new branch without commits": ("newest", github("push", before=ZEROS), "newer"),
        "forced branch": ("second", github("push", before=GONE), "fork"),
        "forced main": ("newest", github("push", before=GONE, commits=[{"id": "@newer"}]), "later"),
        "forced main, old tip here": ("newest", github("push", before="@second"), "fork"),
        "schedule": ("newest", github("schedule"), "newer"),
        "merge request": (
            "second",
            gitlab(MERGE_REQUEST_DIFF_BASE_SHA="@fork", MERGE_REQUEST_TARGET_BRANCH_SHA=""),
            "fork",
        ),
        "merged results": (
            "merge",
            gitlab(MERGE_REQUEST_DIFF_BASE_SHA="@fork", MERGE_REQUEST_TARGET_BRANCH_SHA="@later"),
            "later",
        ),
        "merge train": (
            "merge",
            gitlab(MERGE_REQUEST_TARGET_BRANCH_SHA="@fork", MERGE_REQUEST_SOURCE_BRANCH_SHA="@second"),
            "later",
        ),
        "GitLab main": ("newest", gitlab(COMMIT_BEFORE_SHA="@later"), "later"),
        "GitLab new branch": ("second", gitlab(COMMIT_BEFORE_SHA=ZEROS), "fork"),
        "change request": ("second", {"CHANGE_TARGET": "main"}, "fork"),
        "Jenkins main": ("newest", {"JENKINS_URL": "x", "GIT_PREVIOUS_SUCCESSFUL_COMMIT": "@later"}, "later"),
        "Jenkins new branch": ("second", {"JENKINS_URL": "x"}, "fork"),
    },
)
def test_the_event_gives_the_base(gate, commits, head, job, base):
    assert_compared(gate, commits, run_job(gate, commits, head, job, "--base-ref", "auto"), base, head)


@pytest.mark.parametrize("args", [[], ["--base-ref", "auto"]])
def test_an_absent_or_automatic_base_is_taken_from_the_event(gate, commits, args):
    done = run_job(gate, commits, "newest", github("push", before="@later"), *args)
    assert_compared(gate, commits, done, "later", "newest")


def test_a_named_base_beats_the_event(gate, commits):
    done = run_job(gate, commits, "newest", github("push", before="@later"), "--base-ref", "HEAD~")
    assert_compared(gate, commits, done, "newer", "newest")


@pytest.mark.parametrize("ref", ["", "origin/"])
def test_a_ref_that_lost_its_name_is_refused(gate, commits, ref):
    done = run_job(gate, commits, "newest", github("push", before="@later"), "--base-ref", ref)
    assert done.returncode == 2 and "no such commit" in done.stderr


def test_a_force_push_that_left_no_trace_is_a_warning(gate, commits):
    done = run_job(gate, commits, "newest", gitlab(COMMIT_BEFORE_SHA=GONE))
    assert_compared(gate, commits, done, "newer", "newest")
    assert "only the last commit" in done.stderr


@cases(
    "job, message",
    {
        "no CI": ({}, "no job of GitHub Actions"),
        "no change checked out": (pull_request("pull_request_target"), "checks out the base itself"),
        "other event": (github("issue_comment"), "issue_comment event names no base"),
        "unreadable event": ({"GITHUB_EVENT_NAME": "push"}, "GITHUB_EVENT_PATH"),
        "default branch not fetched": (gitlab(DEFAULT_BRANCH="trunk"), "was not fetched"),
        "target not fetched": ({"CHANGE_TARGET": "trunk"}, "origin/trunk: no such commit"),
    },
)
def test_a_job_without_a_base_is_refused(gate, commits, job, message):
    done = run_job(gate, commits, "newest", job, "--base-ref", "auto")
    assert done.returncode == 2 and message in done.stderr


def test_a_shallow_clone_is_not_taken_for_a_force_push(gate, commits):
    git_in(gate, ".", "clone", "--depth=2", (gate.directory / "repo").as_uri(), "shallow")
    done = run_job(gate, commits, "newest", github("push", before="@later"), where="shallow")
    assert done.returncode == 2 and "fetch-depth: 0" in done.stderr
