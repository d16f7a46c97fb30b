"""The file that `calibrate --save` writes, and the gate that reads it."""
import json

import pytest
from support.inputs import benchmark
from support.jobs import disturbed_runs, job_runs, write_each, write_jobs
from support.reading import cases
from support.scenes import changed, sides, steady


def calibrate(gate, paths, name="noise.json"):
    assert gate.run("calibrate", *paths, "--save", name).returncode == 0
    return name


@pytest.fixture
def noise(gate):
    return calibrate(gate, write_jobs(gate, {"wild": 0.08, "calm": 0.002}, context={"cpu": "one"}))


def test_it_is_sorted_with_a_line_for_each_row_whatever_the_order_of_the_jobs(gate, noise):
    again = calibrate(gate, [f"jobs/{i}.json" for i in reversed(range(10))], "again.json")
    assert gate.read(again) == gate.read(noise)
    rows = [json.loads(line.rstrip(",")) for line in gate.read(noise).splitlines() if '"name"' in line]
    assert [row["name"] for row in rows] == ["calm", "wild"]


def test_it_excuses_only_changes_within_a_rows_noise(gate, noise):
    pair = changed(gate, {"wild": 1.15, "calm": 1.15, "unknown": 1.15})
    assert set(gate.report("compare", *pair).verdicts().values()) == {"regression"}
    report = gate.report("compare", *pair, "--noise", noise)
    assert report.verdicts() == {"wild": "inconclusive", "calm": "regression", "unknown": "regression"}
    assert "not known for 1 of 3 rows" in " ".join(report["notes"])
    assert gate.report("compare", *changed(gate, {"wild": 2}), "--noise", noise).status == 1


def test_the_config_names_it_relative_to_itself(gate, noise):
    gate.write("bench/kept.json", gate.read(noise))
    config = gate.write("bench/benchgate.ini", "[gate]\nnoise = kept.json\n")
    assert gate.report("compare", *changed(gate, {"wild": 1.15}), "--config", config).status == 0


@pytest.mark.parametrize("cpu", ["one", "two"])
def test_another_cpu_gets_a_note(gate, noise, cpu):
    pair = sides(gate, [steady("calm", 100)], [steady("calm", 100)], context={"cpu": cpu})
    assert ("another CPU" in " ".join(gate.report("compare", *pair, "--noise", noise)["notes"])) == (cpu == "two")


def test_the_best_tenth_sees_through_a_disturbed_job(gate):
    noise = calibrate(gate, write_each(gate, [[benchmark("a", disturbed_runs(100, i, 1 + i / 20))] for i in range(8)]))

    def judged(runs):
        pair = sides(gate, [benchmark("a", disturbed_runs(100, "base", 1.2))], [benchmark("a", runs)])
        return gate.report("compare", *pair, "--noise", noise).row("a")

    slower = judged(disturbed_runs(115, "new", 1))
    assert slower["verdict"] == "regression" and "p10 of all samples" in slower["notes"][0]
    assert judged(disturbed_runs(100, "new", 1.6))["verdict"] == "unchanged"
    assert "p10" not in " ".join(judged(job_runs(100, "few samples"))["notes"])


def test_a_count_that_never_varied_stays_exact(gate):
    noise = calibrate(gate, write_each(gate, [[benchmark("a", [[100]] * 3, "B")]] * 3))
    pair = sides(gate, [benchmark("a", [[100]] * 3, "B")], [benchmark("a", [[106]] * 3, "B")])
    assert gate.report("compare", *pair, "--noise", noise).status == 1


def test_alternated_runs_are_not_blinded(gate, noise):
    base, candidate = (f"echo 'BenchmarkWild 100 {ns} ns/op'" for ns in ("100.0", "120.0"))
    gate.write(noise, gate.read(noise).replace("wild", "Wild"))
    run = ["run", "--base", base, "--candidate", candidate, "--read", "-", "--save", "kept"]
    assert gate.report(*run, "--noise", noise).verdicts() == {"Wild": "regression"}
    assert gate.report("compare", "kept", "--noise", noise).verdicts() == {"Wild": "regression"}
    assert gate.report("compare", *changed(gate, {"Wild": 1.2}), "--noise", noise).status == 0


@pytest.mark.parametrize("values", [(0, 0, 0), (0, 0, 1), (-1, 0, 1), (-1, 1e-9, 1), (-5, -6, -7), (1e-9, 1, 1e12)])
def test_odd_values_give_a_file_that_loads(gate, values):
    paths = write_each(gate, [[benchmark("a", [[value]] * 2, "points")] for value in values])
    assert gate.report("calibrate", *paths)["benchmarks"][0]["catches_stored"] is not None
    assert gate.report("compare", paths[0], paths[0], "--noise", calibrate(gate, paths)).status == 0


@cases(
    "old, new, cause",
    {
        "newer": ("noise/1", "noise/2", "benchgate.noise/2"),
        "another kind": ("noise/1", "results/1", "benchgate.noise"),
        "cut short": ("]", "", "noise.json"),
        "negative": ('"job_noise": ', '"job_noise": -', 'benchmarks[0]: "job_noise"'),
        "nameless": ('"name"', '"nom"', "benchmarks[0]"),
        "empty": ('"benchmarks"', '"rows"', "no list"),
    },
)
def test_a_bad_file_is_refused(gate, noise, old, new, cause):
    gate.write(noise, gate.read(noise).replace(old, new))
    assert cause in gate.refusal("compare", *changed(gate, {"calm": 1}), "--noise", noise)


def test_an_absent_file_is_refused(gate):
    assert "gone.json" in gate.refusal("compare", *changed(gate, {"a": 1}), "--noise", "gone.json")
