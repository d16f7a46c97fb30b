"""Commands that report scripted timings, so that no test of `run` depends on the machine's speed."""
import shlex
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from support.program import PLAIN_CLOCK, PROGRAM

# Prints Go's format. The arguments are a name, the base's values and the candidate's, and so on; the values cycle.
HARNESS = """BEGIN {
    counter = ENVIRON["BIN"] ".count"; getline runs <counter; close(counter); print runs + 1 >counter
    print ENVIRON["SIDE"], ENVIRON["BENCHGATE_OPEN"] >>(ENVIRON["HOME"] "/log")
    for (i = 1; i < ARGC; i += 3) {
        count = split(ARGV[i + (ENVIRON["SIDE"] == "base" ? 1 : 2)], values, ",")
        if (("Benchmark" ARGV[i]) ~ ENVIRON["BENCHGATE_OPEN"])
            printf "Benchmark%s 1000 %.3f ns/op\\n", ARGV[i], values[runs % count + 1]
    }
}"""
SAME, SLOWER, NEVER_SETTLED = ("100", "100"), ("100", "200"), ("25,100,400", "100,400,25")
TWO_SIDES = "[side base]\n[side candidate]\n"
# Whole processes are timed once, which must not decide a test.
ONCE = ("--max-runs", 1, "--fail-on", "failed")


def scripted(gate, rows):
    """A command for a mapping of names to each side's values. Each run adds a line to the file `log`."""
    gate.is_scripted = True
    words = [word for name, values in rows.items() for word in (name, *values)]
    return shlex.join(["awk", "-f", str(gate.directory / gate.write("harness.awk", HARNESS)), *words])


def on_both_sides(command, read="-", clock=PLAIN_CLOCK):
    return "run", "--base", command, "--candidate", command, "--read", read, clock


def lines(gate, name="log"):
    return gate.read(name).splitlines() if (gate.directory / name).exists() else []


def section(title, **keys):
    return f"[{title}]\n" + "".join(f"{key.replace('_', '-')} = {value}\n" for key, value in keys.items())


def write_suite(gate, *sections, sides=TWO_SIDES, **keys):
    """The keys make a benchmark named `a`."""
    gate.write("benchgate.ini", sides + "".join(sections) + (section("benchmark a", **keys) if keys else ""))


def run_suite(gate, *options, **how):
    return gate.report("run", *ONCE, *options, **how)


def notes(report, name="a"):
    return " ".join(report.row(name)["notes"])


def failures(report):
    """The cause of each failed row."""
    return {row["name"]: " ".join(row["notes"]) for row in report["benchmarks"] if row["verdict"] == "failed"}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] in "ZX"
    except OSError:
        return True


@contextmanager
def started(gate, *args, env=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "cwd": gate.directory, **options}
    words = [PROGRAM, *map(str, args)]
    with subprocess.Popen(words, env={**gate.env, **(env or {})}, **options) as child:
        try:
            yield child
        finally:
            child.kill()
