"""The special cases of divan. Those of Cargo are in test_criterion.py."""
import pytest

from harness.projects import criterion, divan
from harness.projects.divan import bench, row
from support import cargo
from support.projects import ONCE, Project


@pytest.fixture
def project(gate):
    return Project(gate, divan)


def report_of_no_change(project, files):
    project.commit(files)
    project.commit(files)
    return project.report(*ONCE)


def test_arguments_and_thread_counts_are_measured_and_ignored_functions_are_not(project):
    rows = row("text", options='args = ["a  b", "a  c", "a", "t=1"]') + row("shared", options="threads = [1, 2]")
    report = report_of_no_change(project, {"benches/speed.rs": bench(rows + row("unwanted", options="ignore"))})
    names = ["text::a  b", "text::a  c", "text::a", "text::t=1", "shared::t=1", "shared::t=2"]
    assert set(report.verdicts()) == {f"speed::{name}" for name in names}
    assert [report.row(f"speed::{name}")["candidate"]["runs"] for name in names] == [1] * len(names)


def test_an_argument_that_panics_spares_the_later_ones(project):
    source = "#[divan::bench(args = [1, 2, 3, 4])]\nfn each(n: u64) -> u64 {{ assert!({}); m::first(n) }}\n"
    project.commit({"benches/speed.rs": bench(source.format("n > 0"))})
    project.commit({"benches/speed.rs": bench(source.format("n % 2 == 0"))})
    verdicts = project.report(*ONCE).verdicts()
    assert [verdicts[f"speed::each::{n}"] == "failed" for n in (1, 2, 3, 4)] == [True, False, True, False]


def test_a_package_may_use_both_harnesses(project):
    if not cargo.has_crate("criterion"):
        pytest.skip("the crate criterion is absent")
    benches = {"speed": bench(row("new")), "older": criterion.bench(criterion.row("old"))}
    verdicts = report_of_no_change(project, cargo.package(["criterion", "divan"], benches)).verdicts()
    assert len(verdicts) == 2 and "failed" not in verdicts.values()
    assert {name.split("/")[-1] for name in verdicts} == {"speed::new", "old"}
