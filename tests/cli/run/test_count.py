"""run --measure instructions."""
import shutil
import subprocess

import pytest
from support.git import git_in
from support.program import SANITIZED
from support.programs import needs_valgrind, spinning
from support.running import SLOWER, on_both_sides, scripted

COUNT = "--measure", "instructions"
TOOL = "[benchmark a]\nbuild = $CC -O1 -g a.c -o $BIN\ncommand = {}\n"


def counted(gate, base, candidate, *flags, command="$BIN"):
    gate.write("repo/benchgate.ini", TOOL.format(command))
    gate.write("repo/a.c", base)
    for words in ["init"], ["add", "."], ["commit", "-m", "base"]:
        git_in(gate, "repo", *words)
    gate.write("repo/a.c", candidate)
    return gate.report(
        "run",
        "--base-ref",
        "HEAD",
        "--threshold",
        "0.3%",
        "--budget",
        "60s",
        *(flags or COUNT),
        cwd=gate.directory / "repo",
    )


@needs_valgrind
@pytest.mark.timed
def test_half_a_percent_is_settled_through_children_and_threads(gate):
    main = "first(); if (!fork()) { in_a_thread(second); _exit(0); } wait(0);"
    report = counted(
        gate, spinning(main, first=500, second=500), spinning(main, first=500, second=505), command="$BIN | cat"
    )
    row = report.row("a", "instructions")
    assert (report.status, row["verdict"], len(report["benchmarks"])) == (1, "regression", 1)
    assert row["change"] == pytest.approx(0.005, abs=0.0006)


@needs_valgrind
@pytest.mark.timed
def test_the_checkouts_paths_and_names_bias_no_side(gate):
    main = """extern char **environ; char here[4096]; getcwd(here, sizeof here);
        for (int n = 0; n < 9000; n++) for (char *c = here; *c; c++) sink++;
        for (int n = 0; n < 200; n++) for (char **v = environ; *v; v++) for (char *c = *v; *c; c++) sink++;"""
    row = counted(gate, spinning(main), spinning(main), *COUNT, "--no-skip").row("a", "instructions")
    # The environment's size changes from run to run, which this program feels far more than a real one.
    assert abs(row["change"]) < 0.0005
    assert git_in(gate, "repo", "worktree", "list").count("\n") == 0


@needs_valgrind
def test_with_both_instruments_both_gate(gate):
    rows = counted(gate, spinning(a=100), spinning(a=150), "--measure", "time,instructions", "--max-runs", 3)
    assert rows.row("a")["gated"] and rows.row("a", "instructions")["fails_gate"]


@needs_valgrind
def test_a_count_that_follows_the_clock_is_dropped_for_the_time(gate):
    erratic = spinning('FILE *f = fopen("n", "a"); fputc(1, f); for (long n = ftell(f); n--;) a();', a=100)
    report = counted(gate, erratic, erratic, *COUNT, "--no-skip", "--max-runs", 3)
    assert "timed, not counted" in str(report["notes"]) and not report.verdicts("instructions") and report.verdicts()


@needs_valgrind
def test_a_harness_is_timed_and_the_report_says_why(gate):
    report = gate.report(*on_both_sides(scripted(gate, {"A": SLOWER})), *COUNT)
    assert report.status == 1 and "runs for a fixed time" in str(report["notes"])


@needs_valgrind
def test_a_failing_command_fails_the_gate(gate):
    assert list(gate.report("run", "--base", "true", "--candidate", "false", *COUNT).verdicts().values()) == ["failed"]


def pretend_counters(gate, event):
    """Answers a request for the CPU's instruction counter with another event of the kernel's."""
    source = f"""#include <dlfcn.h>
        #include <linux/perf_event.h>
        #include <sys/syscall.h>
        long syscall(long n, long a, long b, long c, long d, long e) {{
            struct perf_event_attr *event = (void *)a;
            if (n == SYS_perf_event_open) event->type = PERF_TYPE_SOFTWARE, event->config = {event};
            return ((long (*)(long, ...))dlsym(RTLD_NEXT, "syscall"))(n, a, b, c, d, e);
        }}"""
    library = gate.directory / "counters.so"
    subprocess.run(
        ["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source.encode(), check=True
    )
    (gate.directory / "bin").mkdir()
    (gate.directory / "bin/awk").symlink_to(shutil.which("awk"))
    return {"LD_PRELOAD": str(library), "PATH": str(gate.directory / "bin")}


@pytest.mark.skipif(SANITIZED, reason="ASan must be the first library")
def test_the_cpus_counter_is_used_where_there_is_one(gate):
    fill = "awk 'BEGIN {{ while (n++ < {}) a[n] = n }}'; true".format
    words = "run", "--base", fill(100_000), "--candidate", fill(400_000), *COUNT, "--save", "out", "-o", "json"
    done = gate.run(*words, env=pretend_counters(gate, "PERF_COUNT_SW_PAGE_FAULTS"))
    if "install the package valgrind" in done.stderr:
        pytest.skip("perf_event_open is not permitted")
    assert done.returncode == 1 and '"instructions"' in done.stdout
    saved = gate.read("out/candidate/results.json")
    gate.write("out/candidate/results.json", saved.replace("counted by the CPU", "counted by valgrind"))
    assert list(gate.report("compare", "out").verdicts("instructions").values()) == ["incomparable"]


@pytest.mark.skipif(SANITIZED, reason="ASan must be the first library")
def test_without_a_tool_nothing_is_built(gate):
    gate.write("benchgate.ini", "[side base]\n[benchmark a]\nbuild = : >built\ncommand = true\n")
    assert "package valgrind" in gate.refusal("run", *COUNT, env=pretend_counters(gate, 9999))
    assert not (gate.directory / "built").exists()


@needs_valgrind
@pytest.mark.timed
def test_a_slowdown_that_costs_no_instructions_does_not_pass_on_its_count(gate):
    report = counted(gate, spinning(a=100), spinning("usleep(50000); a();", a=90))
    assert (report.status, report.verdicts(), report.verdicts("instructions")) == (1, {"a": "regression"}, {})
    assert "it takes longer, although its instructions changed by -" in str(report["notes"])
