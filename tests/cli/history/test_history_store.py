"""`history add` and `history import`."""
import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.git import git
from support.inputs import timings
from support.jobs import commit, write_history
from support.reading import cases, go_line, go_process

SHA = commit(1)


def add(gate, *flags, content=None, **options):
    done = gate.run("history", "add", "store", gate.write("job", content or timings({"a": 100})), *flags, **options)
    assert done.returncode == 0, done.stderr
    return done.stderr


def report(gate):
    return gate.report("history", "report", "store")


def stored(gate):
    return {path.name: path.read_bytes() for path in (gate.directory / "store").iterdir()}


def test_flags_describe_the_commit(gate):
    flags = ["--commit", "v1.2", "--date", "2026-01-31", "--subject", "Go", "--commit-url", "https://example.org/c"]
    add(gate, *flags, env={"GITHUB_SHA": SHA})
    assert report(gate)["commits"] == [
        {"commit": "v1.2", "date": "2026-01-31T00:00:00Z", "subject": "Go", "url": "https://example.org/c"}
    ]


def test_githubs_variables_describe_the_commit(gate):
    event = gate.write("event", {"head_commit": {"message": "Go\n\nWhy", "timestamp": "2026-01-31T10:00:00+01:00"}})
    env = {"GITHUB_SERVER_URL": "https://example.org", "GITHUB_REPOSITORY": "o/r", "GITHUB_EVENT_PATH": event}
    add(gate, env={"GITHUB_SHA": SHA, **env})
    url = f"https://example.org/o/r/commit/{SHA}"
    assert report(gate)["commits"] == [{"commit": SHA, "date": "2026-01-31T09:00:00Z", "subject": "Go", "url": url}]


def test_gitlabs_variables_describe_the_commit(gate):
    env = {"CI_COMMIT_TITLE": "Go", "CI_COMMIT_TIMESTAMP": "2026-01-31T09:00:00Z", "CI_PROJECT_URL": "https://a.test/r"}
    add(gate, env={"CI_COMMIT_SHA": SHA, **env})
    url = f"https://a.test/r/-/commit/{SHA}"
    assert report(gate)["commits"] == [{"commit": SHA, "date": "2026-01-31T09:00:00Z", "subject": "Go", "url": url}]


def test_git_describes_the_commit_and_equal_dates_keep_the_order_of_adding(gate):
    git(gate, "init")
    for subject in ("One", "Two", "Three"):
        git(gate, "commit", "--allow-empty", "-m", subject)
    add(gate, "--commit", "HEAD~2")
    add(gate, "--commit", git(gate, "rev-parse", "--short", "HEAD~"))
    add(gate)
    commits = report(gate)["commits"]
    assert [each["commit"] for each in commits] == git(gate, "rev-list", "--reverse", "HEAD").split()
    assert (commits[0]["subject"], commits[0]["date"]) == ("One", "2026-03-01T10:00:00Z")


def test_the_order_is_by_date_in_utc(gate):
    dates = {"c": "2026-01-01 23:00:00 -0500", "a": "2026-01-02T03:00+09:00", "b": "2026-01-02"}
    for name, date in dates.items():
        add(gate, "--commit", name, "--date", date)
    assert [point["commit"] for point in report(gate).row("a")["points"]] == ["a", "b", "c"]


def test_adding_twice_changes_nothing_even_without_a_date(gate):
    assert "taken as now" in add(gate, "--commit", SHA)
    before = stored(gate)
    assert "already held" in add(gate, "--commit", SHA)
    assert stored(gate) == before


@pytest.mark.parametrize("again", [100, 101], ids=["the same results", "another job"])
def test_flags_correct_a_commit_and_a_later_job_does_not_undo_that(gate, again):
    add(gate, "--commit", "v1", "--date", "2062-01-01", "--subject", "Tpyo", "--commit-url", "https://example.org/1")
    add(gate, "--commit", "v1-2", "--date", "2026-01-02", "--subject", "Next")
    flags = ["--commit", "v1", "--date", "2026-01-01", "--subject", "Typo"]
    assert "corrected" in add(gate, *flags, content=timings({"a": again}))
    before = stored(gate)
    assert "corrected" not in add(gate, *flags) and stored(gate) == before
    add(gate, "--commit", "v1", content=timings({"a": 102}))
    assert [tuple(each.values()) for each in report(gate)["commits"]] == [
        ("v1", "2026-01-01T00:00:00Z", "Typo", "https://example.org/1"),
        ("v1-2", "2026-01-02T00:00:00Z", "Next", ""),
    ]


def test_an_entry_holds_summaries_of_runs(gate):
    add(gate, "--commit", SHA, content=timings({"a": 100}, runs=4, samples=2000))
    ((name, packed),) = stored(gate).items()
    assert len(gzip.decompress(packed)) < 1500
    row = gate.inspect(f"store/{name}").row("a")
    assert row["runs"] == 4 and row["median"] == pytest.approx(100e-9, rel=0.03)


def test_concurrent_jobs_of_one_commit_are_all_kept_and_stand_as_their_median(gate):
    paths = [gate.write(f"{ns}.txt", go_line("A", ns)) for ns in (100, 110, 500)]
    with ThreadPoolExecutor(6) as pool:
        done = list(pool.map(lambda path: gate.run("history", "add", "store", path, "--commit", SHA), paths * 2))
    assert [each.returncode for each in done] == [0] * 6 and len(stored(gate)) == 3
    assert [point["median"] for point in report(gate).row("A")["points"]] == pytest.approx([110e-9])


def test_cpus_form_separate_series(gate):
    add(gate, "--commit", "a", content="cpu: one\n" + go_line("A", 100))
    add(gate, "--commit", "b", "--cpu", "two", content=go_line("A", 200))
    rows = report(gate)["benchmarks"]
    assert sorted((row["cpu"], len(row["points"])) for row in rows) == [("one", 1), ("two", 1)]
    assert rows[0]["name"] != rows[1]["name"]


@pytest.mark.parametrize(
    "damage",
    [b"", b"\x1f\x8b\x08 cut", gzip.compress(json.dumps(timings({"a": 1})).encode())],
    ids=["empty", "cut", "other"],
)
def test_a_damaged_entry_is_named_and_the_rest_open(gate, damage):
    write_history(gate, {"a": [100] * 3})
    gate.write("store/bad.json.gz", damage)
    gate.write("store/index.html", "<html>")
    found = report(gate)
    assert len(found["commits"]) == 3 and sum("left out" in note for note in found["notes"]) == 1
    assert "bad.json.gz" in found["notes"][0] and "bad.json.gz" in found.stderr


def test_adding_again_mends_a_damaged_entry(gate):
    add(gate, "--commit", SHA)
    gate.write(f"store/{next(iter(stored(gate)))}", "cut")
    assert "no readable history entry" in gate.refusal("history", "report", "store")
    add(gate, "--commit", SHA)
    assert len(report(gate)["commits"]) == 1


@cases(
    "flags, cause",
    {
        "no commit": ([], "give --commit"),
        "a path as the commit": (["--commit", "../a"], "not a commit"),
        "no date": (["--commit", "a", "--date", "yesterday"], "not an ISO date"),
        "two paths": (["job"], "quote a glob"),
    },
)
def test_a_refused_add_writes_nothing(gate, flags, cause):
    assert cause in gate.refusal("history", "add", "store", gate.write("job", timings({"a": 1})), *flags)
    assert not (gate.directory / "store").exists()


def gab_run(index, tool, *benches):
    described = {"id": commit(index), "message": f"Step {index}\n\nWhy", "url": f"https://example.org/{index}"}
    rows = [dict(zip(("name", "value", "unit"), bench)) for bench in benches]
    return {"commit": described, "date": 1767225600000 + index * 1000, "tool": tool, "benches": rows}


def data_js(gate, **suites):
    return gate.write("data.js", "window.BENCHMARK_DATA = " + json.dumps({"entries": suites}))


def test_an_import_keeps_commits_and_is_continued_by_add(gate):
    path = data_js(gate, suite=[gab_run(i, "go", ("BenchmarkFib - ns/op", 100 + i, "ns/op")) for i in (1, 0)])
    assert "added: 2" in gate.run("history", "import", "store", path).stderr
    before = stored(gate)
    assert "added: 0" in gate.run("history", "import", "store", path).stderr and stored(gate) == before
    add(gate, "--commit", "new", "--date", "2026-02-01", content=go_line("Fib", 102))
    found = report(gate)
    assert [point["median"] * 1e9 for point in found.row("Fib")["points"]] == pytest.approx([100, 101, 102])
    assert (found["commits"][0]["subject"], found["commits"][0]["url"]) == ("Step 0", "https://example.org/0")


def import_fib(gate, *suites):
    runs = [gab_run(i, "go", ("BenchmarkFib", 100 + i % 2, "ns/op")) for i in range(8)]
    gate.run("history", "import", "store", data_js(gate, **{suite: runs for suite in suites}))


def add_fib(gate, day, cpu):
    add(gate, "--commit", f"c{day}", "--date", f"2026-02-0{day}", "--cpu", cpu, content=go_process(go_line("Fib", 100)))


def test_an_import_joins_the_first_cpu_that_follows_it(gate):
    import_fib(gate, "suite")
    add_fib(gate, 1, "One")
    add_fib(gate, 2, "Two")
    assert sorted((row["cpu"], len(row["points"])) for row in report(gate)["benchmarks"]) == [("One", 9), ("Two", 1)]


@pytest.mark.parametrize("is_continued", [False, True])
def test_an_import_is_the_base_of_a_candidate_that_names_its_package_and_cpu(gate, is_continued):
    import_fib(gate, "suite")
    if is_continued:
        add_fib(gate, 1, "One")
    row = gate.report("compare", "--history", "store", gate.write("new", go_process(go_line("Fib", 200)))).row("Fib")
    assert (row["verdict"], row["base"]["runs"]) == ("regression", 8 + is_continued)
    assert ("imported entries" in str(row["notes"])) == is_continued


def test_namesakes_of_two_imported_suites_join_nothing(gate):
    import_fib(gate, "linux", "windows")
    add_fib(gate, 1, "One")
    assert sorted(len(row["points"]) for row in report(gate)["benchmarks"]) == [1, 8, 8]


def test_an_import_names_jmh_parameters_as_the_reader_does(gate):
    runs = [gab_run(0, "jmh", ('a.B.sort ( {"size":"10","kind":"int"} )', 5, "ms/op"))]
    gate.run("history", "import", "store", data_js(gate, suite=runs))
    assert [row["name"] for row in report(gate)["benchmarks"]] == ["a.B.sort/kind=int/size=10"]


def test_an_import_knows_directions_aggregates_and_suites(gate):
    aggregates = [("a", 9, "ns/iter"), ("a_mean", 8, "ns/iter"), ("a_median", 7, "ns/iter"), ("a_cv", 1, "ns/iter")]
    suites = {"cpp": [gab_run(0, "googlecpp", *aggregates)], "own": [gab_run(0, "customBiggerIsBetter", ("b", 5, "x"))]}
    gate.run("history", "import", "store", data_js(gate, **suites))
    rows = {row["name"]: (row["better"], row["points"][0]["median"]) for row in report(gate)["benchmarks"]}
    assert rows == {"a": ("lower", pytest.approx(7e-9)), "b": ("higher", 5)}


def test_a_bad_import_writes_nothing(gate):
    path = data_js(gate, suite=[gab_run(0, "go", ("a", 1, "ns/op")), {"benches": []}])
    assert 'entry 2 of "suite"' in gate.refusal("history", "import", "store", path)
    for text in (gate.read(path)[:-9], "", "alert(1)"):
        assert "data.js" in gate.refusal("history", "import", "store", gate.write(path, text))
    assert not (gate.directory / "store").exists()
