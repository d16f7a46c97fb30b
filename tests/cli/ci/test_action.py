"""The composite action's script, and the CI recipes as far as they can be checked without their services."""
import hashlib
import re
import shlex
import shutil
import subprocess
import tarfile

import pytest

from support.forge import github_job
from support.git import commit, git_in
from support.program import PROGRAM, ROOT
from support.reading import cases
from support.scenes import changed

RECIPES = ROOT / "ci/recipes"
WORKFLOWS = sorted(RECIPES.glob("github/*.yml"))
needs_actionlint = pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")


def executable(gate, name, body):
    path = gate.directory / gate.write(name, f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def action(gate, forge):
    """Runs action.yml's step with its own defaults and variables, but with the program that is under test."""
    github_job(gate, f"{forge.url}/api")
    executable(gate, "the action/ci/benchgate", f'exec {shlex.quote(str(PROGRAM))} "$@"')
    for script in "action", "keep-history":
        shutil.copy(ROOT / "ci" / script, gate.directory / "the action/ci")
    definition = (ROOT / "action.yml").read_text()
    defaults = dict(re.findall(r'^  ([\w-]+):\n(?:    .*\n)*?    default: "?(.*?)"?$', definition, re.M))

    def run(args, **inputs):
        inputs = defaults | {"args": args, "token": gate.env["GITHUB_TOKEN"]} | inputs
        env = {name: inputs[key] for name, key in re.findall(r"([A-Z_0-9]+): \${{ inputs\.(\S+) }}", definition)}
        env |= {"GITHUB_ACTION_PATH": str(gate.directory / "the action"), "RUNNER_TEMP": str(gate.directory)}
        command = ["bash", "-e", "-o", "pipefail", "-c", re.search("run: '(.*)'", definition)[1]]
        return subprocess.run(command, cwd=gate.directory, env=gate.env | env, capture_output=True, text=True)

    return run


def test_a_failed_gate_still_leaves_every_report(gate, forge, action):
    changed(gate, {"a": 2})
    assert action("compare base.txt\n  candidate.txt\n", key="arm").returncode == 1
    assert "<failure" in gate.read("benchgate-junit.xml") and "Failed" in gate.read("benchgate-report.html")
    assert gate.read("outputs") == "passed=false\nregressions=1\n"
    assert forge.bodies()[0].startswith("<!-- benchgate:arm -->")


def test_args_are_split_but_never_expanded(gate, forge, action):
    base, candidate = changed(gate, {"a": 1})
    gate.write("$(touch x) `touch x` *", gate.read(base))
    assert action(f"compare '$(touch x) `touch x` *' \"{candidate}\"", junit="", html="", token="").returncode == 0
    assert not forge.requests and not list(gate.directory.glob("benchgate-*")) + list(gate.directory.glob("x"))


def test_a_calibration_goes_to_the_summary(gate, action):
    base, _ = changed(gate, {"a": 1})
    jobs = [gate.write(f"job{i}", gate.read(base).replace("99.9", f"99.{i}")) for i in range(5)]
    assert action(f"calibrate {' '.join(jobs)}").returncode == 0
    assert "Job noise" in gate.read("summary.md") and "<testcase" in gate.read("benchgate-junit.xml")


def test_a_tarball_is_checked_and_used(gate, action):
    path = gate.directory / "packed.tar.gz"
    with tarfile.open(path, "w:gz") as tarball:
        tarball.add(executable(gate, "packed", 'echo packed "$@"'), "benchgate-1/bin/benchgate")
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    for place in path.name, path.as_uri():
        assert action("plugins", tarball=place, **{"tarball-sha256": digest.upper()}).stdout == "packed plugins\n"
        done = action("plugins", tarball=place, **{"tarball-sha256": "0" * 64})
        assert (done.returncode, done.stdout) == (2, "") and "does not match" in done.stderr


@cases(
    "args, inputs, message",
    {
        "empty": (" \n", {}, "args is empty"),
        "open quote": ("compare 'a b", {}, "never closed"),
        "unchecked URL": ("plugins", {"tarball": "file:///absent"}, "needs tarball-sha256"),
        "absent tarball": ("plugins", {"tarball": "absent"}, "could not be unpacked"),
    },
)
def test_bad_inputs_are_refused(action, args, inputs, message):
    done = action(args, **inputs)
    assert done.returncode == 2 and message in done.stderr


def test_benchgate_takes_the_place_of_the_steps_shell_so_that_a_cancel_reaches_it(gate):
    executable(gate, "installed/bin/benchgate", "echo $$")
    step = re.search("run: '(.*)'", (ROOT / "action.yml").read_text())[1]
    env = {"GITHUB_ACTION_PATH": ROOT, "INSTALLED_IN": gate.directory / "installed", "INPUT_ARGS": "plugins"}
    script = gate.directory / gate.write("step.sh", f"echo $$\n{step}\n")
    shell, program = subprocess.check_output(["bash", "-e", script], env=gate.env | env).split()
    assert shell == program


def test_later_steps_find_benchgate_on_their_path(gate, action):
    gate.env["GITHUB_PATH"] = gate.write("path", "")
    version = action("--version").stdout
    assert subprocess.check_output([gate.read("path").strip() + "/benchgate", "--version"], text=True) == version


def test_a_workspace_of_another_user_is_trusted(gate, action):
    commit(gate, ".", "second")
    gate.env["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    executable(gate, "the action/ci/benchgate", "git config user.name && git log -1 --format=%s")
    gate.env |= {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "user.name", "GIT_CONFIG_VALUE_0": "kept"}
    assert "safe.directory" in action("plugins").stderr
    gate.env["GITHUB_WORKSPACE"] = str(gate.directory)
    assert action("plugins").stdout == "kept\nsecond\n"


def test_a_partial_clone_gets_the_files_of_its_base(gate, action):
    for text in "first", "second":
        commit(gate, "origin", text)
    git_in(gate, "origin", "config", "uploadpack.allowFilter", "true")
    git_in(gate, ".", "clone", "--filter=blob:none", f"file://{gate.directory}/origin", "clone")
    (gate.directory / "clone/.git").rename(gate.directory / ".git")
    gate.env["GITHUB_SERVER_URL"] = "https://example.org"
    executable(gate, "the action/ci/benchgate", "rm -r origin && git cat-file blob HEAD~:version")
    assert action("run").stdout == "first"


def test_the_action_keeps_a_history(gate, action):
    git_in(gate, ".", "init", "--bare", "remote")
    commit(gate, ".", "first")
    git_in(gate, ".", "remote", "add", "origin", str(gate.directory / "remote"))
    done = action(f"keep-history {changed(gate, {'a': 1})[0]}")
    assert done.returncode == 0, done.stderr
    assert ".json.gz" in git_in(gate, "remote", "ls-tree", "-r", "benchmark-history")


@needs_actionlint
def test_actionlint_accepts_the_workflows_and_their_use_of_the_action(gate):
    def lint():
        return subprocess.run(["actionlint"], cwd=gate.directory, capture_output=True, text=True)

    (gate.directory / ".git").mkdir()
    gate.write("action/action.yml", (ROOT / "action.yml").read_text())
    for path in *WORKFLOWS, *ROOT.glob(".github/workflows/*"):
        # actionlint knows the inputs of local actions only.
        gate.write(f".github/workflows/{path.name}", path.read_text().replace("OWNER/benchgate@REF", "./action"))
    done = lint()
    assert done.returncode == 0, done.stdout + done.stderr
    gate.write(".github/workflows/typo.yml", gate.read(".github/workflows/same-job.yml").replace("args:", "arg:"))
    assert 'input "arg" is not defined' in lint().stdout


@needs_actionlint
def test_actionlint_accepts_the_actions_own_steps(gate):
    """It does not look into an action, so the steps become those of a workflow with the same inputs."""
    definition = (ROOT / "action.yml").read_text()
    names = re.findall(r"^  ([\w-]+):$", definition.partition("\noutputs:")[0], re.M)
    inputs = ", ".join(f"{name}: {{type: string}}" for name in names)
    start = f"on: {{workflow_call: {{inputs: {{{inputs}}}}}}}\njobs:\n job:\n  runs-on: ubuntu-latest\n"
    path = gate.write("steps.yml", start + definition.partition("using: composite\n")[2])
    done = subprocess.run(["actionlint", path], cwd=gate.directory, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


# Two recipes gate nothing.
GATES = [
    path
    for path in (*WORKFLOWS, *RECIPES.glob("gitlab/*"), *RECIPES.glob("jenkins/*"))
    if path.stem not in ("history", "notes")
]


@pytest.mark.parametrize("path", GATES, ids=lambda p: p.name)
def test_each_recipe_publishes_junit_when_the_gate_fails(path):
    always = r"(- if: \${{ !cancelled\(\) }}\n +uses: actions/upload|when: always|always {)"
    assert re.search(rf"{always}((?!\n +- ).)*benchgate-junit\.xml", path.read_text(), re.S)


@pytest.mark.parametrize("recipe", ["shards", "fork-comment"])
def test_a_gate_job_that_downloaded_nothing_still_reports(gate, forge, action, recipe):
    text = (RECIPES / f"github/{recipe}.yml").read_text().replace("${{ runner.temp }}", str(gate.directory))
    for step in re.findall("- run: (.*)", text):
        subprocess.run(step, shell=True, check=True, cwd=gate.directory, env={"RUNNER_TEMP": gate.directory})
    assert action(re.search("args: (compare .*)", text)[1]).returncode == 1
    assert "<error" in gate.read("benchgate-junit.xml") and "### ❌" in forge.bodies()[0]
