"""What is special to JMH. test_contract.py has the rest."""
import pytest

from harness.projects import _jmh, jmh_maven
from support.projects import ONCE, Project

CHECKS_ITS_JVM = """
    @Param({"1", "2"}) int size;
    static int iterations;
    @Setup(Level.Iteration) public void count() { iterations++; }
    @TearDown public void verify() {
        if (!Boolean.getBoolean("forked")) throw new AssertionError("no argument of @Fork");
        if (iterations != 1 && iterations != 8) throw new AssertionError(iterations + " iterations");
    }
    @Benchmark @Fork(jvmArgsAppend = "-Dforked=true") public int check() { return x; }
"""


@pytest.fixture
def project(gate):
    return Project(gate, jmh_maven)


def test_a_module_outside_the_reactor_runs_the_checkouts_library(project):
    outside = {"pom.xml": jmh_maven.parent_pom("lib")}
    project.commit(outside)
    project.commit(outside, grows="raises")
    row = project.report("--filter", "*grows*", *ONCE).row(_jmh.ROWS["grows"])
    assert row["verdict"] == "failed" and "IllegalStateException: boom" in str(row)


def test_a_module_that_would_run_an_installed_copy_fails(project):
    """The library takes the name of an artifact that the repository is sure to have."""
    project.commit()
    namesake = jmh_maven.module_pom("jmh-core", rest="<groupId>org.openjdk.jmh</groupId>")
    modules = jmh_maven.parent_pom("lib", "bench", "namesake")
    project.commit({"namesake/pom.xml": namesake, "pom.xml": modules})
    report = project.report(*ONCE)
    assert report.status == 1 and "org.openjdk.jmh:jmh-core:jar:1.37 from a repository" in str(report)


def test_the_forks_arguments_and_the_users_flags_apply(project):
    more = {
        "bench/src/main/java/bench/Jvm.java": _jmh.benchmark_class("Jvm", CHECKS_ITS_JVM),
        "benchgate.ini": "[benchmark jvm]\nharness = jmh\nflags = Jvm -p size=5 -wi 7 -w 10ms\n",
    }
    project.commit(more)
    project.commit(more, grows="slower")
    report = project.report(*ONCE)
    assert (report.status, [row["candidate"]["runs"] for row in report["benchmarks"]]) == (0, [1])
    assert report["benchmarks"][0]["name"].endswith("bench.Jvm.check/size=5")
