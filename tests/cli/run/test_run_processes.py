"""What is taken from a command, and what happens when it misbehaves."""
import pytest
from support.program import SANITIZED
from support.reading import cases
from support.running import ONCE, SLOWER, failures, has_ended, lines, on_both_sides, scripted, wait_until

MIB = 1 << 20
GO_PANIC = "panic: runtime error: index out of range"


def versus(gate, base, candidate, *options, **how):
    return gate.report("run", "--base", base, "--candidate", candidate, *ONCE, *options, **how)


def figure(report, metric, side="candidate"):
    (row,) = [row for row in report["benchmarks"] if row["metric"] == metric]
    return row[side]["median"]


def test_a_whole_process_gives_wall_time_cpu_time_and_peak_memory(gate):
    report = versus(gate, "true", "sleep 0.3; dd if=/dev/zero of=/dev/null bs=32M count=1")
    assert figure(report, "time") - figure(report, "cpu-time") > 0.25 and figure(report, "cpu-time") > 0
    assert figure(report, "memory") > 32 * MIB > figure(report, "memory", "base")


def test_peak_memory_leaves_out_benchgates_own(gate):
    gate.write("benchgate.ini", "[side base]\n" + "".join(f"[benchmark {i}]\ncommand = true\n" for i in range(40)))
    padding = {f"PAD{i}": "x" * 100_000 for i in range(8)}  # benchgate holds a copy for each benchmark and side
    report = gate.report("run", *ONCE, env=padding)
    assert report.row("39", "memory")["candidate"]["median"] < 30 * MIB


@cases(
    "command, words",
    {
        "status": ("echo one >&2; echo two >&2; exit 3", "exit status 3: ⏎ one ⏎ two"),
        "not found": ("no-such-program", "exit status 127"),
        "segv": ("kill -SEGV $$", "segmentation fault"),
        "segv in a child": ("sh -c 'kill -SEGV $$'; exit $?", "segmentation fault"),
        "ill": ("kill -ILL $$", "illegal instruction"),
        "abort": ("kill -ABRT $$", "aborted"),
        "kill": ("kill -KILL $$", "killed, perhaps for lack of memory"),
        "its whole group": ("kill -KILL 0", "killed"),
        "another signal": ("kill -USR1 $$", "killed by signal"),
        "long stderr": ("seq 100000 >&2; exit 1", "99999 ⏎ 100000"),
        "binary stderr": ("printf 'a\\377\\0b\\nend' >&2; exit 1", "end"),
        "a Go panic is not UBSan": (f"echo '{GO_PANIC}' >&2; exit 2", f"exit status 2: {GO_PANIC}"),
    },
)
def test_a_broken_candidate_is_one_failed_row(gate, command, words):
    report = versus(gate, "true", command)
    (row,) = report["benchmarks"]
    assert (report.status, row["metric"], row["verdict"]) == (1, "time", "failed")
    assert words in " ".join(row["notes"]) and len(" ".join(row["notes"])) < 1000


@pytest.mark.parametrize("options", [[], ["--read", "-"]])
def test_a_broken_base_is_unavailable(gate, options):
    report = versus(gate, "exit 4", "echo 1.5", *options)
    assert set(report.verdicts().values()) == {"unavailable"} and "exit status 4" in str(report["benchmarks"])


def test_a_late_failure_outweighs_the_good_runs(gate):
    command = "echo >>log; [ $(wc -l <log) -lt 4 ] && echo 1.000"
    report = gate.report("run", "--base", "echo 2.000", "--candidate", command, "--read", "-", "--no-duet")
    assert list(report.verdicts("time").values()) == ["failed"] and len(lines(gate)) == 4


@pytest.mark.parametrize("command", ["sleep 600", "yes", "yes >&2"])
def test_a_timeout_ends_silence_and_endless_output(gate, command):
    (cause,) = failures(versus(gate, "true", command, "--timeout", "200ms")).values()
    assert "timed out after 0.2 s" in cause


def test_what_a_command_leaves_running_is_killed(gate):
    assert versus(gate, "true", "sleep 600 & echo $! >>log").status == 0
    wait_until(lambda: all(map(has_ended, lines(gate))))


def test_endless_results_are_cut_off(gate):
    (cause,) = failures(versus(gate, "echo 1", "yes 1", "--read", "-")).values()
    assert "more than the limit of 64 MiB" in cause


@pytest.mark.skipif(SANITIZED, reason="AddressSanitizer holds freed memory")
def test_a_flood_on_stderr_neither_blocks_nor_is_kept(gate):
    benchgate = "$(cut -d' ' -f4 /proc/$PPID/stat)"
    flood = f"head -c 100000000 /dev/zero >&2; grep VmHWM /proc/{benchgate}/status >log"
    assert versus(gate, "true", flood).status == 0
    assert int(gate.read("log").split()[1]) < 50_000


def test_commands_get_no_tokens_and_no_stdin(gate):
    secrets = {"GITHUB_TOKEN": "hush", "BENCHGATE_GITLAB_TOKEN": "hush", "OTHER": "kept"}
    step = "env >>log; cat >>log"
    keys = "".join(f"{key} = {step}\n" for key in ("build", "prepare", "command", "validate"))
    gate.write("benchgate.ini", f"[suite]\nsetup = {step}\n[side base]\nCOPY = $GITHUB_TOKEN\n[benchmark a]\n{keys}")
    assert gate.report("run", *ONCE, env=secrets, input="hush").status == 0
    assert "OTHER=kept" in lines(gate) and "hush" not in gate.read("log")


@pytest.mark.parametrize("read", ["out/r.txt", "out", "out/*.txt"])
class TestResultFiles:
    def test_are_read_after_each_run(self, gate, read):
        gate.write("out/r.txt", "BenchmarkOld 1 5 ns/op\n")
        report = gate.report(*on_both_sides(scripted(gate, {"A": SLOWER}) + " >out/r.txt", read), "--max-runs", 5)
        assert report.verdicts() == {"A": "regression"}

    def test_are_never_taken_from_an_earlier_run(self, gate, read):
        gate.write("out/r.txt", "1.0\n")
        assert failures(versus(gate, "echo 2.0 >out/r.txt", "true", "--read", read))
        assert len(list((gate.directory / "out").iterdir())) == 1


def test_output_that_is_no_result_is_a_failure(gate):
    (cause,) = failures(versus(gate, "echo 1", "echo hello", "--read", "-")).values()
    assert "its results could not be read" in cause


@pytest.mark.parametrize("joint", [";", "; ", "&&", "|", "&wait;"])
def test_every_part_of_a_command_runs(gate, joint):
    command = f"/bin/true{joint}touch ran"
    gate.run("run", "--base", command, "--candidate", command, "--max-runs", 1)
    assert (gate.directory / "ran").exists()
