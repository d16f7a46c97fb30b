from support.program import ROOT
from support.running import run_suite


def test_the_example_suite_builds_and_gives_the_same_answers(gate):
    report = run_suite(gate, "--suite", "examples/suite/benchgate.ini", cwd=ROOT)
    assert report.status == 0
    assert set(report.verdicts("size")) == {"programs/collatz", "programs/queens", "programs/sieve"}
