"""A seeded property: no damage to an input turns a red report green without saying so."""
import json
import random

import pytest
from support.inputs import benchmark, results

NAMES = ["Parse", "Sort", "Hash", "Scan"]
RUNS, TRIALS = 6, 12


# Each format takes rows of a name and a time in ns, which is None for a run that failed.
def go(rows):
    return "".join(f"Benchmark{n}-2 100 {ns} ns/op\n" if ns else f"--- FAIL: Benchmark{n}-2\n" for n, ns in rows)


def table(rows):
    return "name,time_ns\n" + "".join(f"{name},{ns or 'error'}\n" for name, ns in rows)


def libtest(rows):
    return "".join(f"test {n} ... " + (f"bench: {ns} ns/iter (+/- 9)\n" if ns else "FAILED\n") for n, ns in rows)


def google(rows):
    def entry(name, ns):
        failure = {} if ns else {"error_occurred": True, "error_message": "crashed"}
        times = {"real_time": ns or 0, "cpu_time": ns or 0, "time_unit": "ns"}
        return {"name": name, "run_name": name, "run_type": "iteration", "iterations": 100, **times, **failure}

    return json.dumps({"context": {"num_cpus": 2}, "benchmarks": [entry(*row) for row in rows]}, indent=1)


def by_name(rows):
    return {name: [ns for other, ns in rows if other == name] for name, _ in rows}.items()


def hyperfine(rows):
    def entry(name, times):
        seconds = [(ns or 1) / 1e6 for ns in times]
        codes = [int(not ns) for ns in times]
        return {"command": name, "mean": sum(seconds) / len(seconds), "times": seconds, "exit_codes": codes}

    return json.dumps({"results": [entry(*group) for group in by_name(rows)]}, indent=1)


def native(rows):
    def entry(name, times):
        return benchmark(name, [[ns] for ns in times]) if all(times) else benchmark(name, [], failed="crashed")

    return json.dumps(results(*(entry(*group) for group in by_name(rows))), indent=1)


def cut_bytes(rng, rows, write):
    text = write(rows)
    return text[: rng.randrange(len(text))]


def cut_rows(rng, rows, write):
    start, end = sorted(rng.sample(range(len(rows) + 1), 2))
    return write(rows[:start] + rows[end:])


def drop_benchmarks(rng, rows, write):
    kept = rng.sample(NAMES, rng.randint(1, 3))
    return write([row for row in rows if row[0] in kept])


def duplicate(rng, rows, write):
    return write(rows + rng.choices(rows, k=rng.randint(1, len(rows))))


def reorder(rng, rows, write):
    return write(rng.sample(rows, len(rows)))


def rename(rng, rows, write):
    renamed = rng.sample(NAMES, rng.randint(1, 3))
    return write([(name + "X" * (name in renamed), ns) for name, ns in rows])


def fail_a_run(rng, rows, write):
    failed = rng.randrange(len(rows))
    return write([(name, None if i == failed else ns) for i, (name, ns) in enumerate(rows)])


def says_so(report, slow):
    """The headline counts the slow benchmark as not compared or as a suspect, or a note doubts a cut number."""
    if any("last number may be cut short" in note for note in report["notes"]):
        return True
    told = [verdict for name, verdict in report.verdicts().items() if slow in name]
    words = {"inconclusive": "suspect", "missing": "missing", "added": "added", "unavailable": "unavailable"}
    return told and all(verdict in words and words[verdict] in report["headline"] for verdict in told)


@pytest.mark.parametrize("damage", [cut_bytes, cut_rows, drop_benchmarks, duplicate, reorder, rename, fail_a_run])
@pytest.mark.parametrize("write", [go, table, libtest, google, hyperfine, native])
def test_damage_never_hides_a_regression(gate, write, damage):
    for trial in range(TRIALS):
        rng = random.Random(f"{write.__name__} {damage.__name__} {trial}")
        slow = rng.choice(NAMES)
        both = [
            [(name, round(rng.gauss(5000, 30) * (factor if name == slow else 1))) for name in NAMES * RUNS]
            for factor in (1, 2)
        ]
        texts = [write(rows) for rows in both]
        assert trial or gate.report("compare", *gate.pair(*texts)).status == 1
        side = trial % 2
        texts[side] = damage(rng, both[side], write)
        pair = gate.pair(*texts)
        if gate.run("compare", *pair).returncode == 0:
            report = gate.report("compare", *pair)
            assert says_so(report, slow), (trial, slow, report["headline"], report.verdicts(), texts[side][-200:])
