"""A candidate that changes the gate or the suite itself."""
import pytest
from support.git import git
from support.pull_request import RUN, SUITE, commit, start
from support.running import scripted


@pytest.mark.parametrize(
    "before, after, told",
    [
        ("", "[gate]\nthreshold = 900%", "threshold 5% → 900% for Parse"),
        ("", "[gate]\nfail-on = failed", "fail-on regression,failed → failed"),
        ("", "[rule a]\nmatch = P*\nignore = true", "ignore false → true for Parse"),
        ("", "[rule a]\nmatch = *\nbetter = higher", "better lower → higher"),
        ("[gate]\nthreshold = 90%\n[rule a]\nmatch = P*\nthreshold = 1%", "[gate]\nthreshold = 90%", "1% → 90%"),
        ("[gate]\nthreshold = 90%\n[rule a]\nmatch = *\nmax = 120ns", "[gate]\nthreshold = 90%", "max 120.0 ns → none"),
    ],
)
def test_a_loosening_is_reported_and_takes_effect_once_it_is_merged(gate, before, after, told):
    start(gate, ini=SUITE + before)
    commit(gate, 150, ini=SUITE + after)
    assert gate.run(*RUN, "--save", "saved").returncode == gate.run(*RUN, "--rules-from-base").returncode == 1
    later = gate.run("compare", "saved", "-o", "markdown")
    assert later.returncode == 1 and told in later.stdout.replace("`", "").split("| Benchmark")[0]
    commit(gate, 225, ini=SUITE + after)
    assert gate.run("run", "--base-ref", "HEAD~", "--max-runs", 6).returncode == 0


def test_a_tightening_takes_effect_at_once(gate):
    start(gate, ini=SUITE + "[gate]\nthreshold = 90%")
    commit(gate, 150)
    assert (gate.run(*RUN).returncode, gate.run(*RUN, "--rules-from-base").returncode) == (1, 0)


def test_a_unit_cannot_be_turned_round(gate):
    suite = "[benchmark b]\ncommand = cut -d' ' -f3 result\nread = -\n"
    start(gate, ini=suite)
    commit(gate, 300, ini=suite + "[gate]\nunit = ops/s")
    assert gate.run(*RUN).returncode == 1


def test_a_renamed_benchmark_keeps_its_limit(gate):
    suite = "[gate]\nthreshold = 900%\nunit = ns\n[rule r]\nmatch = old\nmax = 120ns\n"
    suite += "[benchmark {}]\ncommand = cut -d' ' -f3 result\nread = -\n"
    start(gate, ini=suite.format("old"))
    commit(gate, 150, ini=suite.format("new"))
    assert gate.report(*RUN).row("new")["past_limit"]


@pytest.mark.parametrize("key", ["[benchmark b]\nbuild", "[suite]\nsetup"])
def test_each_side_is_built_by_its_own_line(gate, key):
    suite = key + " = echo A,{},ms >made\n" + "[benchmark b]\n" * ("setup" in key) + "command = cat made\nread = -\n"
    start(gate, ini=suite.format(100.0))
    commit(gate, 100, ini=suite.format(150.0))
    assert gate.report(*RUN).verdicts() == {"A": "regression"}


def test_both_sides_run_the_candidates_command_and_the_report_says_so(gate):
    start(gate)
    commit(gate, 100, ini=SUITE.replace("cat result", "cat -- result"))
    assert "command: cat result → cat -- result" in str(gate.report(*RUN)["notes"])


def test_an_acceptance_outlives_a_squash(gate):
    start(gate)
    commit(gate, 110, "Check more\n\nBenchgate-Accept: Parse up to 15%: worth it\nSigned-off-by: test")
    git(gate, "checkout", "main")
    git(gate, "merge", "--squash", "topic")
    git(gate, "commit", "--no-edit")
    row = gate.report("run").row("Parse")
    assert row["accepted"] and row["notes"][0].endswith("worth it")


def test_a_shallow_clone_says_that_it_may_hide_an_acceptance(gate):
    start(gate)
    commit(gate, 150, "Check more\n\nBenchgate-Accept: Parse up to 60%: worth it")
    commit(gate, 150)
    git(gate, "checkout", "main")
    git(gate, "merge", "--no-ff", "--no-edit", "topic")
    git(gate, "clone", "--depth", "2", f"file://{gate.directory}", "clone")
    assert "too shallow" in gate.run("run", cwd=gate.directory / "clone").stdout


def test_the_base_can_be_a_commit_on_another_branch(gate):
    start(gate)
    commit(gate, 70)
    git(gate, "checkout", "main")
    commit(gate, 100, "Later")
    assert "the merge base with topic" in gate.run("run", "--base-ref", "topic").stdout
    assert gate.report("run", "--base-commit", "topic").verdicts() == {"Parse": "regression"}


def test_shards_of_different_commits_do_not_pass(gate):
    suite = SUITE + "[benchmark rest]\ncommand = echo BenchmarkRest 1 9.000 ns/op\nread = -\n"
    start(gate, ini=suite)
    for shard in "1/2", "2/2":
        commit(gate, 100, shard, ini=suite)
        gate.run(*RUN, "--shard", shard, "--save", "saved")
    done = gate.run("compare", "saved")
    assert done.returncode == 1 and "mixes shards of the commits" in done.stdout


def test_less_measuring_is_a_loosening_but_a_tighter_gate_is_none(gate):
    start(gate)
    commit(gate, 100, ini=SUITE + "[gate]\nthreshold = 2%\nbudget = 30s\n")
    notes = str(gate.report(*RUN)["notes"])
    assert "budget its default → 30s" in notes and "threshold" not in notes


def test_giving_the_base_the_code_under_test_is_reported(gate):
    start(gate)
    commit(gate, 150, ini=SUITE + "[suite]\nfrom-candidate = result\n")
    assert "from-candidate: none → result" in str(gate.report(*RUN)["notes"])


def test_a_base_whose_rules_cannot_be_read_never_lends_the_candidates(gate):
    start(gate, ini="[gate]\nthreshold = lots\n" + SUITE)
    commit(gate, 150, ini=LOOSE)
    report = gate.report(*RUN, "--save", "saved")
    assert "are not known" in str(report["notes"]) and report.status == gate.report("compare", "saved").status == 1
    assert "lots" in gate.refusal(*RUN, "--rules-from-base")


def test_a_limit_on_a_percentile_sees_the_slow_runs_of_single_timings(gate):
    gate.write("benchgate.ini", "[rule tail]\nmetric = time\nstatistic = p90\nmax = 5ms\n")
    runs = "1 ms\n" * 16 + "9 ms\n" * 4
    assert gate.report("compare", *gate.pair(runs, runs))["headline"] == "1 past a limit"


LOOSE = SUITE + "[gate]\nthreshold = 900%\n"


@pytest.mark.parametrize("target", ["ci/real.ini", "./ci/real.ini", "ci/../ci/./real.ini"])
def test_the_bases_rules_are_found_through_symlinks(gate, target):
    git(gate, "init", "-b", "main")
    (gate.directory / "benchgate.ini").symlink_to(target)
    (gate.directory / "link").symlink_to(".")
    gate.write("ci/real.ini", SUITE)
    git(gate, "add", "ci")
    commit(gate, 100)
    git(gate, "checkout", "-b", "topic")
    commit(gate, 150, ini=LOOSE)
    link = gate.directory / "link"
    for config in "benchgate.ini", link / "benchgate.ini":
        assert gate.report(*RUN, "--rules-from-base", "--config", config, cwd=link, env={"PWD": str(link)}).status == 1


def test_the_bases_rules_are_found_through_a_symlinked_directory(gate):
    git(gate, "init", "-b", "main")
    gate.write("ci/real.ini", SUITE + "[gate]\nthreshold = 90%")
    (gate.directory / "settings").symlink_to("ci")
    git(gate, "add", "ci", "settings")
    commit(gate, 100)
    git(gate, "checkout", "-b", "topic")
    gate.write("ci/real.ini", SUITE)
    commit(gate, 150)
    assert gate.report(*RUN, "--rules-from-base", "--config", "settings/real.ini").status == 0


def test_saved_results_keep_to_the_bases_rules_or_are_refused(gate):
    start(gate)
    commit(gate, 150, ini=LOOSE)
    gate.run(*RUN, "--rules-from-base", "--save", "saved")
    assert gate.report("compare", "saved").status == 1
    (gate.directory / ".git").rename(gate.directory / "gone")
    assert "needs the base's commit" in gate.refusal("compare", "saved")


def test_each_shard_keeps_its_warning_of_a_loosened_gate(gate):
    suite = SUITE + "[benchmark rest]\ncommand = echo BenchmarkRest 1 9.000 ns/op\nread = -\n"
    start(gate, ini=suite)
    commit(gate, 150, ini=suite + "[rule a]\nmatch = Parse\nignore = true\n")
    for shard in "1/2", "2/2":
        gate.run(*RUN, "--shard", shard, "--save", "saved")
    assert "ignore false → true for Parse" in str(gate.report("compare", "saved")["notes"])


def test_a_benchmark_that_the_suite_drops_is_missing_but_a_renamed_one_is_not(gate):
    start(gate, ini=SUITE + "[benchmark old]\ncommand = true\n")
    commit(gate, 100, ini=SUITE.replace("parse", "renamed"))
    report = gate.report(*RUN, "--fail-on", "missing")
    assert (report.status, report.verdicts()) == (1, {"Parse": "unchanged", "old": "missing"})


@pytest.mark.parametrize("key", ["inputs: none → other", "platforms: none → sparc"])
def test_a_key_that_keeps_a_benchmark_from_being_measured_is_reported(gate, key):
    gate.write("other", "")
    start(gate)
    commit(gate, 150, ini=SUITE + key.replace(": none →", " =") + "\n")
    assert f"[benchmark parse] {key}" in str(gate.report(*RUN)["notes"])


def test_a_new_limit_is_measured_although_the_inputs_are_the_same(gate):
    start(gate, ini=SUITE + "inputs = result\n")
    commit(gate, 100, ini=SUITE + "inputs = result\n[rule a]\nmatch = Parse\nmax = 50ns\n")
    assert gate.report(*RUN)["headline"] == "1 past a limit"


@pytest.mark.parametrize("values, rule, status", [("900,900,10,10,10,10", "", 0), ("10,10,900", "statistic = p90", 1)])
def test_the_limit_of_an_added_benchmark_rests_on_enough_runs(gate, values, rule, status):
    start(gate)
    command = f"cat new && {scripted(gate, {'New': ('1', values)})}"
    git(gate, "add", gate.write("new", ""))
    new = f"[benchmark new]\ncommand = {command}\nread = -\n[rule a]\nmatch = New\nmax = 50ns\n{rule}\n"
    commit(gate, 100, ini=SUITE + new)
    report = gate.report("run", "--base-ref", "main")
    assert (report.status, report.verdicts()["New"]) == (status, "added") and "loosens" not in str(report["notes"])


def test_resuming_never_passes_off_rows_of_other_code(gate):
    suite = SUITE + "[benchmark rest]\ncommand = echo BenchmarkRest 1 9.000 ns/op\nread = -\n"
    start(gate, ini=suite)
    gate.run(*RUN, "--filter", "parse", "--save", "saved")
    commit(gate, 150, ini=suite)
    assert "other code" in gate.refusal(*RUN, "--filter", "rest", "--save", "saved", "--resume")


def test_a_first_benchmark_that_is_not_yet_committed_is_added(gate):
    git(gate, "init")
    git(gate, "commit", "--allow-empty", "-m", "Start")
    gate.write("benchgate.ini", SUITE)
    gate.write("result", "goarch: toy\nBenchmarkParse 1 100.0 ns/op\n")
    report = gate.report("run", "--base-ref", "HEAD")
    assert (report.status, report.verdicts()) == (0, {"Parse": "added"}) and "platforms" not in str(report["notes"])
