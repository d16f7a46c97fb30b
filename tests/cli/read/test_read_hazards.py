"""Input that would give a wrong verdict if it were taken at its word."""
import pytest

from support.inputs import results
from support.scenes import steady


def counted(instructions):
    return f"bench::group::parse\n  Instructions: {instructions}|N/A (*********)\n\nGungraun result: Ok.\n"


@pytest.mark.parametrize("count, verdict", [(80000, "regression"), (0, "failed")])
def test_the_instructions_of_gungraun_gate(gate, count, verdict):
    report = gate.report("compare", *gate.pair(counted(52000), counted(count)))
    assert report.status == 1 and list(report.verdicts("instructions").values()) == [verdict]


def names_and_runs(gate, text):
    return [(row["name"], row["runs"]) for row in gate.inspect(gate.write("input.txt", text))["benchmarks"]]


@pytest.mark.parametrize("second, runs", [(17.1, [1, 1]), (140.1, [2])])
def test_sections_far_apart_are_not_runs_of_one_benchmark(gate, second, runs):
    log = "".join(f"sign   time:   [{time} us {time} us {time} us]\n" for time in (100.5, second))
    assert [count for _, count in names_and_runs(gate, log)] == runs


def test_the_counts_of_two_commands_are_not_pooled(gate):
    log = "".join(f"{count},,instructions,5000000,100.00,,\n" for count in (1000000, 9000000))
    assert "different commands" in gate.refusal("inspect", gate.write("perf.csv", log))


def test_a_garbled_unit_is_refused(gate):
    assert "garbled" in gate.refusal("inspect", gate.write("log", "a   time:   [2.7 ┬╡s 2.7 ┬╡s 2.7 ┬╡s]\n"))


@pytest.mark.parametrize(
    "table",
    [
        "name,value\na b,100\na\u00a0b,101\nc,10\nTotal,211\n",
        "name,value\n---,---\na b,100\na b,101\nc,10\n",
        "```csv\nname,value\na b,100\na b,101\nc,10\n```\n",
    ],
)
def test_a_table_as_people_save_it_gives_its_benchmarks(gate, table):
    assert names_and_runs(gate, table) == [("a b", 2), ("c", 1)]


def test_a_benchmark_may_be_named_total(gate):
    assert ("total", 1) in names_and_runs(gate, "name,value\na,100\nb,10\ntotal,30\n")


def test_times_from_two_kinds_of_cpu_fail_only_with_a_calibration_on_both(gate):
    def job(name, cpu, value):
        return gate.write(name, results(steady("a", value), context={"cpu": cpu}))

    sides = job("base", "Alpha", 100), job("candidate", "Beta", 200)
    assert gate.report("compare", *sides).row("a")["suspect"]
    for cpus, verdict in (("Alpha Alpha", "inconclusive"), ("Alpha Beta", "regression")):
        jobs = [job(f"job{i}", cpu, 100 + i / 10) for i, cpu in enumerate(cpus.split() * 3)]
        gate.run("calibrate", *jobs, "--save", "noise.json")
        assert gate.report("compare", *sides, "--noise", "noise.json").verdicts() == {"a": verdict}
