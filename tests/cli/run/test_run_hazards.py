"""What `run` could get wrong or destroy without any sign of it."""
import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.git import git
from support.pull_request import RUN, commit, start
from support.running import failures, has_ended, run_suite, section, started, wait_until, write_suite

TWO_TREES = ("run", "--base-dir", "../old", "--max-runs", 5)


@pytest.mark.parametrize(
    "old, new, fails", [("true", "exit 1", True), ("exit 1", "exit 1", False), ("true", "exec yes", False)]
)
def test_a_pipeline_fails_if_its_first_program_does_only_for_the_candidate(gate, old, new, fails):
    gate.write("old/work.sh", old)
    gate.write("new/work.sh", new)
    gate.write("new/benchgate.ini", "[benchmark a]\ncommand = sh work.sh | head -n 1\n")
    assert ("pipeline" in failures(gate.report(*TWO_TREES, cwd=gate.directory / "new")).get("a", "")) == fails


@pytest.mark.parametrize("key", ["read", "same_output"])
def test_a_file_that_the_command_appends_to_keeps_what_it_held(gate, key):
    gate.write("log.csv", "earlier,1,ms\n")
    write_suite(gate, command="echo p,1,ms >>log.csv", **{key: "log.csv"})
    assert run_suite(gate).status == 0 and gate.read("log.csv").startswith("earlier,1,ms\n")


def test_saving_spares_the_metadata_of_another_program(gate):
    gate.write("out/metadata.json", {"title": "mine"})
    assert "is not benchgate's" in gate.refusal("run", "--base", "true", "--candidate", "true", "--save", "out")
    assert "mine" in gate.read("out/metadata.json")


def test_two_sessions_in_one_checkout_take_turns(gate):
    write_suite(gate, command="mkdir busy && sleep 0.1 && rmdir busy && echo 1.5 >out.txt", read="out.txt")
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda _: run_suite(gate).status, range(3))) == [0, 0, 0]


def test_a_daemon_of_setup_ends_with_a_session_that_is_killed(gate):
    write_suite(
        gate, section("suite", setup="setsid sleep 300 >&- 2>&- & echo $! >pid"), command="touch runs; sleep 300"
    )
    with started(gate, "run") as child:
        wait_until((gate.directory / "runs").exists)
        assert not has_ended(int(gate.read("pid")))
        child.send_signal(signal.SIGKILL)
    wait_until(lambda: has_ended(int(gate.read("pid"))))


def test_resuming_refuses_another_program_that_git_cannot_see(gate):
    gate.write("a.c", "int main(void) { return 0; }")
    write_suite(gate, build="cc *.c -o $BIN", command="$BIN")
    run_suite(gate, "--save", "out")
    gate.write("b.c", "int more(void) { return 1; }")
    assert "another program" in gate.refusal("run", "--save", "out", "--resume")


def test_a_temporary_directory_that_runs_nothing_is_an_error(gate):
    mounts = [line.split() for line in open("/proc/mounts")]
    places = [
        place
        for _, place, kind, options, *_ in mounts
        if kind == "tmpfs" and "noexec" in options and os.access(place, os.W_OK)
    ]
    if not places:
        pytest.skip("no directory is mounted with noexec")
    write_suite(gate, build="cp /bin/true $BIN", command="$BIN")
    assert "noexec" in gate.refusal("run", env={"TMPDIR": places[0]})


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs git-lfs")
@pytest.mark.parametrize("has_data", [True, False])
@pytest.mark.parametrize("text", ["old data", "new data"])
def test_the_base_gets_the_files_of_git_lfs_as_the_candidate_has_them(gate, has_data, text):
    suite = "[benchmark a]\ncommand = wc -c <data.bin\nread = -\n"
    start(gate, ini=suite)
    git(gate, "lfs", "install", "--local")
    git(gate, "lfs", "track", "*.bin")
    for content in ("old data", text):
        git(gate, "add", ".gitattributes", gate.write("data.bin", content))
        git(gate, "branch", "--force", "main")
        commit(gate, 100, ini=suite)
    if has_data:
        git(gate, "config", "filter.lfs.process", "git-lfs filter-process --skip")
    else:
        gate.write("data.bin", git(gate, "cat-file", "blob", "HEAD:data.bin") + "\n")
    row = gate.report(*RUN, "--no-skip").row("a", "value")
    assert row["change"] == 0 and (row["base"]["value"] == len(text)) == has_data


@pytest.mark.timed
def test_work_before_an_exec_is_counted(gate):
    work = "int main(int n, char **v) { for (volatile long i = atol(v[1]); i; i--); execvp(v[2], v + 2); }"
    gate.write("w.c", f"#include <stdlib.h>\n#include <unistd.h>\n{work}")
    subprocess.run("cc -O1 w.c -o w", shell=True, cwd=gate.directory, check=True)
    sides = "--base", "./w 1000000 ./w 1 true", "--candidate", "./w 5000000 ./w 1 true"
    report = gate.report("run", *sides, "--measure", "instructions", "--max-runs", 3)
    assert list(report.verdicts("instructions").values()) == ["regression"]
