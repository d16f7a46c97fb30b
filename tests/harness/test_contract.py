"""What every driver must do, tried on a tiny project with the real harness.

Each module in projects/ has:
- HARNESS, the value of the key `harness`; TOOLS, the programs without which its tests are skipped; and CAN_COUNT;
- files(grows, spare), the project. Its row `grows` is "plain", is twice as slow ("slower") through a new function
  `audit`, "raises", "crashes", or "does not build". Without `spare` it lacks that row;
- ROWS, the reported names of its rows `steady`, `grows`, `odd` and `spare`;
- install(directory), which adds what git ignores and returns variables. It may skip the test.
"""
import importlib
import pkgutil

import pytest

from harness import projects
from support.projects import ONCE, Project
from support.program import SANITIZED

NAMES = [module.name for module in pkgutil.iter_modules(projects.__path__)]
MODULES = {name: importlib.import_module(f"harness.projects.{name}") for name in NAMES}
KINDS = {name: module for name, module in MODULES.items() if hasattr(module, "HARNESS")}


@pytest.fixture(params=KINDS)
def project(request, gate):
    return Project(gate, KINDS[request.param])


def test_it_finds_lists_and_pairs_the_rows_with_no_configuration(project):
    project.commit()
    project.commit(grows="slower", spare=False)
    rows = project.kind.ROWS
    report = project.report(*ONCE)
    assert set(report.verdicts()) == set(rows.values())
    assert report.row(rows["spare"])["verdict"] == "missing"
    assert report.row(rows["spare"])["notes"][0] == "only in the base"
    assert [report.row(rows[name])["base"]["runs"] for name in ("steady", "grows", "odd")] == [1, 1, 1]
    assert "found benchmarks of" in report.stderr and "the base is HEAD~" in report.stderr
    assert project.changes() == ""

    assert project.run("init", "--ci", "none").returncode == 0
    assert f"harness = {project.kind.HARNESS}\n" in (project.directory / "benchgate.ini").read_text()
    assert len(project.run("run", "--list").stdout.splitlines()) == 3


@pytest.mark.timed
def test_a_slower_row_is_a_regression_with_its_cause(project):
    project.commit()
    project.commit(grows="slower")
    name = project.kind.ROWS["grows"]
    report = project.report("--filter", "*grows*", "--explain", "--threshold", "20%")
    assert (report.status, report.verdicts()) == (1, {name: "regression"})
    assert "audit" in report.row(name)["causes"][0]["function"]


def test_a_commit_of_prose_is_skipped(project):
    project.commit({"NOTES.md": "One\n"})
    project.commit({"NOTES.md": "Two\n"})
    report = project.report("--max-runs", 1)
    assert set(report.verdicts().values()) == {"unchanged"}
    assert not any(row["candidate"]["runs"] for row in report["benchmarks"])


@pytest.mark.parametrize("fault", ["raises", "crashes"])
def test_a_broken_row_fails_and_spares_the_others(project, fault):
    project.commit(spare=False)
    project.commit(grows=fault)
    rows = project.kind.ROWS
    report = project.report(*ONCE)
    assert report.status == 1
    assert [name for name, verdict in report.verdicts().items() if verdict == "failed"] == [rows["grows"]]
    assert report.row(rows["spare"])["verdict"] == "added"
    assert [report.row(rows[name])["candidate"]["runs"] for name in ("steady", "odd")] == [1, 1]


def test_a_candidate_that_does_not_build_fails(project):
    project.commit()
    project.commit(grows="does not build")
    report = project.report(*ONCE)
    assert report.status == 1 and "failed" in report.verdicts().values()


@pytest.mark.timed
def test_a_row_is_counted_at_fixed_work(project):
    if not project.kind.CAN_COUNT or SANITIZED:
        pytest.skip("the harness has no fixed work, or the slow count was checked without the sanitizers")
    project.commit()
    project.commit(grows="slower")
    report = project.report("--filter", "*grows*", "--measure", "instructions", "--max-runs", 3)
    row = report.row(project.kind.ROWS["grows"], "instructions")
    assert row["verdict"] == "regression" and row["change"] == pytest.approx(1, abs=0.25)
