"""The github plugin against a real server."""
import re
import shutil
import subprocess

import pytest

from support.forge import MARKER, artifact, github_job, pull_request_event, workflow_run_event
from support.git import git
from support.gitea import running_gitea
from support.program import PROGRAM, ROOT
from support.running import wait_until
from support.scenes import AWKWARD_NAMES, changed

pytestmark = pytest.mark.skipif(not shutil.which("gitea"), reason="gitea is not on PATH")


@pytest.fixture(scope="module")
def gitea():
    with running_gitea() as server:
        server.owner, server.stranger = server.add_user("owner"), server.add_user("stranger")
        yield server


class PullRequest:
    def __init__(self, gitea, gate):
        self.gitea, self.gate, self.repository = gitea, gate, f"owner/{gate.directory.name}"
        gitea.call(gitea.owner, "POST", "/user/repos", name=gate.directory.name, auto_init=True, default_branch="main")
        self.call("POST", "/contents/a", content="YQ==", new_branch="faster")
        self.head = self.call("POST", "/pulls", title="Faster", head="faster", base="main")["head"]

    def call(self, method, path, token=None, **body):
        return self.gitea.call(token or self.gitea.owner, method, f"/repos/{self.repository}{path}", **body)

    def bodies(self):
        return [comment["body"] for comment in self.call("GET", "/issues/1/comments")]

    def compare(self, *args, token=None, job=None):
        job = job or ("pull_request", pull_request_event(self.head, 1))
        variables = {"GITHUB_REPOSITORY": self.repository, "GITHUB_TOKEN": token or self.gitea.owner}
        github_job(self.gate, self.gitea.api, *job, **variables)
        done = self.gate.run("compare", *args, "-o", "github")
        assert done.returncode in (0, 1), done.stderr
        return done


@pytest.fixture
def pull(gitea, gate):
    return PullRequest(gitea, gate)


def test_one_comment_for_each_key_and_a_strangers_copy_is_left_alone(gate, gitea, pull):
    pull.call("POST", "/issues/1/comments", gitea.stranger, body=f"{MARKER} pasted")
    pull.compare(*changed(gate, {"a": 1}))
    pull.compare(*changed(gate, {"a": 1}), "--set", "github.key=arm")
    pull.compare(*changed(gate, dict.fromkeys(AWKWARD_NAMES, 2)))
    pasted, default, arm = pull.bodies()
    assert pasted == f"{MARKER} pasted" and "### ✅" in arm
    assert default.strip() == f"{MARKER}\n" + gate.read("summary.md").strip() and "### ❌" in default


def test_tokens_with_few_rights(gate, gitea, pull):
    pair = changed(gate, {"a": 1})
    done = pull.compare(*pair, token=gitea.token("owner", "read:issue,read:user"))
    assert done.returncode == 0 and "may not write" in done.stderr and not pull.bodies()
    nameless = gitea.token("owner", "write:issue")
    assert "author=owner" in pull.compare(*pair, token=nameless).stderr
    assert pull.compare(*pair, "--set", "github.author=owner", token=nameless).stderr == ""
    assert len(pull.bodies()) == 1


def test_a_renamed_repository_redirects(gate, pull):
    pull.call("PATCH", "", name="renamed")
    pull.compare(*changed(gate, {"a": 2}))
    pull.compare(*changed(gate, {"a": 1}))
    (body,) = pull.bodies()
    assert "### ✅" in body


def test_saved_results_are_posted_only_while_they_are_fresh(gate, pull):
    job = "workflow_run", workflow_run_event(pull.head)
    pull.compare(artifact(gate, changed(gate, {"a": 2}), pull.head, 1), job=job)
    pull.call("POST", "/contents/b", content="Yg==", branch="faster")
    assert "newer commit" in pull.compare(artifact(gate, changed(gate, {"a": 1}), pull.head, 1), job=job).stderr
    (body,) = pull.bodies()
    assert "### ❌" in body


def test_a_measuring_workflow_that_left_nothing_is_reported(gate, pull):
    (gate.directory / "saved/baseline").mkdir(parents=True)
    pull.compare("saved", job=("workflow_run", workflow_run_event(pull.head, conclusion="failure")))
    (body,) = pull.bodies()
    assert "did not succeed" in body


def test_from_init_to_a_red_comment_and_to_a_green_one_after_the_trailer(gate, gitea):
    gitea.call(gitea.owner, "POST", "/user/repos", name="scratch")
    remote = gitea.api.replace("/api/v1", "/owner/scratch.git").replace("//", f"//owner:{gitea.owner}@")
    git(gate, "init", "-b", "main")
    git(gate, "remote", "add", "origin", remote)

    def push(nanoseconds, message):
        gate.write("result", f"BenchmarkParse 1000 {nanoseconds}.000 ns/op\n")
        git(gate, "add", "result", "benchgate.ini", ".github")
        git(gate, "commit", "--allow-empty", "-m", message)
        git(gate, "push", "origin", "HEAD")

    def call(method, path, **body):
        return gitea.call(gitea.owner, method, f"/repos/owner/scratch{path}", **body)

    def run_the_workflow():
        wait_until(lambda: call("GET", "/pulls/1")["head"]["sha"] == git(gate, "rev-parse", "HEAD"))
        job = {"GITHUB_REPOSITORY": "owner/scratch", "GITHUB_TOKEN": gitea.owner, "GITHUB_BASE_REF": "main"}
        github_job(gate, gitea.api, "pull_request", {"number": 1, "pull_request": call("GET", "/pulls/1")}, **job)
        (args,) = re.findall("args: (.*)", gate.read(".github/workflows/benchgate.yml"))
        env = {**gate.env, "GITHUB_ACTIONS": "true", "INPUT_ARGS": args, "INSTALLED_IN": str(gate.directory)}
        status = subprocess.run(ROOT / "ci/action", cwd=gate.directory, env=env, timeout=300).returncode
        (comment,) = call("GET", "/issues/1/comments")
        return status, comment["body"]

    (gate.directory / "bin").mkdir()
    (gate.directory / "bin/benchgate").symlink_to(PROGRAM)
    assert gate.run("init", "--ci", "github", "--command", "cat result", "--read", "-").returncode == 0
    push(100, "Add the gate")
    git(gate, "checkout", "-b", "checks")
    push(150, "Check the input")
    wait_until(lambda: len(call("GET", "/branches") or []) == 2)
    call("POST", "/pulls", title="Check the input", head="checks", base="main")

    status, comment = run_the_workflow()
    assert status == 1 and "### ❌" in comment
    (trailer,) = re.findall("^Benchgate-Accept: .*", comment, re.M)
    push(150, "Accept the cost\n\n" + trailer.replace("REASON", "bad input crashed it"))
    status, comment = run_the_workflow()
    assert status == 0 and "passed: 1 accepted regression" in comment and "bad input crashed it" in comment
