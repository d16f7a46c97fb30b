"""The sides at once, in a duet or a relay, and when they take turns."""
import json
import os
import socket
import sys

import pytest
from support.inputs import benchmark
from support.reading import cases
from support.running import SAME, lines, on_both_sides, scripted, section, write_suite
from support.scenes import sides

pytestmark = pytest.mark.alone
BUSY = "i=0; while [ $i -lt 15000 ]; do i=$((i + 1)); done"
ROUNDS = ("--min-runs", 10, "--max-runs", 10, "--fail-on", "failed")
CPUS = "while read -r key cpus; do [ $key != Cpus_allowed_list: ] || echo $cpus >>log.$SIDE; done </proc/$$/status"
needs_two_cpus = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two CPUs")


def duet(gate, base, candidate=None, *options):
    report = gate.report("run", "--base", base, "--candidate", candidate or base, *ROUNDS, *options)
    assert report.status == 0
    return next(row for row in report["benchmarks"] if row["metric"] == "time")


@needs_two_cpus
def test_the_sides_share_one_cpu_except_in_the_first_rounds(gate):
    row = duet(gate, f"{CPUS}; {BUSY}")
    assert (row["clock"], row["base"]["runs"]) == ("duet", 10)
    cpus = lines(gate, "log.base")
    assert [each.isdigit() for each in cpus] == [False] * 3 + [True] * 8 and cpus == lines(gate, "log.candidate")


def test_a_saved_duet_gives_the_same_rows(gate):
    live = gate.report("run", "--base", BUSY, "--candidate", BUSY, "--duet", *ROUNDS, "--save", "out")
    assert gate.report("compare", "out", "--fail-on", "failed")["benchmarks"] == live["benchmarks"]


def test_the_user_can_forbid_it_for_one_benchmark_or_for_all(gate):
    write_suite(gate, section("benchmark b", command=BUSY, duet="false"), command=BUSY)
    report = gate.report("run", *ROUNDS)
    assert report.row("a")["clock"] == "duet" != report.row("b")["clock"]
    assert gate.report("run", *ROUNDS, "--no-duet").row("a")["clock"] != "duet"
    assert gate.report("run", *ROUNDS, "--clock", "wall").row("a")["clock"] == "wall"
    assert "not both" in gate.refusal("run", "--duet", "--clock", "wall")


@cases(
    "command, reason",
    {
        "waits": ("sleep 0.03", "waiting"),
        "shares a file": (f"mkdir lock; {BUSY}; rmdir lock", "lock, which the other uses"),
        "listens": (f"{sys.executable} -c 'import socket; socket.create_server((\"localhost\", PORT))'", "turns"),
        "takes a lock": (f"exec 3<MUTEX; flock -n 3 || exit 9; {BUSY}", "mutex, which the other uses"),
        "fails on one CPU": (f"[ $(nproc) -gt 1 ] || exit 9; {BUSY}", "failed when the sides overlapped"),
    },
)
@needs_two_cpus
def test_it_takes_turns_and_says_why_even_if_the_user_vouches(gate, command, reason):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        command = command.replace("PORT", str(probe.getsockname()[1]))
    command = command.replace("MUTEX", str(gate.directory / gate.write("mutex", "")))
    row = duet(gate, command, None, "--duet")
    assert row["clock"] not in ("duet", "relay") and row["base"]["runs"] == 10 and reason in " ".join(row["notes"])


@needs_two_cpus
def test_work_that_is_parallel_is_never_put_on_one_cpu(gate):
    assert duet(gate, f"({BUSY}; {BUSY}) & ({BUSY}; {BUSY}) & wait")["clock"] != "duet"


def test_rounds_in_turns_overrule_overlapped_ones_that_disagree(gate):
    def side(in_turns):
        overlapped = {"rounds": list(range(3, 11)), "runs": [[100 + i / 10] for i in range(8)]}
        turns = [[in_turns + i / 10] for i in range(3)]
        return [benchmark("a", turns, session="s", rounds=[1, 2, 11], duet=overlapped)]

    row = gate.report("compare", *sides(gate, side(100), side(200))).row("a")
    assert (row["verdict"], row["change"]) == ("regression", pytest.approx(1, abs=0.01)) and row["clock"] != "duet"


def test_sides_that_write_one_file_take_turns(gate):
    row = duet(gate, f"{BUSY}; echo 1.000 ms >r.txt", f"{BUSY}; echo 2.000 ms >r.txt", "--read", "r.txt")
    assert row["change"] == pytest.approx(1) and "one file" in " ".join(row["notes"])


@needs_two_cpus
def test_gos_names_on_one_cpu_join_those_on_several(gate):
    line = 'cpus=-$(nproc); echo "BenchmarkA${cpus%-1} 1 $((1000 * ${cpus#-})) ns/op"'
    row = duet(gate, f"{BUSY}; {line}", None, "--read", "-")
    assert (row["clock"], row["base"]["runs"], row["verdict"]) == ("duet", 10, "unchanged")
    assert row["base"]["value"] == pytest.approx(1e-6 * len(os.sched_getaffinity(0)))


def test_much_output_on_one_side_does_not_stall_the_other(gate):
    assert duet(gate, f"{BUSY}; yes 1.000 ms | head -n 40000", None, "--read", "-")["verdict"] == "unchanged"


def test_a_candidate_that_fails_later_is_one_failed_row(gate):
    command = f"{BUSY}; " + scripted(gate, {"A": SAME}) + '; [ $SIDE = base ] || [ "$(cat "$BIN.count")" -lt 6 ]'
    report = gate.report(*on_both_sides(command, clock="--duet"))
    assert report.status == 1 and list(report.verdicts().values()) == ["failed"]


@needs_two_cpus
@pytest.mark.parametrize("extra, together", [("", True), ("; echo >$SIDE.log", False)])
def test_duets_run_side_by_side_if_they_write_only_in_their_own_places(gate, extra, together):
    command = f'start=$(date +%s%N); {BUSY}; {BUSY}; {BUSY}; echo "began,$start,B"; echo "ended,$(date +%s%N),B"{extra}'
    write_suite(gate, section("benchmark b", command=command, read="-"), command=command, read="-")
    done = gate.run("run", *ROUNDS, "--save", "out")
    saved = json.loads(gate.read("out/candidate/results.json"))["benchmarks"]
    assert all("duet" in row for row in saved), done.stdout
    times = {(*row["qualifiers"], row["name"]): row["duet"]["runs"] for row in saved}
    rounds = zip(times["a", "began"], times["b", "began"], times["a", "ended"], times["b", "ended"])
    assert any(max(each[:2]) < min(each[2:]) for each in rounds) == together


def test_two_unlucky_rounds_in_turns_decide_nothing_and_cost_no_other_row_its_duets(gate):
    unlucky = ",".join(["100", "200", "200"] + ["100"] * 200)
    command = scripted(gate, {"Unlucky": ("100", unlucky), "Same": SAME})
    report = gate.report(*on_both_sides(f"{BUSY}; {command}", clock="--duet"), "--max-runs", 60)
    assert report.verdicts() == {"Unlucky": "unchanged", "Same": "unchanged"}
    assert report.row("Unlucky")["candidate"]["runs"] > 10
