"""Getting benchgate into a job: the GitLab and Jenkins recipes' scripts, the cached build, and installing packages."""
import hashlib
import platform
import re

import shlex
import shutil
import subprocess
import tarfile

import pytest

from support.git import branch, git_in
from support.jenkins import archive
from support.program import PROGRAM, ROOT

# Stands in for the full build, which ci/test-install tries.
PACKAGE = """echo built >>"$HOME/builds"
cd "$(dirname "$0")/.." && tar -czf "$HOME/built.tar.gz" packaging && printf '%s\\n' "$HOME/built.tar.gz" a.deb"""


def executable(gate, name, body):
    (gate.directory / gate.write(name, f"#!/bin/sh\n{body}\n")).chmod(0o755)


def shell(gate, script, where=".", **env):
    command = ["bash", "-ec", script]
    return subprocess.run(command, cwd=gate.directory / where, env=gate.env | env, capture_output=True, text=True)


@pytest.fixture(autouse=True)
def source(gate):
    """A repository of benchgate whose build is a wrapper of the program under test, on a system that lacks nothing."""
    for name in "src/a.c", "plugins/a.c", "include/a.h", "meson.build", "meson_options.txt":
        gate.write(f"source/{name}", "")
    for name in "packaging/bin/benchgate", "ci/benchgate":
        executable(
            gate, f"source/{name}", f'[ "$1" = --version ] || exec {shlex.quote(str(PROGRAM))} "$@" --command false'
        )
    executable(gate, "source/ci/package", PACKAGE)
    gate.write("source/meson.build", "  version: '9.0.0',\n")
    for name in "download", "install", "setup.sh":
        shutil.copy(ROOT / "ci" / name, gate.directory / "source/ci")
    for step in ["init"], ["add", "."], ["commit", "-m", "first"]:
        git_in(gate, "source", *step)
    executable(gate, "bin/apt-get", 'echo chatter; exit "${APT_STATUS:-0}"')
    executable(gate, "bin/sudo", 'exec "$@"')
    executable(gate, "bin/dpkg-query", 'test "$3" != absent && echo installed')
    gate.env |= {"PATH": f"{gate.directory}/bin:{gate.env['PATH']}", "TMPDIR": str(gate.directory)}


def run_recipe(gate, service, address, digest=""):
    branch(gate)
    env = {"BENCHGATE_SOURCE": address, "BENCHGATE_REF": "HEAD", "BENCHGATE_SHA256": digest}
    if service == "jenkins":
        script = re.search("'''(.*)'''", (ROOT / "ci/recipes/jenkins/Jenkinsfile").read_text(), re.S)[1]
        return shell(gate, script, "repo", **env, CHANGE_TARGET="main", WORKSPACE_TMP=f"{gate.directory}/repo@tmp")
    recipe = (ROOT / "ci/recipes/gitlab/gitlab-ci.yml").read_text()
    before, script = re.search(r"- \|\n(.*)  script:\n.*- >-\n(.*)\n  after_script", recipe, re.S).groups()
    env |= {"GITLAB_CI": "true", "CI_MERGE_REQUEST_DIFF_BASE_SHA": git_in(gate, "repo", "rev-parse", "HEAD~")}
    return shell(gate, before + " ".join(script.split()), "repo", **env)


def tarball(gate):
    path = gate.directory / "benchgate.tar.gz"
    with tarfile.open(path, "w:gz") as packed:
        packed.add(gate.directory / "source/packaging", "benchgate-1")
    return path.as_uri(), hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.mark.parametrize("service", ["gitlab", "jenkins"])
@pytest.mark.parametrize("way", ["git", "tarball"])
def test_a_recipe_gets_benchgate_and_reports(gate, service, way):
    done = run_recipe(gate, service, *(tarball(gate) if way == "tarball" else [(gate.directory / "source").as_uri()]))
    assert done.returncode == 1, done.stderr
    assert "<error" in gate.read("repo/benchgate-junit.xml") and "Failed" in gate.read("repo/benchgate-report.html")


@pytest.mark.parametrize("service", ["gitlab", "jenkins"])
@pytest.mark.parametrize("digest", ["", "0" * 64])
def test_a_recipe_does_not_run_an_unchecked_tarball(gate, service, digest):
    done = run_recipe(gate, service, tarball(gate)[0], digest)
    assert done.returncode != 0 and "sha256sum" in done.stderr and not list(gate.directory.glob("repo/benchgate-*"))


def test_a_build_is_reused_until_the_source_changes(gate):
    def builds_after(script):
        done = shell(gate, script)
        assert done.returncode == 0, done.stderr
        return gate.read("builds").count("built")

    assert builds_after("source/ci/install cache") == 1
    assert builds_after("cp -r source elsewhere && elsewhere/ci/install cache") == 1
    assert builds_after("echo changed >source/src/a.c && source/ci/install cache") == 2
    assert builds_after("rm cache/bin/benchgate && source/ci/install cache") == 3


def test_apts_log_is_shown_only_if_it_fails(gate):
    script = ". source/ci/setup.sh; install_packages present absent"
    assert shell(gate, script).stderr == "Installing absent\n"
    done = shell(gate, script, APT_STATUS="100")
    assert done.returncode == 2 and "chatter" in done.stderr


@pytest.fixture
def release(gate):
    """Serves the source and a release of it, as a forge does, and returns the address of the source."""
    place = gate.directory / "source/releases/download/v9.0.0"
    place.mkdir(parents=True)
    tarball(gate)
    name = f"benchgate-9.0.0-linux-{platform.machine()}.tar.gz"
    shutil.copy(gate.directory / "benchgate.tar.gz", place / name)
    shell(gate, f". ../../../ci/setup.sh; source_key >SOURCE; sha256sum {name} >SHA256SUMS", place)
    with archive(gate.directory) as address:
        yield f"{address}/source/releases/download", place


@pytest.mark.parametrize("service", ["gitlab", "jenkins"])
def test_a_recipe_takes_the_release_in_place_of_building(gate, release, service):
    executable(gate, "source/ci/benchgate", "exit 9")
    git_in(gate, "source", "commit", "-am", "second")
    assert run_recipe(gate, service, (gate.directory / "source").as_uri()).returncode == 1
    assert "<error" in gate.read("repo/benchgate-junit.xml") and not (gate.directory / "builds").exists()


@pytest.mark.parametrize(
    "change, status, builds",
    [
        ("true", 0, False),
        ("echo new >source/src/a.c", 0, True),
        ("rm $PLACE/*.gz", 0, True),
        ("echo >>$PLACE/*.gz", 2, False),
    ],
)
def test_a_release_is_used_only_if_it_is_whole_and_of_this_source(gate, release, change, status, builds):
    address, place = release
    done = shell(gate, f"{change}; source/ci/install cache {address}", PLACE=str(place))
    assert (done.returncode, (gate.directory / "builds").exists()) == (status, builds), done.stderr
