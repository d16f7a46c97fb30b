"""Results inside the log of a CI job, and beside those of another harness."""
import pytest
from support.ci_logs import LOGS, TIME, each, gh, github, github_step
from support.program import FIXTURES
from support.reading import go_line, go_process

FORMATS = FIXTURES / "formats"
FILES = sorted(str(path.relative_to(FORMATS)) for path in FORMATS.glob("*/*") if path.is_file())
GO = go_process(go_line("Walk", 100))
RUST = "test walk ... bench:         200 ns/iter (+/- 3)\n"


def fixture(file):
    return (FORMATS / file).read_text(errors="replace").rstrip("\n") + "\n"


def medians(gate, text, *flags):
    return {row["name"]: row["median"] for row in gate.inspect(gate.write("log", text), *flags)["benchmarks"]}


@pytest.mark.parametrize("file", FILES)
def test_a_fixture_reads_the_same_in_every_log(gate, file):
    plain = gate.inspect(gate.write("log", fixture(file)))
    for kind, wrap in LOGS.items():
        found = gate.inspect(gate.write("log", wrap(fixture(file))))
        for key in ("formats", "benchmarks", "problems"):
            assert found[key] == plain[key], kind


@pytest.mark.parametrize("kind", LOGS)
def test_a_table_is_read_from_its_step(gate, kind):
    assert medians(gate, LOGS[kind]("name,value,unit\nparse,2,s\nparse,4,s\n")) == {"parse": 3}


@pytest.mark.parametrize("kind", LOGS)
@pytest.mark.parametrize("output", [go_process("BenchmarkWalk \t 1000\t oops ns/op\n"), "name,value\na,1\nb,oops\n"])
def test_an_error_has_the_line_of_the_log(gate, kind, output):
    log = (gh("nothing\n", "lint") if kind == "gh" else "") + LOGS[kind](output)
    line = log[: log.index("oops")].count("\n") + 1
    assert f"log:{line}: " in gate.refusal("inspect", gate.write("log", log))


@pytest.mark.parametrize("kind", ["github", "gh", "gitlab"])
def test_a_number_from_another_step_is_no_result(gate, kind):
    assert "no benchmark results" in gate.refusal("inspect", gate.write("log", LOGS[kind]("Segmentation fault\n")))


def test_the_jobs_of_a_matrix_are_kept_apart(gate):
    log = gh("fine\n", "lint") + gh(GO, "bench (x64)") + gh(go_process(go_line("Walk", 300)), "bench (arm)")
    assert medians(gate, log) == pytest.approx({"Walk [job=bench (x64)]": 1e-7, "Walk [job=bench (arm)]": 3e-7})


def test_the_same_job_of_two_workflow_runs_gives_two_runs(gate):
    assert gate.inspect(gate.write("log", (gh("fine\n", "lint") + gh(GO)) * 2)).row("Walk")["runs"] == 2


def test_too_many_jobs_are_refused(gate):
    log = "".join(f"job {i}\tstep\t{TIME}.1234567Z fine\n" for i in range(1001))
    assert "limit of 1000 jobs" in gate.refusal("inspect", gate.write("log", log))


def test_pooled_steps_are_noted(gate):
    found = gate.inspect(gate.write("log", github(GO, GO)))
    assert found.row("Walk")["runs"] == 2 and "2 steps" in str(found["notes"])


def test_a_failed_step_is_a_warning(gate):
    log = gate.write("log", github(GO + "##[error]Process completed with exit code 1.\n"))
    assert "a step failed" in gate.run("compare", log, log).stdout


def test_a_listed_script_is_skipped_but_a_scripts_own_group_is_read(gate):
    steps = github_step("cat <<END\n" + go_line("Listed", 1), f"##[group]Run benchmarks\n{GO}##[endgroup]")
    assert list(medians(gate, each(f"{TIME}.1234567Z ", steps))) == ["Walk"]


def test_gitlab_joins_a_split_line_across_the_other_stream(gate):
    lines = ["01O BenchmarkWalk \t 1000\t 1", "01E a warning", "01O+25 ns/op", "01O PASS"]
    assert medians(gate, each(f"{TIME}.123456Z ", "\n".join(lines))) == pytest.approx({"Walk": 125e-9})


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_table_with_times_is_no_log(gate, delimiter):
    table = "timestamp,name,value\n" + "".join(f"{TIME}.123456{i}Z,parse,{i}\n" for i in (1, 2, 3))
    assert medians(gate, table.replace(",", delimiter)) == {"parse": 2}


@pytest.mark.parametrize("time", [f"{TIME}Z", "10:00:00"])
def test_timed_values_are_not_taken_for_a_list(gate, time):
    assert "no benchmark results" in gate.refusal("inspect", gate.write("log", each(f"{time} ", "1\n2\n3\n")))


def test_a_second_harness_is_read_too(gate):
    both = GO + RUST + fixture("hyperfine/two-commands.json")
    alone = {**medians(gate, GO), **medians(gate, RUST), **medians(gate, fixture("hyperfine/two-commands.json"))}
    assert medians(gate, both) == medians(gate, github(both)) == alone
    assert list(medians(gate, both, "--format", "libtest")) == ["walk"]


def test_namesakes_of_two_harnesses_are_not_pooled(gate):
    assert sorted(medians(gate, GO + RUST.replace("walk", "Walk")).values()) == pytest.approx([1e-7, 2e-7])


@pytest.mark.parametrize(
    "more, note",
    [
        ("Name (time in us)   Min\ntest_a   1.0\n", "--benchmark-json"),
        ('[{"name": "x", "value": 1, "unit": "s"}]\n', "gab-custom"),
        ('{\n"results": [\n{"command":', "broken JSON"),
    ],
)
def test_output_that_is_not_read_is_noted(gate, more, note):
    assert note in str(gate.inspect(gate.write("log", GO + more))["notes"])


TABLE = "name,value,unit\nparse,2,s\nparse,4,s\n"
FAILED_STEP = "##[error]Process completed with exit code 139.\n"


def test_a_table_under_a_title_is_read_from_its_step(gate):
    assert medians(gate, github("Running the benchmarks\n" + TABLE)) == {"parse": 3}


@pytest.mark.parametrize("step, is_warned_of", [(TABLE, True), ("Fetched 1,200\n", False), ("a, b\nc, d\n", False)])
def test_a_table_beside_a_harness_is_a_warning(gate, step, is_warned_of):
    log = gate.write("log", github(GO, step))
    assert ("printed a table" in " ".join(gate.run("compare", log, log).stdout.split())) == is_warned_of


def matrix(**jobs):
    return "".join(gh(go_process(go_line("Walk", ns)) * 5, job) for job, ns in jobs.items())


@pytest.mark.parametrize(
    "base, candidate, verdicts",
    [
        (dict(x64=100), dict(x64=200, arm=900), {"Walk [job=x64]": "regression", "Walk [job=arm]": "added"}),
        (dict(arm=900, x64=100), dict(x64=200), {"Walk": "regression", "Walk [job=arm]": "missing"}),
        (dict(bench=100), dict(renamed=200), {"Walk": "regression"}),
    ],
)
def test_a_job_finds_its_partner_when_the_jobs_change(gate, base, candidate, verdicts):
    report = gate.report("compare", gate.write("base", matrix(**base)), gate.write("head", matrix(**candidate)))
    assert report.verdicts() == verdicts


def test_strange_jobs_are_named_in_the_refusal(gate):
    message = gate.refusal("compare", gate.write("base", matrix(a=1, b=1)), gate.write("head", matrix(c=1, d=1)))
    assert "job=a]" in message and "job=c]" in message


@pytest.mark.parametrize("base, status", [(dict(x64=100, arm=900), 1), (dict(x64=100), 0)])
def test_a_failed_job_fails_the_gate_if_it_had_results_in_the_base(gate, base, status):
    head = gate.write("head", matrix(x64=100) + gh(FAILED_STEP, "arm"))
    assert gate.run("compare", gate.write("base", matrix(**base)), head).returncode == status


@pytest.mark.parametrize("line", ['{"level": "info", "period": 5, "totalTime": 3}', "test run time 5"])
def test_a_benchmarks_own_logging_is_no_other_harness(gate, line):
    found = gate.inspect(gate.write("log", go_process(line + "\n", go_line("Walk", 100))))
    assert found["formats"] == ["go"] and not found["notes"]


def test_a_line_that_passes_for_another_harness_gets_a_way_out(gate):
    log = go_process(go_line("Walk", 100), "Instructions: 12|13\n")
    assert "use --format go" in gate.refusal("inspect", gate.write("log", log))
    assert list(medians(gate, log, "--format", "go")) == ["Walk"]
