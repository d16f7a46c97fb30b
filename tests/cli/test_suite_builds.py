"""Setup, builds and their cache."""
import subprocess

import pytest
from support.reading import cases
from support.running import failures, lines, notes, run_suite, section, write_suite

# It lies outside the checkout, as a real one does, and has a second program like GCC's cc1.
COMPILER = """#!/bin/sh
case $1 in
--version) cat "$HOME/tools/version" ;;
-print-prog-name=cc1) echo "$HOME/tools/cc1" ;;
-print-*) ;;
*) echo >>"$HOME/log"; cat "$IN" >"$BIN" ;;
esac
"""


def test_setup_then_all_builds_then_the_timing(gate):
    steps = {"build": "echo build >>log", "command": "echo run >>log"}
    write_suite(gate, section("suite", setup="echo $SIDE >>log"), section("benchmark b", **steps), **steps)
    run_suite(gate)
    assert lines(gate) == ["base", "candidate"] + ["build"] * 4 + ["run"] * 8


@pytest.mark.parametrize("side, verdict", [("candidate", "failed"), ("base", "unavailable")])
def test_a_failed_setup_breaks_its_side(gate, side, verdict):
    write_suite(gate, section("suite", setup=f"echo why; [ $SIDE != {side} ]"), command="true")
    report = run_suite(gate)
    assert report.verdicts() == {"a": verdict} and "setup failed (exit status 1): why" in notes(report)


def test_jobs_bounds_the_builds_at_once(gate):
    meet = "touch $SIDE; until [ -e base ] && [ -e candidate ]; do sleep 0.01; done"
    write_suite(gate, build=meet, build_timeout="60s", command="true")
    assert run_suite(gate, "--jobs", 2).status == 0
    write_suite(gate, build="echo start >>log; sleep 0.1; echo end >>log", command="true")
    run_suite(gate, "--jobs", 1)
    assert lines(gate) == ["start", "end"] * 2


def test_size_is_exact_and_needs_no_command(gate):
    sides = section("side base", N=1000) + section("side candidate", N=1060)
    write_suite(gate, sides=sides, build="head -c $N /dev/zero >$BIN", size="$BIN")
    (row,) = gate.report("run")["benchmarks"]
    assert (row["metric"], row["verdict"], row["candidate"]["median"]) == ("size", "regression", 1060)


def test_builds_that_may_overwrite_each_other_are_warned_of(gate):
    write_suite(gate, build="touch program", command="true")
    assert "measured twice" in str(run_suite(gate))


class Project:
    def __init__(self, gate, build="$CC $CFLAGS $IN -o $BIN", source="int a;\n"):
        self.gate = gate
        for name in ("tools/version", "tools/cc1", "tools/outer.h", "tree/local.h", "tree/inc/x.h", "tree/tool.sh"):
            gate.write(name, "\n")
        (gate.directory / gate.write("tools/cc", COMPILER)).chmod(0o755)
        gate.write("tree/x.c", source)
        gate.write("tree/benchgate.ini", "[side base]\n" + section("benchmark a", each="*.c", build=build, size="$BIN"))

    def builds(self, **env):
        self.gate.write("log", "")
        home = self.gate.directory
        env = {"CC": f"{home}/tools/cc", "XDG_CACHE_HOME": f"{home}/cache", **env}
        self.report = run_suite(self.gate, "--jobs", 1, env=env, cwd=home / "tree")
        return len(lines(self.gate))


def test_an_unchanged_build_comes_from_the_cache(gate):
    project = Project(gate, source="#include <stdio.h>\n")
    assert project.builds() > 0 and project.builds(UNRELATED="1") == 0
    assert project.report.row("a/x", "size")["candidate"]["median"] == 19
    assert "2 of 2 builds came from the cache" in project.report.stderr
    assert len(list(gate.directory.glob("cache/benchgate/builds/*"))) == 1


@cases(
    "file, env",
    {
        "source": ("tree/x.c", {}),
        "named header": ("tools/outer.h", {}),
        "compiler": ("tools/cc", {}),
        "compiler's version": ("tools/version", {}),
        "compiler proper": ("tools/cc1", {}),
        "flags": (None, {"CFLAGS": "-O3"}),
        "named variable": (None, {"EXTRA": "-g"}),
        "implicit variable": (None, {"LDFLAGS": "-s"}),
    },
)
def test_a_changed_input_is_built_again(gate, file, env):
    project = Project(gate, "$CC $CFLAGS $EXTRA -include $HOME/tools/outer.h $IN -o $BIN")
    project.builds()
    assert project.builds() == 0
    if file:
        gate.write(file, gate.read(file) + "# more\n")
    assert project.builds(**env) > 0


@cases(
    "rest, source",
    {
        "local header": ("", '#include "local.h"\n'),
        "computed header": ("", "#include HEADER\n"),
        "include path": ("-Iinc", ""),
        "system include path": ("-isysteminc", ""),
        "forced header": ("-include local.h", ""),
        "attached forced header": ("-includelocal.h", ""),
        "script": ("&& sh tool.sh", ""),
        "module": ("-m tool", ""),
        "implied profile": ("-fprofile-use", ""),
        "default value": ("-include ${HEADER:-local.h}", ""),
        "shell variable": ("; N=local; cat $N.h", ""),
        "home": ("-include ~/tools/outer.h", ""),
        "glob": ("*.h", ""),
        "substitution": ("$(echo)", ""),
        "beside the input": ("${IN%.c}.h", ""),
        "this CPU": ("-march=native", ""),
        "second product": ("&& touch $BIN.map", ""),
        "product in the checkout": ("&& cp $BIN copy", ""),
    },
)
def test_a_build_with_unknown_inputs_or_products_is_not_reused(gate, rest, source):
    project = Project(gate, f"$CC $IN -o $BIN {rest}", source)
    project.builds()
    (gate.directory / "tree/copy").unlink(missing_ok=True)
    assert project.builds() == 2


def test_a_compiler_that_the_build_names_is_covered_too(gate):
    project = Project(gate, "$HOME/tools/cc $IN -o $BIN")
    assert project.builds(CC="true") > 0 and project.builds(CC="true") == 0
    gate.write("tools/cc1", "rebuilt")
    assert project.builds(CC="true") > 0


def test_a_failed_build_is_not_cached(gate):
    project = Project(gate, "$CC $IN -o $BIN; exit 1")
    assert project.builds() == project.builds() == 2 and failures(project.report)


def test_a_cached_program_runs(gate):
    gate.write("x.c", "int main(void) { return 0; }\n")
    write_suite(gate, each="*.c", build="$CC $IN -o $BIN", command="$BIN")
    run_suite(gate)
    again = run_suite(gate)
    assert again.status == 0 and "2 of 2 builds came from the cache" in again.stderr


def test_a_changed_library_of_the_compiler_is_a_new_compiler(gate):
    def compile_tool(source, *words):
        words = ["cc", "-xc", "-", "-xnone", *words]
        subprocess.run(words, input=source, text=True, check=True, cwd=gate.directory / "tools")

    project = Project(gate)
    driver = "#include <unistd.h>\nint pass(void); int main(int n, char **v) { execv(SCRIPT, v); return pass(); }"
    compile_tool("int pass(void) { return 1; }", "-shared", "-fPIC", "-o", "libpass.so")
    compile_tool(driver, f'-DSCRIPT="{gate.directory}/tools/cc"', f"{gate.directory}/tools/libpass.so", "-o", "driver")
    compiler = f"{gate.directory}/tools/driver"
    assert project.builds(CC=compiler) > 0 and project.builds(CC=compiler) == 0
    compile_tool("int pass(void) { return 2; }", "-shared", "-fPIC", "-o", "libpass.so")
    assert project.builds(CC=compiler) > 0
