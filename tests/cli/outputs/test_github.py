"""The runner's files and commands, the events, and posting for a fork from a workflow_run job."""
import json
import subprocess

import pytest

from support.forge import HEAD, MARKER, TOKEN, artifact, github_job, workflow_run_event
from support.reading import cases
from support.scenes import LOG_COMMANDS, changed, log_commands_in, with_verdicts

QUICK_RUN = ["run", "--command", "true", "--min-runs", "3", "--max-runs", "3", "--fail-on", "none"]


@pytest.fixture(autouse=True)
def job(gate, forge):
    github_job(gate, f"{forge.url}/api")


def compare(gate, *args, **env):
    return gate.run("compare", *args, "-o", "github", env=env)


def relay(gate, forge, directory, **event):
    github_job(gate, f"{forge.url}/api", "workflow_run", workflow_run_event(**event), GITHUB_SHA="d" * 40)
    return compare(gate, directory)


def test_the_summary_and_outputs_are_appended_even_with_a_read_only_token(gate, forge):
    forge.fail("POST", 403)
    gate.write("summary.md", "earlier")
    gate.write("outputs", "earlier=1\n")
    assert compare(gate, *changed(gate, {"a": 2, "b": 3, "c": 1})).returncode == 1
    assert gate.read("summary.md").startswith("earlier\n### ❌ Benchmarks failed")
    assert gate.read("outputs") == "earlier=1\npassed=false\nregressions=2\n"


@pytest.mark.parametrize("room, is_written", [(40000, True), (100, False)])
def test_the_summary_stays_within_the_runners_limit(gate, room, is_written):
    gate.write("summary.md", "x" * (2**20 - room))
    done = compare(gate, *changed(gate, {f"row {i}": 2 for i in range(1000)}))
    assert len(gate.read("summary.md").encode()) <= 2**20 and done.returncode == 1
    assert ("failed" in gate.read("summary.md")) == is_written == ("is full" not in done.stderr)


def test_an_unwritable_summary_is_an_error_but_the_comment_is_posted(gate, forge):
    done = compare(gate, *changed(gate, {"a": 1}), GITHUB_STEP_SUMMARY="absent/summary.md")
    assert done.returncode == 2 and "absent/summary.md" in done.stderr and forge.comments


def test_the_ten_worst_rows_are_annotated(gate):
    lines = log_commands_in(compare(gate, *changed(gate, {f"row{i}": 2 + i for i in range(12)})).stdout)
    assert [line.split("::")[1].split()[:2] for line in lines] == [["error", f"title=row{i}"] for i in range(11, 1, -1)]


def test_a_suspect_is_a_warning_that_stays_out_of_piped_json(gate):
    report = gate.report("compare", *with_verdicts(gate, ["suspect", "improvement"]), "-o", "github")
    (line,) = log_commands_in(report.stderr)
    assert line.startswith("::warning title=suspect")


@pytest.mark.parametrize("name", [*LOG_COMMANDS, "a,file=b%0A"])
def test_a_name_stays_text_in_an_annotation(gate, name):
    done = compare(gate, *changed(gate, {name: 2}))
    (line,) = log_commands_in(done.stdout + done.stderr)
    _, properties, message = line.split("::", 2)
    assert "," not in properties and "%25" in message
    assert not [text for text in ("%0A", "##[", "##vso[") if text in line]


@pytest.mark.parametrize("name", ["push", "merge_group"])
def test_an_event_without_a_pull_request_has_no_comment_and_no_error(gate, forge, name):
    github_job(gate, f"{forge.url}/api", name, {"merge_group": {"head_ref": "gh-readonly-queue/main/pr-7-abc"}})
    done = compare(gate, *changed(gate, {"a": 1}))
    assert (done.returncode, done.stderr, forge.requests) == (0, "", [])
    assert "passed" in gate.read("summary.md") and gate.read("outputs") == "passed=true\nregressions=0\n"


@pytest.mark.parametrize("variable", ["GITHUB_TOKEN", "GITHUB_EVENT_NAME"])
def test_a_missing_variable_is_a_warning(gate, forge, variable):
    done = compare(gate, *changed(gate, {"a": 1}), **{variable: ""})
    assert done.returncode == 0 and variable in done.stderr and not forge.requests


def test_the_comment_names_the_real_head_and_links_the_run(gate, forge):
    job = {"GITHUB_SHA": "c" * 40, "GITHUB_SERVER_URL": forge.url, "GITHUB_RUN_ID": "9"}
    compare(gate, *changed(gate, {"a": 1}), **job)
    assert f"candidate `aaaaaaa` · [CI run]({forge.url}/org/project/actions/runs/9)" in forge.bodies()[0]


def test_a_measured_command_cannot_put_the_token_in_a_log(gate, forge):
    command = 'echo "saw <$GITHUB_TOKEN$BENCHGATE_GITLAB_TOKEN>" >&2; exit 1'
    done = gate.run("run", "--base=true", "--candidate", command, "-o", "github", env={"BENCHGATE_GITLAB_TOKEN": TOKEN})
    everything = done.stdout + done.stderr + forge.bodies()[0]
    assert "saw <>" in everything and TOKEN not in everything


def test_what_run_saves_for_a_pull_request_is_posted_by_a_later_workflow(gate, forge):
    git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org"]
    for step in ["init", "-b", "main"], ["commit", "--allow-empty", "-m", "base"], ["rev-parse", "HEAD"]:
        base = subprocess.check_output(git + step, cwd=gate.directory, env=gate.env, text=True).strip()
    for step in ["checkout", "-q", "--detach"], ["commit", "--allow-empty", "-m", "the runner's merge"]:
        subprocess.check_output(git + step, cwd=gate.directory, env=gate.env)
    assert gate.run(*QUICK_RUN, "--base-ref", "main", "--save", "saved").returncode == 0
    expected = {"pull_request_number": 7, "base_sha": base, "head_sha": HEAD["sha"]}
    expected |= {"head_branch": "faster", "head_repository": "fork/project"}
    assert json.loads(gate.read("saved/metadata.json")).items() >= expected.items()
    relay(gate, forge, "saved", html_url=f"{forge.url}/measuring")
    assert f"Base `{base[:7]}` → candidate `aaaaaaa` · [CI run]({forge.url}/measuring)" in forge.bodies()[0]


@cases(
    "metadata, pull, event, reason",
    {
        "newer commit": ({}, {"sha": "e" * 40}, {}, "has a newer commit"),
        "pull's branch": ({}, {"ref": "other"}, {}, "from another branch"),
        "pull's repository": ({}, {"repo": {"full_name": "other/project"}}, {}, "from another repository"),
        "deleted fork": ({}, {"repo": None}, {}, "from another repository"),
        "saved commit": ({"head_sha": "e" * 40}, {}, {}, "of another commit"),
        "saved branch": ({"head_branch": "other"}, {}, {}, "of another branch"),
        "saved repository": ({"head_repository": "other/project"}, {}, {}, "of another repository"),
        "saved number": ({}, {}, {"pull_requests": [{"number": 8}]}, "another pull request"),
        "unknown number": ({"number": 8}, {}, {}, "no such pull request"),
    },
)
def test_stale_results_are_not_posted(gate, forge, metadata, pull, event, reason):
    forge.pulls[0]["head"] = HEAD | pull
    done = relay(gate, forge, artifact(gate, changed(gate, {"a": 1}), **metadata), **event)
    assert done.returncode == 0 and not forge.comments
    assert "stale" in done.stderr and reason in done.stderr and reason in gate.read("summary.md")


@pytest.mark.parametrize("conclusion", ["failure", "cancelled", None])
def test_a_measuring_workflow_that_did_not_succeed_turns_the_comment_red(gate, forge, conclusion):
    saved = artifact(gate, changed(gate, {"a": 1}))
    assert relay(gate, forge, saved).returncode == 0 and "### ✅" in forge.bodies()[0]
    assert relay(gate, forge, saved, conclusion=conclusion).returncode != 0
    (body,) = forge.bodies()
    assert "### ❌" in body and "the measuring workflow did not succeed" in body


@pytest.mark.parametrize("conclusion", ["skipped", "action_required"])
def test_a_measuring_workflow_that_has_not_run_gives_no_comment_and_no_pass(gate, forge, conclusion):
    done = relay(gate, forge, artifact(gate, changed(gate, {"a": 1})), conclusion=conclusion)
    assert done.returncode == 1 and "waits for approval" in done.stderr and not forge.comments


def test_a_regression_is_not_also_reported_as_a_failed_workflow(gate, forge):
    assert relay(gate, forge, artifact(gate, changed(gate, {"a": 2})), conclusion="failure").returncode == 1
    assert "### ❌" in forge.bodies()[0] and "did not succeed" not in forge.bodies()[0]


def test_a_measuring_workflow_without_an_artifact_turns_the_comment_red(gate, forge):
    forge.add(f"{MARKER} green", "bot")
    (gate.directory / "saved/baseline").mkdir(parents=True)
    relay(gate, forge, "saved", conclusion="failure", pull_requests=[{"number": 7}])
    assert "### ❌" in forge.bodies()[0]


def test_a_workflow_that_a_push_started_posts_nothing(gate, forge):
    done = relay(gate, forge, artifact(gate, changed(gate, {"a": 1})), event="push")
    assert (done.returncode, done.stderr, forge.requests) == (0, "", [])


def test_a_forks_pull_request_is_looked_up_when_there_is_no_artifact(gate, forge):
    forge.add(f"{MARKER} green", "bot")
    (gate.directory / "saved/baseline").mkdir(parents=True)
    forge.pulls = [{"number": 6, "head": HEAD | {"sha": "e" * 40}}]
    assert "no comment was posted" in relay(gate, forge, "saved", conclusion="failure").stderr
    assert forge.requests[-1].path.endswith("head=fork%3Afaster") and "green" in forge.bodies()[0]
    forge.pulls.append({"number": 7, "head": HEAD})
    relay(gate, forge, "saved", conclusion="failure")
    assert "### ❌" in forge.bodies()[0]


def test_another_repositorys_pull_request_in_the_event_is_ignored(gate, forge):
    event = workflow_run_event(pull_requests=[{"number": 1, "base": {"repo": {"id": 6}}}])
    github_job(gate, f"{forge.url}/api", "workflow_run", event | {"repository": {"id": 5}})
    assert compare(gate, artifact(gate, changed(gate, {"a": 1}))).stderr == "" and forge.comments
