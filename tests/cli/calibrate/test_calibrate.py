"""What `calibrate` estimates, advises and refuses."""
import re
import shlex
import xml.etree.ElementTree as ET

import pytest
from support.inputs import benchmark
from support.jobs import disturbed_runs, job_runs, write_each, write_jobs
from support.runners import KINDS, runner_with
from support.scenes import AWKWARD_NAMES, LOG_COMMANDS, UNPRINTABLE_NAMES, log_commands_in

CALM_AND_WILD = {"calm": 0.002, "wild": 0.08}


def said(report):
    return " ".join(report["notes"])


def test_each_level_of_noise_is_estimated(gate):
    jobs = [[benchmark("a", job_runs(100, i, job=0.1, run=0.03, sample=0.005, samples=20))] for i in range(60)]
    row = gate.report("calibrate", *write_each(gate, jobs)).row("a")
    assert (row["jobs"], row["runs_per_job"], row["summary"]) == (60, 5, "median")
    assert [row["job_noise"], row["run_noise"], row["sample_noise"]] == pytest.approx([0.1, 0.03, 0.005], rel=0.2)


def test_levels_that_were_not_measured_are_null(gate):
    row = gate.report("calibrate", *write_each(gate, [[benchmark("a", [[100 + i]])] for i in range(4)])).row("a")
    assert (row["run_noise"], row["sample_noise"]) == (None, None)
    assert row["job_noise"] == pytest.approx(0.0127, rel=0.05)


@pytest.mark.parametrize("count, is_weak", [(3, True), (7, True), (8, False)])
def test_under_eight_jobs_is_weak(gate, count, is_weak):
    report = gate.report("calibrate", *write_jobs(gate, CALM_AND_WILD, count))
    assert bool(re.search(r"weak: .* \d\.\d times .* false alarms", said(report))) == is_weak


def test_the_worst_row_comes_first_with_advice(gate):
    report = gate.report("calibrate", *write_jobs(gate, {"calm": 0.002, "rough": 0.04, "wild": 0.15}))
    wild, rough, calm = report["benchmarks"]
    assert [(row["name"], row["too_noisy"]) for row in (wild, rough, calm)] == [
        ("wild", True),
        ("rough", True),
        ("calm", False),
    ]
    assert wild["catches_stored"] > rough["catches_stored"] > calm["catches_stored"] >= 0.05
    assert 0.05 <= wild["catches_in_one_job"] < 0.1
    assert "against a stored baseline" in wild["advice"] and wild["rule"] and not calm["rule"]


def test_noisier_runs_need_more_runs(gate):
    jobs = [[benchmark(str(run), job_runs(100, i, run=run)) for run in (0.01, 0.1)] for i in range(8)]
    report = gate.report("calibrate", *write_each(gate, jobs))
    assert report.row("0.01")["runs_for_threshold"] <= 6
    assert 70 <= report.row("0.1")["runs_for_threshold"] <= 200


def test_the_slowdown_it_names_is_caught_about_four_times_in_five(gate):
    names = [f"b{i}" for i in range(100)]
    report = gate.report("calibrate", *write_jobs(gate, dict.fromkeys(names, 0.04), 12), "--save", "noise.json")
    base = [benchmark(name, job_runs(100, (name, "base"), 0.04)) for name in names]
    slower = [benchmark(name, job_runs(100 + 100 * report.row(name)["catches_stored"], name, 0.04)) for name in names]
    verdicts = gate.report("compare", *write_each(gate, [base, slower]), "--noise", "noise.json").verdicts()
    assert 65 <= list(verdicts.values()).count("regression") <= 95


def test_two_peaks_are_named_and_get_a_threshold_above_their_gap(gate):
    def two_peaked(seed):
        return job_runs(100, seed, runs=3) + job_runs(130, -seed, runs=2)

    jobs = [[benchmark("two", two_peaked(i)), benchmark("one", job_runs(100, i, run=0.1))] for i in range(8)]
    paths = write_each(gate, jobs)
    report = gate.report("calibrate", *paths)
    assert report.row("two")["two_peaked"] and not report.row("one")["two_peaked"]
    assert "two groups" in report.row("two")["advice"]
    gate.write("benchgate.ini", "\n".join(report.row("two")["rule"]))
    cured = gate.report("calibrate", *paths).row("two")
    assert cured["threshold"] > 0.3 and not cured["two_peaked"]


def test_the_replay_counts_false_alarms_with_and_without_the_calibration(gate):
    replay = gate.report("calibrate", *write_jobs(gate, {"a": 0.1}, 12))["replay"]
    assert replay["trials"] == 12 * 11
    assert replay["uncalibrated_false_alarms"] > 30 and replay["false_alarms"] <= 4


def test_the_replay_leaves_each_pair_out_of_its_calibration(gate):
    jobs = [[benchmark("a", job_runs(150 if i == 3 else 100, i))] for i in range(8)]
    assert gate.report("calibrate", *write_each(gate, jobs))["replay"]["false_alarms"] == 7


def test_the_best_tenth_is_chosen_only_where_it_is_steadier(gate):
    def rows(i):
        return [
            benchmark("disturbed", disturbed_runs(100, i, 1 + i / 20)),
            benchmark("rate", disturbed_runs(100, i, 1 - i / 20), "ops/s"),
            benchmark("shifted", job_runs(100, i, job=0.1, samples=10)),
        ]

    paths = write_each(gate, map(rows, range(8)))
    report = gate.report("calibrate", *paths)
    summaries = {row["name"]: row["summary"] for row in report["benchmarks"]}
    assert summaries == {"disturbed": "p10", "rate": "p90", "shifted": "median"}
    assert not report.row("disturbed")["too_noisy"] and "best tenth" in said(report)
    assert gate.report("calibrate", *paths[:4]).row("disturbed")["summary"] == "median"
    gate.write("benchgate.ini", "[rule tails]\nmatch = disturbed\nstatistic = median\n")
    assert gate.report("calibrate", *paths).row("disturbed")["summary"] == "median"


def test_noise_fails_the_command_only_when_asked(gate):
    paths = write_jobs(gate, CALM_AND_WILD)
    assert gate.run("calibrate", *paths).returncode == 0
    failed = gate.run("calibrate", *paths, "--fail-if-noisy", "--save", "noise.json")
    assert failed.returncode == 1 and "FAILED: 1 of 2" in failed.stdout and "wild" in gate.read("noise.json")
    assert gate.run("calibrate", *paths, "--fail-if-noisy", "--threshold", "90%").returncode == 0


def test_every_output_tells_the_same_and_keeps_names_as_text(gate):
    name = "<script>a|b</script>"
    outputs = [f"--output={kind}={kind}" for kind in ("terminal", "markdown", "junit", "html")]
    report = gate.report("calibrate", *write_jobs(gate, {"calm": 0.002, name: 0.08}), *outputs)
    for kind in ("terminal", "markdown", "html"):
        assert report["headline"] in gate.read(kind) and "of 90 trials" in " ".join(gate.read(kind).split())
    assert "<script>a" not in gate.read("html") and "&lt;script&gt;a|b" in gate.read("html")
    assert "| `<script>a\\|b</script>`" in gate.read("markdown")
    failed = [case for case in ET.fromstring(gate.read("junit")).iter("testcase") if case.find("failure") is not None]
    assert len(failed) == 1 and name in failed[0].get("name") and "threshold = " in failed[0].find("failure").text


def test_jobs_that_do_not_belong_together_are_pointed_out(gate):
    paths = write_jobs(gate, {"a": 0.01}, 3, context={"commit": "aaaaaaa", "cpu": "one"})
    rows = [benchmark("a", [[100]]), benchmark("rare", [[1]])]
    other = {"schema": "benchgate.results/1", "context": {"commit": "bbbbbbb", "cpu": "two"}, "benchmarks": rows}
    notes = said(gate.report("calibrate", *paths, gate.write("other.json", other)))
    assert "different commits" in notes and "different CPUs" in notes and "Left out: 1 row" in notes


def test_refusals_give_their_cause(gate):
    paths = write_each(gate, [[benchmark(name, [[1]])] for name in "abc"])
    assert "at least 3 jobs" in gate.refusal("calibrate", *paths[:2])
    assert "no benchmark in common" in gate.refusal("calibrate", *paths)
    assert "given twice" in gate.refusal("calibrate", *paths, paths[0])
    assert "would be overwritten" in gate.refusal("calibrate", *paths, "--save", paths[1])
    assert "not both" in gate.refusal("calibrate", *paths, "--command", "true")
    assert "the command failed" in gate.refusal("calibrate", "--command", "exit 3")


def test_a_command_is_run_as_jobs_with_a_warning(gate):
    command = "echo >>count; echo 'BenchmarkA 100 50.5 ns/op'"
    report = gate.report("calibrate", "--command", command, "--read", "-", "--save", "noise.json")
    assert (report.row("A")["jobs"], report.row("A")["runs_per_job"], len(gate.read("count"))) == (10, 5, 51)
    assert "one machine" in said(report) and '"A"' in gate.read("noise.json")


def test_a_spent_budget_still_gives_three_jobs(gate):
    assert gate.report("calibrate", "--command", "true", "--budget", "1ms")["jobs"] == 3


def printed_rules(gate, paths, output):
    text = gate.run("calibrate", *paths, "-o", output).stdout
    assert not log_commands_in(text)
    if output == "markdown":
        return text.split("```ini\n")[1].split("\n```")[0]
    return "\n".join(line for line in text.splitlines() if re.match(r" +(\[rule|\w+ = )", line))


@pytest.mark.parametrize("output", ["terminal", "markdown"])
def test_printed_rules_paste_and_cure_their_rows_alone(gate, output):
    names = [*AWKWARD_NAMES, *UNPRINTABLE_NAMES, *LOG_COMMANDS, "f(a, b); g", "t[1]", "t_1_", "*", '"q"', "x = " * 60]
    paths = write_jobs(gate, {"calm": 0.002, "hopeless": 0.8, **dict.fromkeys(names, 0.05)})
    assert gate.run("calibrate", *paths, "--fail-if-noisy").returncode == 1
    gate.write("benchgate.ini", printed_rules(gate, paths, output))
    report = gate.report("calibrate", *paths, "--fail-if-noisy")
    assert [row["name"] for row in report["benchmarks"] if row["too_noisy"]] == []
    assert report.row("calm")["threshold"] == 0.05 and not report.row("hopeless")["gated"]


def test_namesakes_share_the_rule_that_the_noisiest_needs(gate):
    noises = {"rough": 0.03, "wild": 0.1}
    jobs = [
        [benchmark("a", job_runs(100, i, job), qualifiers=[name]) for name, job in noises.items()] for i in range(9)
    ]
    paths = write_each(gate, jobs)
    gate.write("benchgate.ini", printed_rules(gate, paths, "terminal"))
    report = gate.report("calibrate", *paths, "--fail-if-noisy")
    assert (report.status, len(report["benchmarks"])) == (0, 2)


@pytest.mark.parametrize("count", [4, 10])
def test_jobs_that_merely_scatter_are_not_two_peaks(gate, count):
    report = gate.report("calibrate", *write_jobs(gate, {f"b{i}": 0.06 for i in range(100)}, count))
    assert sum(row["two_peaked"] for row in report["benchmarks"]) <= 4


def test_two_kinds_of_runner_are_two_peaks(gate):
    jobs = [[benchmark("a", job_runs(130 if i % 2 else 100, i, job=0.01))] for i in range(8)]
    assert gate.report("calibrate", *write_each(gate, jobs)).row("a")["two_peaked"]


@pytest.mark.parametrize(
    "kinds, headline, steady",
    [
        (["calm", "ungated"], "0 of 1 gated row too noisy against a stored baseline", True),
        (["calm", "peaked"], "1 of 2 gated rows two-peaked", False),
        (["wild", "peaked"], "1 of 2 gated rows too noisy against a stored baseline, and 1 more two-peaked", False),
        (["ungated"], "No row is gated", False),
    ],
)
def test_the_headline_agrees_with_the_rows_in_every_output(gate, kinds, headline, steady):
    outputs = [f"--output={kind}={kind}" for kind in ("terminal", "markdown", "junit")]
    report = gate.report("calibrate", *runner_with(gate, kinds), *outputs, "--set", "terminal.color=always")
    assert (report["headline"], report["steady"]) == (f"{headline}, over 10 jobs", steady)
    assert all(report["headline"] in gate.read(kind) for kind in ("terminal", "markdown", "junit"))
    assert ("✅" in gate.read("markdown")) == steady == ("32m" in gate.read("terminal").splitlines()[-1])
    assert len(list(ET.fromstring(gate.read("junit")).iter("skipped"))) == kinds.count("peaked")


def test_the_advice_agrees_with_the_rule(gate):
    report = gate.report("calibrate", *runner_with(gate, KINDS))
    for row in report.row("wild"), report.row("peaked"):
        assert row["rule"][-1] == f"threshold = {row['holds']:.0%}" and f"sets {row['holds']:.0%}." in row["advice"]
    hopeless = report.row("hopeless")
    assert (hopeless["rule"][-1], hopeless["holds"]) == ("gate = false", None)
    assert "takes it out of the gate" in hopeless["advice"]
    assert "not gated" in report.row("ungated")["advice"] and not report.row("ungated")["rule"]
    text = " ".join(gate.run("calibrate", *runner_with(gate, ["hopeless"])).stdout.split())
    assert "To stop gating" in text and "can hold no useful threshold" in text


def test_the_runner_is_steady_at_the_threshold_that_it_can_hold(gate):
    paths = runner_with(gate, ["calm", "wild", "peaked"])
    report = gate.report("calibrate", *paths)
    assert report["holds"] == max(row["holds"] for row in report["benchmarks"]) > report.row("calm")["holds"]
    assert gate.report("calibrate", *paths, "--threshold", f"{report['holds']:.0%}")["steady"]
    assert not gate.report("calibrate", *paths, "--threshold", f"{report['holds'] / 2:.0%}")["steady"]


def test_a_loose_threshold_is_told_how_tight_it_could_be(gate):
    paths = write_jobs(gate, {f"b{i}": 0.03 for i in range(50)}, 14)
    report = gate.report("calibrate", *paths[:12], "--threshold", "80%", "--save", "noise.json")
    assert report["holds"] < 0.8 and "could hold" in report.row("b0")["advice"]
    rule = "[rule {name}]\nmatch = {name}\nthreshold = {holds:.0%}\n"
    gate.write("benchgate.ini", "".join(rule.format(**row) for row in report["benchmarks"]))
    same_code = gate.report("compare", *paths[12:], "--noise", "noise.json")
    assert list(same_code.verdicts().values()).count("unchanged") >= 40


def test_the_printed_command_saves_the_same_calibration(gate):
    paths = [gate.write(name, f"{100 + i}\n101\n") for i, name in enumerate(["it's a", "$b;", "-c"])]
    gate.run("calibrate", "--unit", "ms", "--save", "expected.json", "--", *paths)
    done = gate.run("calibrate", "--unit", "ms", "--fail-if-noisy", "-omarkdown=page.md", "-oterminal", "--", *paths)
    command = re.search("benchgate calibrate .*", done.stdout)[0]
    assert command in gate.read("page.md") and "page.md" not in command and "'$b;'" in command
    assert gate.run(*shlex.split(command)[1:]).returncode == 0
    assert gate.read("benchgate-noise.json") == gate.read("expected.json")


def test_a_steady_row_is_told_when_a_namesakes_rule_reaches_it(gate):
    jobs = [[benchmark("a", KINDS[kind](i), qualifiers=[kind]) for kind in ("calm", "hopeless")] for i in range(9)]
    calm = gate.report("calibrate", *write_each(gate, jobs))["benchmarks"][1]
    assert not calm["rule"] and "also matches it, and takes it out of the gate" in calm["advice"]
