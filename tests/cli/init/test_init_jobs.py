"""The CI files that `init` writes, under a real workflow runner and against GitLab's schema."""
import json
import os
import shlex
import shutil
import subprocess

import pytest

from harness.projects import go
from support.forge import TOKEN, pull_request_event
from support.git import commit, git_in
from support.program import PROGRAM, ROOT
from support.projects import Project

STAND_IN = "runs:\n  using: composite\n  steps: [{run: 'true', shell: bash}]\n"
OTHER_ACTIONS = {"actions/setup-go@v6": ".", "actions/upload-artifact@v6": ".", "actions/cache@v5": "restore save"}


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not on PATH")


def local_actions(gate):
    """The action is the real one, with the program under test in place of its build. GitHub's own do nothing."""
    shutil.copytree(ROOT / "ci", gate.directory / "action/ci")
    shutil.copy(ROOT / "action.yml", gate.directory / "action")
    gate.write("action/ci/benchgate", f'#!/bin/sh\nexec {shlex.quote(str(PROGRAM))} "$@"\n')
    for script in "download", "install":
        gate.write(f"action/ci/{script}", '#!/bin/sh\n[ "$1" = --key ]\n')
    for directory in ".", "restore", "save":
        gate.write(f"idle/{directory}/action.yml", STAND_IN)
    places = {"team/benchgate@v2": "action", **dict.fromkeys(OTHER_ACTIONS, "idle")}
    return [f"--local-repository={name}={gate.directory / place}" for name, place in places.items()]


@needs("act")
@pytest.mark.timed
def test_the_workflow_goes_from_red_with_the_cause_to_green_after_an_acceptance(gate, forge):
    project = Project(gate, go)
    project.commit()
    commit(gate, "library", "first")
    git_in(gate, "repo", "submodule", "add", str(gate.directory / "library"), "library")
    project.run("init", "--ci", "github", "--source", "team/benchgate@v2")
    assert "submodules: recursive" in gate.read("repo/.github/workflows/benchgate.yml")
    project.commit()
    event = pull_request_event()
    event["pull_request"]["base"] = {"ref": "main"}
    git_in(gate, "repo", "checkout", "-b", "topic")
    project.commit(grows="slower")
    variables = {**project.env, "GITHUB_API_URL": f"{forge.url}/api", "GITHUB_REPOSITORY": "org/project"}
    command = ["act", "pull_request", "-P", "ubuntu-latest=-self-hosted", "--action-offline-mode", "--no-cache-server"]
    command += [
        "--use-gitignore=false",
        "-e",
        gate.directory / gate.write("event.json", event),
        "-s",
        f"GITHUB_TOKEN={TOKEN}",
    ]
    command += [*local_actions(gate), *(f"--env={name}={value}" for name, value in variables.items())]

    def job():
        return subprocess.run(command, cwd=project.directory, env=gate.env, capture_output=True, text=True)

    done = job()
    assert done.returncode != 0 and "audit" in "".join(forge.bodies()), done.stdout + done.stderr
    reason = "Benchgate-Accept: * up to 200%: it now audits"
    git_in(gate, "repo", "commit", "--amend", "--no-edit", "--trailer", reason)
    done = job()
    assert done.returncode == 0 and len(forge.bodies()) == 1 and "it now audits" in forge.bodies()[0], done.stdout


def write_a_project_with_pnpm(gate):
    for name, text in {
        "web/package.json": json.dumps({"vitest": "3"}),
        "web/a.bench.ts": "bench()",
        "pnpm-lock.yaml": "",
    }.items():
        gate.write(name, text)
    gate.write(".gitmodules", "")
    gate.run("init", "--ci", "gitlab")


def test_gitlabs_job_gets_the_projects_own_tools_and_no_token(gate):
    write_a_project_with_pnpm(gate)
    job = gate.read(".gitlab-ci.yml")
    assert (
        all(part in job for part in ("image: node:lts", "pnpm install", "GIT_SUBMODULE_STRATEGY"))
        and "TOKEN" not in job
    )


def test_the_checkout_fetches_the_files_of_lfs(gate):
    gate.write("a.bin", "")
    gate.write(".gitattributes", "*.bin filter=lfs\n")
    commit(gate, ".", "first")
    gate.run("init", "--ci", "github")
    assert "lfs: true" in gate.read(".github/workflows/benchgate.yml")


@needs("check-jsonschema")
def test_gitlabs_files_follow_its_schema(gate):
    def check(*files):
        command = ["check-jsonschema", "--builtin-schema", "vendor.gitlab-ci", *files]
        return subprocess.run(command, cwd=gate.directory, env=os.environ, capture_output=True, text=True)

    write_a_project_with_pnpm(gate)
    done = check(".gitlab-ci.yml", *ROOT.glob("ci/recipes/gitlab/*"))
    assert done.returncode == 0, done.stdout
    assert check(gate.write("typo.yml", gate.read(".gitlab-ci.yml").replace("expose_as", "expose"))).returncode != 0
