"""`compare --history`."""
import pytest
from support.inputs import benchmark, results
from support.jobs import job_runs, write_entry, write_history
from support.scenes import steady


def against(gate, *rows, flags=(), **context):
    return gate.report("compare", "--history", "store", gate.write("new", results(*rows, context=context)), *flags)


def test_the_noise_between_entries_decides(gate):
    for i in range(20):
        write_entry(gate, i, [benchmark("calm", job_runs(100, i, 0.005)), benchmark("wild", job_runs(100, i, 0.1))])
    report = against(gate, steady("calm", 115), steady("wild", 115))
    assert (report.status, report.verdicts()) == (1, {"calm": "regression", "wild": "inconclusive"})
    assert against(gate, steady("calm", 100), steady("wild", 200)).verdicts()["wild"] == "regression"


def test_the_base_starts_at_each_rows_last_change(gate):
    write_history(gate, {"slowed": [100] * 20 + [150] * 8, "sped": [150] * 18 + [100] * 10})
    report = against(gate, steady("slowed", 150), steady("sped", 150))
    assert report.verdicts() == {"slowed": "unchanged", "sped": "regression"}
    assert [report.row(name)["base"]["runs"] for name in ("slowed", "sped")] == [8, 10]


@pytest.mark.parametrize("count, at", [(5, 2), (12, 0), (12, 11)])
def test_one_outlier_does_not_widen_the_noise(gate, count, at):
    write_history(gate, {"a": [300 if i == at else 100 for i in range(count)]})
    row = against(gate, steady("a", 115)).row("a")
    assert row["verdict"] == "regression"
    assert ("latest entry" in " ".join(row["notes"])) == (at == count - 1)


def test_a_second_peak_is_noise(gate):
    write_history(gate, {"a": [130 if i % 4 == 1 else 100 for i in range(20)]})
    assert against(gate, steady("a", 130)).status == 0


@pytest.mark.parametrize("count", [1, 4, 5])
def test_under_five_entries_it_says_so_and_still_judges(gate, count):
    write_history(gate, {"a": [100] * count})
    report = against(gate, steady("a", 200))
    assert report.status == 1
    assert ("fewer than five entries" in " ".join(report["notes"])) == (count < 5)


def test_the_candidates_cpu_picks_the_series(gate):
    for i in range(12):
        write_entry(gate, i, [steady("a", 200 if i % 2 else 100)], cpu="slow" if i % 2 else "fast")
    assert against(gate, steady("a", 200), cpu="slow").status == 0
    assert against(gate, steady("a", 200), cpu="fast").status == 1
    assert against(gate, steady("a", 200), flags=["--cpu", "fast"]).status == 1
    assert "different CPUs" in " ".join(against(gate, steady("a", 200), cpu="new")["notes"])


def test_only_a_benchmark_of_the_latest_commit_can_go_missing(gate):
    write_history(gate, {"kept": [100] * 20, "dropped": [100] * 20, "long gone": [100] * 3}, noise=0.001)
    verdicts = against(gate, steady("kept", 100), steady("new", 1)).verdicts()
    assert verdicts == {"kept": "unchanged", "dropped": "missing", "new": "added"}


def test_a_damaged_entry_is_named(gate):
    write_history(gate, {"a": [100] * 6})
    gate.write("store/bad.json.gz", "cut")
    report = against(gate, steady("a", 100))
    assert report.status == 0 and "bad.json.gz" in " ".join(report["notes"])


def test_an_absent_store_passes_only_when_allowed_and_a_ruined_one_never(gate):
    command = ["compare", "--history", "store", gate.write("new", results(steady("a", 100)))]
    assert "--allow-missing-baseline" in gate.refusal(*command)
    assert gate.report(*command, "--allow-missing-baseline").verdicts() == {"a": "added"}
    gate.write("store/bad.json.gz", "cut")
    assert "no readable" in gate.refusal(*command, "--allow-missing-baseline")


@pytest.mark.parametrize("workload, ns", [("small", 100), ("large", 900)])
def test_the_candidates_workload_picks_the_series(gate, workload, ns):
    for i in range(12):
        write_entry(gate, i, [steady("a", 100, workload="small") if i < 6 else steady("a", 900, workload="large")])
    assert against(gate, steady("a", ns, workload=workload)).verdicts() == {"a": "unchanged"}
    assert against(gate, steady("a", ns, workload="new")).verdicts() == {"a": "incomparable"}


def test_a_count_is_compared_with_its_latest_level(gate):
    write_history(gate, {"a": [64] * 6 + [128]}, noise=0, unit="B")
    assert [against(gate, benchmark("a", [[size]] * 3, "B")).status for size in (128, 136)] == [0, 1]
