"""The cache of builds, and its size."""
import pytest
from support.archives import data
from support.reading import cases
from support.running import ONCE, failures, run_suite, section, started, wait_until, write_suite

# It lies outside the checkout, as a real one does, and reads files that no command names.
COMPILER = """#!/bin/sh
cat "$HOME/tools/system.h" local.h "$1" >"$BIN"
[ ! -e optional.h ] || cat optional.h >>"$BIN"
ls plugins >>"$BIN"
"""


class Project:
    def __init__(self, gate, build="$CC x.c"):
        self.gate = gate
        for name in ("tools/system.h", "tree/local.h", "tree/plugins/a", "tree/README", "tree/x.c"):
            gate.write(name, "\n")
        (gate.directory / gate.write("tools/cc", COMPILER)).chmod(0o755)
        gate.write("tree/benchgate.ini", "[side base]\n" + section("benchmark a", build=build, size="$BIN"))

    def is_cached(self, **env):
        home = self.gate.directory
        env = {"CC": f"{home}/tools/cc", "XDG_CACHE_HOME": f"{home}/cache", **env}
        self.report = run_suite(self.gate, "--jobs", 1, env=env, cwd=home / "tree")
        return "builds came from the cache" in self.report.stderr


def test_a_build_comes_from_the_cache_unless_something_that_it_used_has_changed(gate):
    project = Project(gate)
    assert not project.is_cached()
    gate.write("tree/README", "more")
    assert project.is_cached(GITHUB_RUN_ID="2") and project.report.row("a", "size")["candidate"]["median"] == 5


@cases(
    "file, env",
    {
        "source": ("tree/x.c", {}),
        "header": ("tree/local.h", {}),
        "system header": ("tools/system.h", {}),
        "file that was not found": ("tree/optional.h", {}),
        "listed directory": ("tree/plugins/b", {}),
        "compiler": ("tools/cc", {}),
        "variable": (None, {"LDFLAGS": "-s"}),
    },
)
def test_a_changed_input_is_built_again(gate, file, env):
    project = Project(gate)
    project.is_cached()
    assert project.is_cached()
    if file:
        with open(gate.directory / file, "a") as changed:
            changed.write("# more\n")
    assert not project.is_cached(**env)


@pytest.mark.parametrize("rest", ["touch $BIN.map", "cp $BIN copy", "echo $BIN >>$BIN"])
def test_a_build_is_not_reused_if_its_program_does_not_stand_alone(gate, rest):
    project = Project(gate, f"$CC x.c && {rest}")
    assert not project.is_cached() and not project.is_cached()


def test_a_failed_build_is_not_cached(gate):
    project = Project(gate, "$CC x.c; exit 1")
    assert not project.is_cached() and not project.is_cached() and failures(project.report)


def test_a_cached_program_runs(gate):
    gate.write("x.c", "int main(void) { return 0; }\n")
    write_suite(gate, inputs="x.c", build="$CC x.c -o $BIN", command="$BIN")
    run_suite(gate)
    again = run_suite(gate)
    assert again.status == 0 and "2 of 2 builds came from the cache" in again.stderr


def test_a_script_that_reads_the_side_gets_its_own_build_back(gate):
    gate.write("build.sh", "echo $SIDE >$BIN")
    write_suite(gate, inputs="build.sh", build="sh build.sh", size="$BIN")
    run_suite(gate)
    again = run_suite(gate)
    row = again.row("a", "size")
    assert "2 of 2 builds" in again.stderr and (row["base"]["median"], row["candidate"]["median"]) == (5, 10)


def test_a_program_that_holds_its_checkouts_path_is_reused_only_there(gate):
    for tree in ("one", "other"):
        gate.write(f"{tree}/x", "")
        gate.write(
            f"{tree}/benchgate.ini",
            "[side base]\n" + section("benchmark a", inputs="x", build="pwd >$BIN", size="$BIN"),
        )
    reused = ["cache" in run_suite(gate, cwd=gate.directory / tree).stderr for tree in ("one", "other", "one")]
    assert reused == [False, False, True]


def test_the_least_recently_used_build_goes_first(gate):
    def is_cached(name):
        write_suite(gate, build=f"head -c 100000 /dev/zero >$BIN; : {name}", size="$BIN")
        return "2 of 2 builds" in run_suite(gate, env={"BENCHGATE_CACHE_SIZE": "250kB"}).stderr

    assert [is_cached(name) for name in "ABACAB"] == [False, False, True, False, True, False]
    assert len(list(gate.directory.glob(".cache/benchgate/builds/*"))) == 2


def test_data_is_removed_only_when_no_run_uses_it(gate):
    def kept():
        return sorted(path.name for path in gate.directory.glob(".cache/benchgate/data/*/*"))

    def run_another():
        assert run_suite(gate, "--filter", "b", env={"BENCHGATE_CACHE_SIZE": "0"}).status == 0

    waiting = "touch began; until [ -e go ]; do sleep 0.01; done; cat $D/first"
    archives = data(gate, {"top/first": "1"}) + data(gate, {"top/second": "2"}, name="e")
    write_suite(gate, archives, section("benchmark b", data="e", command="true"), data="d", command=waiting)
    with started(gate, "run", *ONCE, "--filter", "a") as child:
        wait_until((gate.directory / "began").exists)
        run_another()
        gate.write("go", "")
        assert child.wait() == 0 and kept() == ["first", "second"]
    gate.write(".cache/benchgate/data/abandoned.partial/half", "1")
    run_another()
    assert kept() == ["second"]


@pytest.mark.parametrize("size", ["lots", "500", "5s", "-1GB"])
def test_a_bad_size_is_refused(gate, size):
    write_suite(gate, command="true")
    assert "BENCHGATE_CACHE_SIZE" in gate.refusal("run", env={"BENCHGATE_CACHE_SIZE": size})
