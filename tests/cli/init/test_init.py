"""init writes its files without harming any, and says what is left to do."""
import subprocess

import pytest

WORKFLOW = ".github/workflows/benchgate.yml"
GO = {"go.mod": "module example.org/m\n", "lex/lex_test.go": "func BenchmarkLex(b *testing.B) {}\n"}


def init(gate, *args, files=None):
    for name, text in (files or {}).items():
        gate.write(name, text)
    done = gate.run("init", *args)
    assert done.returncode == 0, done.stderr
    return done.stdout


def files_in(gate):
    return sorted(str(path.relative_to(gate.directory)) for path in gate.directory.rglob("*") if path.is_file())


def test_nothing_recognised_gives_an_example_that_works_once_uncommented(gate):
    said = init(gate)
    assert "No benchmark was recognised" in said and said.endswith("  benchgate run\n")
    assert gate.run("run", "--base-dir", ".").returncode == 2
    gate.write(
        "benchgate.ini", "\n".join(line[1:] for line in gate.read("benchgate.ini").splitlines() if line[1:2].strip())
    )
    assert sorted(gate.run("run", "--list").stdout.split()) == ["micro", "tool"]


@pytest.mark.parametrize("path", ["out.txt", "out #1.txt"])
def test_a_command_and_its_results_file_reach_the_suite_as_typed(gate, path):
    command = f"echo \"BenchmarkWork 1 $(cat cost) ns/op\" >'{path}' # @COMMAND@ \\n"
    init(gate, "--command", command, "--read", path, files={**GO, "cost": "200", "old/cost": "100"})
    assert f"command = {command}\n" in gate.read("benchgate.ini") and "\nduet" not in gate.read("benchgate.ini")
    assert list(gate.report("run", "--base-dir", "old", "--budget", "20s").verdicts().values()) == ["regression"]


@pytest.mark.parametrize("existing", ["benchgate.ini", WORKFLOW])
def test_a_file_in_the_way_stops_all_writing(gate, existing):
    gate.write(existing, "mine")
    assert f"{existing}: it exists already" in gate.refusal("init", "--ci", "github")
    assert (files_in(gate), gate.read(existing)) == ([existing], "mine")


def test_a_dangling_symlink_is_in_the_way(gate):
    (gate.directory / "benchgate.ini").symlink_to("elsewhere")
    assert "benchgate.ini" in gate.refusal("init")
    assert files_in(gate) == []


def test_a_failed_write_takes_back_the_earlier_file(gate):
    gate.write(".github", "not a directory")
    assert ".github" in gate.refusal("init", "--ci", "github")
    assert files_in(gate) == [".github"]


@pytest.mark.parametrize(
    "theirs, ours, advice",
    [(".gitlab-ci.yml", ".gitlab/benchgate.yml", "include:"), ("Jenkinsfile", "Jenkinsfile.benchgate", "stage")],
)
def test_an_existing_pipeline_picks_the_system_and_gets_a_file_beside_it(gate, theirs, ours, advice):
    assert advice in init(gate, files={theirs: "mine"})
    assert files_in(gate) == sorted(["benchgate.ini", theirs, ours]) and gate.read(theirs) == "mine"


def test_a_gitlab_remote_picks_gitlab(gate):
    subprocess.run(
        "git init -q && git remote add origin git@gitlab.example.org:a/b",
        shell=True,
        cwd=gate.directory,
        env=gate.env,
        check=True,
    )
    assert "Wrote .gitlab-ci.yml" in init(gate)


def test_a_subdirectory_gets_no_ci_file(gate):
    subprocess.run("git init -q && mkdir sub", shell=True, cwd=gate.directory, env=gate.env, check=True)
    assert "repository's root" in gate.refusal("init", cwd=gate.directory / "sub")
    assert gate.run("init", "--ci", "none", cwd=gate.directory / "sub").returncode == 0
    assert [path.name for path in (gate.directory / "sub").iterdir()] == ["benchgate.ini"]


@pytest.mark.parametrize(
    "system, path", [("github", WORKFLOW), ("gitlab", ".gitlab-ci.yml"), ("jenkins", "Jenkinsfile")]
)
def test_without_a_source_the_placeholder_is_named(gate, system, path):
    placeholder = next(word for word in init(gate, "--ci", system).split() if "OWNER" in word)
    assert placeholder in gate.read(path)


@pytest.mark.parametrize(
    "system, source, path, expected",
    [
        ("github", "team/gate@v1", WORKFLOW, ["uses: team/gate@v1\n"]),
        ("github", "https://github.com/team/gate.git#v1", WORKFLOW, ["uses: team/gate@v1\n"]),
        ("gitlab", "team/gate@1.10", ".gitlab-ci.yml", [": https://github.com/team/gate.git\n", "REF: '1.10'\n"]),
        ("gitlab", "https://example.org/gate.tar.gz", ".gitlab-ci.yml", [": https://example.org/gate.tar.gz\n"]),
        (
            "jenkins",
            "git@example.org:team/gate.git#v1",
            "Jenkinsfile",
            ["'git@example.org:team/gate.git'", "REF = 'v1'"],
        ),
    ],
)
def test_the_source_replaces_the_placeholder(gate, system, source, path, expected):
    said = init(gate, "--ci", system, "--source", source)
    assert [text for text in expected if text not in gate.read(path)] == []
    assert "OWNER" not in gate.read(path) + said and ("SHA256" in said) == source.endswith(".tar.gz")


@pytest.mark.parametrize(
    "system, path, steps",
    [
        ("github", WORKFLOW, "\n      - uses: actions/setup-go@v6\n        with:\n"),
        ("gitlab", ".gitlab-ci.yml", "\n  image: golang:1\n"),
    ],
)
def test_the_ci_file_installs_the_projects_tools(gate, system, path, steps):
    init(gate, "--ci", system, files=GO)
    assert steps in gate.read(path)


@pytest.mark.parametrize(
    "args, cause",
    [
        (["--ci", "travis"], "travis"),
        (["--read", "-"], "--command"),
        (["--command", "a\nb"], "one line"),
        (["--command", " "], "--command"),
        (["directory"], "no operand"),
        (["--ci", "none", "--source", "a/b@c"], "--source"),
        (["--source", "team/gate"], "OWNER/REPO@REF"),
        (["--source", "a/b@c\nrun: x"], "OWNER/REPO@REF"),
        (["--ci", "jenkins", "--source", "https://example.org/it's.git"], "--source"),
        (["--ci", "gitlab", "--source", "https://me:word@example.org/a.git"], "password"),
    ],
)
def test_bad_arguments_write_nothing(gate, args, cause):
    assert cause in gate.refusal("init", *args)
    assert files_in(gate) == []
