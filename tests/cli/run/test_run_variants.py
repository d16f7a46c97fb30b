"""More than two sides in one session."""
from collections import Counter

from support.running import lines, section, write_suite


def test_each_repeated_candidate_is_judged(gate):
    candidates = "--candidate", "echo 2.000 ms", "--candidate", "echo 1.0000 ms", "--candidate", "exit 3"
    report = gate.report("run", "--base", "echo 1.000 ms", *candidates, "--read", "-", "--save", "out")
    verdicts = {name.rpartition("[")[2]: verdict for name, verdict in report.verdicts().items() if verdict != "missing"}
    assert verdicts == {"echo 2.000 ms]": "regression", "echo 1.0000 ms]": "unchanged", "exit 3]": "failed"}
    assert gate.report("compare", "out")["benchmarks"] == report.as_saved()


def test_named_sides_take_the_candidates_place_and_their_turns_to_go_first(gate):
    sides = section("side base", N=100) + section("side fast", N=50) + section("side slow", N=200)
    write_suite(gate, sides=sides, command='echo $SIDE >>log; echo "BenchmarkA 1 $N.00 ns/op"', read="-")
    report = gate.report("run", "--min-runs", 9, "--max-runs", 9)
    assert report.verdicts() == {"A [fast]": "improvement", "A [slow]": "regression"}
    assert Counter(lines(gate)[3::3]) == {"base": 3, "fast": 3, "slow": 3}


def test_a_repeated_base_is_refused(gate):
    assert "--base is given twice" in gate.refusal("run", "--base", "a", "--base", "b", "--candidate", "c")
