"""A wrong or broken candidate is told apart in words, and is never measured."""
import pytest
from support.reading import cases
from support.running import failures, lines, notes, run_suite, section, write_suite

IF_BASE = "[ $SIDE = base ]"
BUILD = "$CC $CFLAGS -pthread x.c -o $BIN"
# The relaxed flag puts the two writes in a fixed order without synchronising them.
BUMP = "int done; void *bump(void *a) { n++; __atomic_store_n(&done, 1, __ATOMIC_RELAXED); return a; }\n"
RACE = "pthread_create(&t, 0, bump, 0); while (!__atomic_load_n(&done, __ATOMIC_RELAXED)) {} n++; pthread_join(t, 0)"


@cases(
    "keys, words",
    {
        "build": ({"build": f"{IF_BASE} || {{ echo typo; exit 1; }}"}, "build failed (exit status 1): typo"),
        "prepare": ({"prepare": IF_BASE}, "prepare failed"),
        "requires": ({"requires": "benchgate.ini; $SIDE"}, "a required file is missing: $SIDE"),
        "size": ({"size": "$SIDE"}, "output not written"),
        "stdout": (
            {"command": "echo same; echo $SIDE", "same_output": "stdout"},
            'wrong output: stdout differs from the base\'s at line 2: expected "base", got "candidate"',
        ),
        "cut short": ({"command": f"echo 1; ! {IF_BASE} || echo 2", "same_output": "stdout"}, "got nothing more"),
        "stderr": ({"command": "echo $SIDE >&2", "same_output": "stdout ; stderr"}, "wrong output: stderr"),
        "file": ({"command": "echo $SIDE >'o ut'", "same_output": "stdout; o ut"}, "wrong output: o ut"),
        "the base's file": ({"command": f"! {IF_BASE} || echo >out", "same_output": "out"}, "output not written: out"),
        "changed in place": (
            {"prepare": "echo 1 >out", "command": f"cat out && {{ {IF_BASE} || echo 2 >>out; }}", "same_output": "out"},
            "wrong output: out differs from the base's at line 2",
        ),
        "validate": ({"command": "echo $SIDE", "validate": "grep base && grep base $OUTPUT"}, "wrong output: validate"),
    },
)
def test_a_broken_benchmark_is_one_row_and_the_others_go_on(gate, keys, words):
    gate.write("base", "")
    write_suite(gate, section("benchmark b", command="true"), **{"command": "true", **keys})
    report = run_suite(gate)
    assert report.status == 1 and list(failures(report)) == ["a"] and words in notes(report)
    assert [row["metric"] for row in report["benchmarks"] if row["name"] == "a"] == ["time"]
    assert report.row("b")["candidate"]["runs"] == 1


@cases(
    "keys, words",
    {
        "build": ({"build": "sleep 600", "build_timeout": "100ms", "command": "true"}, "build timed out after 0.1 s"),
        "command": ({"command": "sleep 600", "timeout": "100ms"}, "timed out after 0.1 s"),
    },
)
def test_time_limits(gate, keys, words):
    write_suite(gate, **keys)
    assert words in failures(run_suite(gate))["a"]


def test_validation_happens_once_and_prepare_before_each_run(gate):
    write_suite(gate, prepare="echo p >>log", command="echo c >>log", validate="echo v >>log")
    assert run_suite(gate).status == 0 and "".join(lines(gate)) == "pcv" * 2 + "pc" * 4


@pytest.mark.parametrize("ending, status", [("true", 0), (IF_BASE, 1)])
def test_validate_only_measures_nothing(gate, ending, status):
    write_suite(gate, command=f"echo $SIDE >>log; {ending}")
    assert gate.report("run", "--validate-only").status == status and lines(gate) == ["base", "candidate"]


@pytest.mark.parametrize("retries, status", [(1, 1), (2, 0)])
def test_a_flaky_run_is_retried_and_the_report_says_so(gate, retries, status):
    write_suite(gate, retries=retries, command=f"{IF_BASE} || {{ echo >>log; [ $(wc -l <log) -gt 2 ]; }}")
    report = run_suite(gate)
    assert report.status == status and "a run of the candidate failed and was retried" in notes(report)


def test_neither_a_build_nor_wrong_output_is_retried(gate):
    wrong = section("benchmark b", retries=3, command="echo $SIDE | tee -a log", same_output="stdout")
    write_suite(gate, wrong, retries=3, build="echo build >>log; false", command="true")
    assert set(failures(run_suite(gate))) == {"a", "b"}
    assert (lines(gate).count("build"), lines(gate).count("candidate")) == (2, 1)


def write_program(gate, body, **keys):
    head = "#include <pthread.h>\n#include <stdlib.h>\nvolatile int n; char *volatile p; pthread_t t;\n"
    gate.write("x.c", head + BUMP + "int main(void) { %s; return 0; }\n" % body)
    write_suite(gate, **{"build": BUILD, "command": "$BIN", **keys})


@cases(
    "sanitizer, body, words",
    {
        "overrun": ("address", "p = malloc(8); n = p[8]; free(p)", "memory error: "),
        "leak": ("address", "for (int i = 0; i < 99; i++) p = malloc(8)", "memory leak: "),
        "overflow": ("undefined", "n = 2147483647; n += 1", "undefined behaviour: "),
        "race": ("thread", RACE, "data race: "),
    },
)
def test_sanitizers_name_what_they_find(gate, sanitizer, body, words):
    write_program(gate, body, sanitizers=sanitizer, retries=2)
    report = run_suite(gate)
    if "lacks here" in notes(report):
        pytest.skip(f"cc has no working {sanitizer} sanitizer")
    assert words in failures(report)["a"] and "retried" not in notes(report)


def test_the_sanitized_build_runs_once_and_is_not_measured(gate):
    write_program(gate, "", sanitizers="undefined", command='$BIN && echo "$SIDE $CFLAGS" >>log')
    assert run_suite(gate).status == 0
    assert [line.split()[0] for line in lines(gate) if "-fsanitize=undefined" in line] == ["candidate"]


def test_a_sanitizer_that_the_compiler_lacks_is_a_note(gate):
    write_suite(gate, build="touch $BIN", command="true", sanitizers="memory")
    report = run_suite(gate, env={"CC": "false"})
    assert report.status == 0 and "not checked with the memory sanitizer" in notes(report)


def test_a_build_that_ignores_the_sanitizers_flags_is_a_note(gate):
    write_program(gate, "", sanitizers="undefined", build="$CC x.c -o $BIN")
    assert "not checked with the undefined sanitizer" in notes(run_suite(gate))
