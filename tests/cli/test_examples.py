from support.program import ROOT


def test_the_example_results_show_their_slowdown(gate):
    report = gate.report("compare", ROOT / "examples/results/before.txt", ROOT / "examples/results/after.txt")
    assert report.status == 1
    assert [name for name, verdict in report.verdicts().items() if verdict == "regression"] == ["Normalize"]
