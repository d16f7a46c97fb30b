"""The order of the sides, the looks, the budget, and what is saved."""
import json
import re

from support.reading import cases
from support.running import NEVER_SETTLED, SAME, SLOWER, lines, on_both_sides, scripted


def measure(gate, rows, *options):
    gate.write("log", "")
    return gate.report(*on_both_sides(scripted(gate, rows)), *options)


def runs(report, name):
    return report.row(name)["base"]["runs"], report.row(name)["candidate"]["runs"]


def test_each_round_runs_both_sides_in_a_seeded_and_balanced_order(gate):
    def firsts(*options):
        measure(gate, {"A": SAME}, "--min-runs", 20, *options)
        order = [line.split()[0] for line in lines(gate)]
        assert len(order) == 2 * 21 and all(a != b for a, b in zip(order[::2], order[1::2]))
        return order[2::2]

    usual = firsts()
    assert usual.count("base") == 10 and any(a == b for a, b in zip(usual, usual[1:]))
    assert firsts() == usual != firsts("--seed", 7)


def test_the_warm_up_is_not_counted(gate):
    report = measure(gate, {"A": ("100", "900,100")}, "--max-runs", 1)
    assert report.row("A")["change"] == 0


@cases(
    "values, options, rounds, verdict",
    {
        "unchanged": (SAME, [], 10, "unchanged"),
        "slower": (SLOWER, [], 10, "regression"),
        "faster": (SLOWER[::-1], [], 10, "improvement"),
        "never settled": (NEVER_SETTLED, ["--max-runs", 80], 80, "inconclusive"),
        "max-runs between looks": (NEVER_SETTLED, ["--max-runs", 13], 13, "inconclusive"),
        "max-runs before the first look": (SLOWER, ["--max-runs", 6], 6, "regression"),
        "min-runs": (SAME, ["--min-runs", 14], 14, "unchanged"),
        "a wide threshold": (("80,100,120", "100,120,80"), ["--threshold", "90%"], 10, "unchanged"),
    },
)
def test_measuring_stops(gate, values, options, rounds, verdict):
    report = measure(gate, {"A": values}, *options)
    assert (runs(report, "A"), report.verdicts()) == ((rounds, rounds), {"A": verdict})
    assert report.status == (verdict == "regression")


def test_only_open_names_are_measured_further(gate):
    rows = {"Same": SAME, "Sort/n=1.5(x)": NEVER_SETTLED, "Sort/n=1.5(x)0": SLOWER, "Other": NEVER_SETTLED}
    report = measure(gate, rows, "--max-runs", 20)
    assert [runs(report, name)[0] for name in rows] == [10, 20, 10, 20]
    assert list(report.verdicts()).count("Same") == 1 and report.verdicts()["Same"] == "unchanged"
    first, last = (lines(gate)[i].split()[1] for i in (0, -1))
    assert all(re.search(first, name) for name in rows)
    assert [name for name in rows if re.search(last, name)] == ["Sort/n=1.5(x)", "Other"]


@cases("other", {"it changes the name": "Other", "it matches nothing": "Size-20"})
def test_a_filter_that_does_not_work_is_given_up(gate, other):
    """Alone or beside Size-20, Size-5 reads as Size on five CPUs."""
    report = measure(gate, {"Size-5": NEVER_SETTLED, other: SAME}, "--max-runs", 40)
    assert set(report.verdicts()) == {"Size-5", other} and runs(report, "Size-5") == (40, 40)
    assert sum(not line.endswith(" .") for line in lines(gate)) == 1


def test_pairing_cancels_drift(gate):
    drift = [100 + 30 * i for i in range(11)]
    report = measure(gate, {"A": (",".join(map(str, drift)), ",".join(str(1.2 * value) for value in drift))})
    assert report.verdicts() == {"A": "regression"} and report.row("A")["interval"][0] > 0.15


def test_the_interval_does_not_depend_on_how_many_looks_were_possible(gate):
    few, many = (measure(gate, {"A": ("100,103", "200,195,207")}, "--max-runs", most).row("A") for most in (10, 80))
    assert few["interval"] == many["interval"]


def test_saved_results_give_the_same_report(gate):
    rows = {"Same": SAME, "Slower": ("100,103", "200,195,207"), "Open": NEVER_SETTLED}
    live = measure(gate, rows, "--max-runs", 20, "--save", "out")
    later = gate.report("compare", "out")
    assert later.status == live.status == 1 and later["benchmarks"] == live.as_saved()
    assert json.loads(gate.read("out/metadata.json"))["schema"] == "benchgate.metadata/1"


def test_saving_again_replaces_the_results(gate):
    measure(gate, {"A": SLOWER}, "--save", "out", "--shard", "1/1")
    measure(gate, {"A": SAME}, "--save", "out")
    assert runs(gate.report("compare", "out"), "A") == (10, 10)


@cases(
    "options, complaint",
    {
        "foreign results": (["--save", "out"], "already holds old.txt"),
        "save under a file": (["--save", "harness.awk/out"], "harness.awk"),
        "unknown output": (["-o", "nonesuch"], "nonesuch"),
        "crossed bounds": (["--min-runs", 9, "--max-runs", 3], "min-runs (9) is more than max-runs (3)"),
        "budget": (["--budget", "soon"], "budget"),
        "shard": (["--shard", "0/2"], "--shard"),
        "operand": (["input.txt"], "put quotes around"),
        "command as well": (["--command", "true"], "--command alone"),
        "base-dir": (["--base-dir", "nowhere"], "not a directory"),
    },
)
def test_a_mistake_is_refused_before_measuring(gate, options, complaint):
    gate.write("out/baseline/old.txt", "1\n")
    assert complaint in gate.refusal(*on_both_sides(scripted(gate, {"A": SAME})), *options)
    assert lines(gate) == []


def test_an_open_row_goes_on_past_80_rounds(gate):
    report = measure(gate, {"A": ("88,100,112,94,106", "100,112,94,106,88")}, "--threshold", "2.5%")
    assert report.verdicts() == {"A": "unchanged"} and runs(report, "A")[0] > 80


@cases(
    "options, words",
    {
        "max-runs": (["--max-runs", 13], "; raise --max-runs"),
        "budget": (["--budget", "2s", "--min-runs", 1], "; raise --budget"),
    },
)
def test_an_open_row_says_what_stopped_it(gate, options, words):
    command = "sleep 0.05; " + scripted(gate, {"A": NEVER_SETTLED})
    assert words in " ".join(gate.report(*on_both_sides(command), *options)["notes"])


def test_a_row_that_no_rounds_can_settle_is_stopped(gate):
    report = gate.report(*on_both_sides("echo 'BenchmarkCoarse 1 3 ns/op'"))
    row = report.row("Coarse")
    assert (row["verdict"], row["base"]["runs"]) == ("inconclusive", 20)
    assert "digit" in " ".join(row["notes"]) and "--budget" not in " ".join(report["notes"])


def test_agreeing_pairs_are_a_regression_under_any_drift(gate):
    drift = [1000 + 300 * i for i in range(21)]
    sides = ",".join(map(str, drift)), ",".join(str(1.08 * value) for value in drift)
    row = measure(gate, {"A": sides}, "--max-runs", 20).row("A")
    assert row["verdict"] == "regression" and row["p_value"] < 0.001


def test_the_assumed_noise_fades_with_measured_pairs(gate):
    report = measure(gate, {"A": ("1000", "1005")}, "--threshold", "0.3%", "--max-runs", 40)
    assert report.verdicts() == {"A": "regression"}


def test_filter_picks_a_harnesss_row(gate):
    report = measure(gate, {"Same": SAME, "Slower": SLOWER}, "--filter", "Slow*")
    assert report.verdicts() == {"Slower": "regression"}
    assert {line.split()[1] for line in lines(gate)[2:]} == {"Slower$"}
    assert "no row that a harness reports" in gate.refusal(*on_both_sides(scripted(gate, {"A": SAME})), "--filter", "B")


def test_a_harness_that_rejects_the_filter_runs_unfiltered(gate):
    command = '[ "$BENCHGATE_OPEN" = . ] && ' + scripted(gate, {"Same": SAME, "Open": NEVER_SETTLED})
    report = gate.report(*on_both_sides(command), "--max-runs", 20)
    assert report.verdicts() == {"Same": "unchanged", "Open": "inconclusive"} and runs(report, "Open") == (20, 20)


def test_jumps_between_two_speeds_do_not_outweigh_many_agreeing_pairs(gate):
    base = [(150 if i % 8 == 3 else 100) * 1.02**i for i in range(41)]
    candidate = [110 * 1.02**i + i % 3 / 10 for i in range(41)]
    sides = [",".join(map(str, values)) for values in (base, candidate)]
    assert measure(gate, {"A": sides}, "--min-runs", 40, "--max-runs", 40).verdicts() == {"A": "regression"}
