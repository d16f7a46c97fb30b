import pytest
from support.inputs import benchmark
from support.scenes import changed, sides, steady, with_verdicts


def judged(gate, config, pair, *flags):
    gate.write("benchgate.ini", config)
    return gate.report("compare", *pair, *flags)


@pytest.mark.parametrize("flags, status", [([], 0), (["--threshold", "5%"], 1), (["--config", "empty.ini"], 1)])
def test_the_file_is_read_if_present_and_flags_win(gate, flags, status):
    gate.write("empty.ini", "")
    assert judged(gate, "[gate]\nthreshold = 50% # roomy\n", changed(gate, {"a": 1.2}), *flags).status == status


@pytest.mark.parametrize(
    "keys, verdict, fails",
    [
        ("threshold = 50%", "unchanged", False),
        ("threshold = 50%\nmetric = memory", "regression", True),
        ("floor = 50ns", "unchanged", False),
        ("floor = 10ns", "regression", True),
        ("floor = 1KiB", "regression", True),
        ("floor = 50", "regression", True),
        ("better = higher", "improvement", False),
        ("gate = false", "regression", False),
        ("assumed-noise = 100%", "inconclusive", False),
        ("threshold = 50%\n[rule later]\nmatch = x; Parse/big\nthreshold = 6%", "regression", True),
    ],
)
def test_a_rule_changes_the_rows_it_matches_and_no_other(gate, keys, verdict, fails):
    pair = changed(gate, {"Parse/big": 1.2, "Sort": 1.2})
    report = judged(gate, f"[rule parser]\nmatch = Parse/*\n{keys}\n", pair)
    assert report.verdicts() == {"Parse/big": verdict, "Sort": "regression"}
    assert report.row("Parse/big")["fails_gate"] == fails


def test_ignored_rows_are_left_out_but_counted(gate):
    report = judged(gate, "[rule r]\nmatch = a\nignore = true\n", changed(gate, {"a": 2, "b": 1}))
    assert (report.status, report.verdicts()) == (0, {"b": "unchanged"})
    assert "Rules left out 1 ignored row." in report["notes"]


def test_an_ungated_benchmark_may_be_slow_but_may_not_crash(gate):
    report = judged(gate, "[rule r]\nmatch = *\ngate = false\n", with_verdicts(gate))
    assert [row["name"] for row in report["benchmarks"] if row["fails_gate"]] == ["failed"]


@pytest.mark.parametrize("key, status", [("exact = false", 0), ("exact = true", 1), ("assumed-noise = 0.5%", 1)])
def test_a_rule_can_vouch_for_single_values(gate, key, status):
    assert judged(gate, f"[rule r]\nmatch = a\n{key}\n", changed(gate, {"a": 1.06}, runs=1)).status == status


@pytest.mark.parametrize("statistic, change", [("min", -0.5), ("median", 0), ("mean", 0.5), ("p90", 1.6)])
def test_a_rule_picks_the_figure_that_stands_for_a_run(gate, statistic, change):
    pair = sides(gate, [benchmark("a", [[100, 100, 100]] * 5)], [benchmark("a", [[50, 100, 300]] * 5)])
    report = judged(gate, f"[rule r]\nmatch = a\nstatistic = {statistic}\n", pair)
    assert report.row("a")["change"] == pytest.approx(change)


@pytest.mark.parametrize("key, status", [("match = a", 0), ("metric = cpu-time", 1)])
def test_a_secondary_metric_gates_only_when_a_rule_names_it(gate, key, status):
    base, candidate = ([steady("a", 100), steady("a", cpu, metric="cpu-time", secondary=True)] for cpu in (100, 200))
    assert judged(gate, f"[rule r]\n{key}\nthreshold = 10%\n", sides(gate, base, candidate)).status == status


@pytest.mark.parametrize("pattern, label", [("ab", "Start-up"), ("a*", "Start-up: ab")])
def test_a_shared_label_keeps_the_name_beside_it(gate, pattern, label):
    report = judged(gate, f"[rule r]\nmatch = {pattern}\nlabel = Start-up\n", changed(gate, {"ab": 1}))
    assert report.row("ab")["label"] == label


def test_a_rule_that_matches_nothing_gets_a_warning(gate):
    report = judged(gate, "[rule typo]\nmatch = b\n[rule fine]\nmatch = a\n", changed(gate, {"a": 1}))
    assert "[rule typo] matches no benchmark" in report.stderr and "fine" not in report.stderr


@pytest.mark.parametrize(
    "config, message",
    [
        ("[gate]\ntreshold = 5%", ": [gate] treshold: unknown key; the keys are min-runs"),
        ("[gate]\nthreshold = five", ': [gate] threshold: "five" is not a percentage'),
        ("[gate]\nplugin-dir = .", ": [gate] plugin-dir: only a flag can set this"),
        ("[gate]\noutput = json=x", ": [gate] output: only a flag can set this"),
        ("[gate]\nset = a.b=c", ": [gate] set: only a flag can set this"),
        ("[gate]\nthreshold = 5%\nthreshold = 6%", ": [gate] threshold: given twice"),
        ("[gates]", ": [gates]: unknown section"),
        ("threshold = 5%", ':1: "threshold = 5%": a key needs a section'),
        ("[gate]\n\nthreshold", ':3: "threshold": expected key = value'),
        ("[rule r]\nthreshold = 5%", ": [rule r]: a rule needs match"),
        ("[rule r]\nmatch =", ": [rule r] match: the value is empty"),
        ("[rule r]\nmatch = a\nlimit = 5%", ": [rule r] limit: unknown key"),
        ("[rule r]\nmatch = a\nfloor = 5 parsecs", ': [rule r] floor: "5 parsecs" is not an amount'),
        ("[rule r]\nmatch = a\nignore = maybe", ': [rule r] ignore: "maybe" is neither'),
        ("[rule r]\nmatch = a\nstatistic = mode", ': [rule r] statistic: "mode" is not median'),
    ],
)
def test_a_config_error_names_the_file_the_place_and_the_cause(gate, config, message):
    gate.write("benchgate.ini", config + "\n")
    assert "benchgate.ini" + message in gate.refusal("compare", *changed(gate, {"a": 1}))
