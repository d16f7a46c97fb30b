"""The composite action's script, and the CI recipes as far as they can be checked without their services."""
import hashlib
import re
import shlex
import shutil
import subprocess
import tarfile

import pytest

from support.forge import github_job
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
    shutil.copy(ROOT / "ci/action", gate.directory / "the action/ci")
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


@needs_actionlint
def test_actionlint_accepts_the_workflows_and_their_use_of_the_action(gate):
    def lint():
        return subprocess.run(["actionlint"], cwd=gate.directory, capture_output=True, text=True)

    (gate.directory / ".git").mkdir()
    gate.write("tools/benchgate/action.yml", (ROOT / "action.yml").read_text())
    for path in WORKFLOWS:
        gate.write(f".github/workflows/{path.name}", path.read_text())
    done = lint()
    assert done.returncode == 0, done.stdout + done.stderr
    gate.write(".github/workflows/typo.yml", (RECIPES / "github/same-job.yml").read_text().replace("args:", "arg:"))
    assert 'input "arg" is not defined' in lint().stdout


# The history's recipe gates nothing.
GATES = [path for path in (*WORKFLOWS, *RECIPES.glob("gitlab/*"), *RECIPES.glob("jenkins/*")) if path.stem != "history"]


@pytest.mark.parametrize("path", GATES, ids=lambda p: p.name)
def test_each_recipe_publishes_junit_when_the_gate_fails(path):
    always = r"(- if: \${{ !cancelled\(\) }}\n +uses: actions/upload|when: always|always {)"
    assert re.search(rf"{always}((?!\n +- ).)*benchgate-junit\.xml", path.read_text(), re.S)


@cases(
    "recipe, pattern",
    {"gitlab": ("gitlab/gitlab-ci.yml", r">-\n(.*)\n  artifacts"), "jenkins": ("jenkins/Jenkinsfile", "'''(.*)'''")},
)
def test_the_scripts_for_other_services_run(gate, recipe, pattern):
    script = re.search(pattern, (RECIPES / recipe).read_text(), re.S)[1]
    executable(gate, "tools/benchgate/ci/benchgate", f'exec {shlex.quote(str(PROGRAM))} "$@" --command false')
    start = """git init -qb main && git -c user.name=a -c user.email=a@example.org commit -qm a --allow-empty
        git remote add origin . && CHANGE_TARGET=main CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse HEAD)\n"""
    script = start + (" ".join(script.split()) if "gitlab" in recipe else script)
    done = subprocess.run(["sh", "-ec", script], cwd=gate.directory, env=gate.env, capture_output=True, text=True)
    assert done.returncode == 1, done.stderr
    assert "<error" in gate.read("benchgate-junit.xml") and "Failed" in gate.read("benchgate-report.html")


@pytest.mark.parametrize("recipe", ["shards", "fork-comment"])
def test_a_gate_job_that_downloaded_nothing_still_reports(gate, forge, action, recipe):
    text = (RECIPES / f"github/{recipe}.yml").read_text().replace("${{ runner.temp }}", str(gate.directory))
    for step in re.findall("- run: (.*)", text):
        subprocess.run(step, shell=True, check=True, cwd=gate.directory, env={"RUNNER_TEMP": gate.directory})
    assert action(re.search("args: (compare .*)", text)[1]).returncode == 1
    assert "<error" in gate.read("benchgate-junit.xml") and "### ❌" in forge.bodies()[0]
