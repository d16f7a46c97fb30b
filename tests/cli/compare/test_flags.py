import pytest
from support.inputs import benchmark
from support.scenes import changed, sides, with_verdicts


@pytest.mark.parametrize("threshold, verdict", [("5%", "regression"), ("12,5 %", "regression"), ("40%", "unchanged")])
def test_the_threshold_is_the_smallest_change_that_matters(gate, threshold, verdict):
    assert gate.report("compare", *changed(gate, {"a": 1.2}), "--threshold", threshold).verdicts() == {"a": verdict}


def test_fewer_false_alarms_need_more_evidence(gate):
    pair = changed(gate, {"a": 1.15}, spread=0.1)
    assert [gate.report("compare", *pair, "--false-alarms", rate).status for rate in ("10%", "0.0001%")] == [1, 0]


@pytest.mark.parametrize(
    "flags, failing",
    [
        ([], {"regression", "failed"}),
        (["--fail-on", "none"], set()),
        (["--fail-on", "failed"], {"failed"}),
        (["--fail-on", "missing, incomparable"], {"missing", "incomparable"}),
        (["--fail-on", "inconclusive"], {"inconclusive", "suspect"}),
    ],
)
def test_fail_on_picks_the_verdicts_that_fail_the_gate(gate, flags, failing):
    report = gate.report("compare", *with_verdicts(gate), *flags)
    assert {row["name"] for row in report["benchmarks"] if row["fails_gate"]} == failing
    assert (report.status, report["passed"]) == ((1, False) if failing else (0, True))


@pytest.mark.parametrize(
    "flags, expected",
    [
        ([], ("value", "regression")),
        (["--better", "higher"], ("value", "improvement")),
        (["--unit", "ms"], ("time", "regression")),
        (["--unit", "ops/s"], ("throughput", "improvement")),
    ],
)
def test_unit_and_better_describe_bare_numbers(gate, flags, expected):
    (row,) = gate.report("compare", *gate.pair("100\n101\n102\n99\n", "150\n151\n152\n149\n"), *flags)["benchmarks"]
    assert (row["metric"], row["verdict"]) == expected


@pytest.mark.parametrize("flags, runs", [([], 1), (["--samples-are-runs"], 4)])
def test_samples_count_as_runs_only_when_vouched_for(gate, flags, runs):
    side = [benchmark("a", [[100, 101, 102, 103]])]
    assert gate.report("compare", *sides(gate, side, side), *flags).row("a")["base"]["runs"] == runs


def test_a_missing_baseline_passes_only_when_allowed(gate):
    base, candidate = changed(gate, {"a": 2})
    assert "--allow-missing-baseline" in gate.refusal("compare", "absent.txt", candidate)
    report = gate.report("compare", "absent.txt", candidate, "--allow-missing-baseline")
    assert (report.status, report.verdicts()) == (0, {"a": "added"})
    assert "no baseline" in report["notes"][0]
    assert "absent.txt" in gate.refusal("compare", base, "absent.txt", "--allow-missing-baseline")
    assert "broken.json" in gate.refusal("compare", gate.write("broken.json", "{"), base, "--allow-missing-baseline")


@pytest.mark.parametrize(
    "flags, message",
    [
        ("--threshold 5", '--threshold: "5" is not a percentage'),
        ("--threshold=-5%", '--threshold: "-5%" is not a percentage'),
        ("--false-alarms 0%", "--false-alarms: must be at least"),
        ("--false-alarms 50%", "--false-alarms: must be at least"),
        ("--fail-on improvement", '--fail-on: "improvement" cannot fail the gate'),
        ("--fail-on none,failed", "none alone"),
        ("--fail-on ,", "--fail-on: the list is empty"),
        ("--better faster", '--better: "faster" is neither'),
        ("--rename a", '--rename: "a" is not OLD=NEW'),
        ("--format cobol", "--format: "),
        ("--config absent.ini", "absent.ini: "),
        ("--treshold 5%", "--treshold; see benchgate compare --help"),
        ("third.txt", "third.txt: "),
    ],
)
def test_a_bad_flag_gets_one_line_and_no_report(gate, flags, message):
    done = gate.run("compare", *changed(gate, {"a": 1}), *flags.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


@pytest.mark.parametrize("command, word", [("", "compare"), ("compare", "--threshold"), ("inspect", "--json")])
def test_help_goes_to_stdout(gate, command, word):
    done = gate.run(*command.split(), "--help")
    assert done.returncode == 0 and word in done.stdout


def test_an_unknown_command_is_refused(gate):
    assert '"compair" is not a command' in gate.refusal("compair", "a", "b")


def test_repeated_fail_on_flags_add_up_and_a_short_flag_may_touch_its_value(gate):
    done = gate.run("compare", *changed(gate, {"a": 1.3}), "--fail-on", "regression", "--fail-on", "failed", "-ojson")
    assert done.returncode == 1 and done.stdout.startswith("{")


def test_the_help_shows_the_usual_flags_first(gate):
    usual, further = gate.run("run", "--help").stdout.split("Further options:")
    assert "--filter" in usual and "--seed" in further and usual.count("\n  -") <= 14
