"""The special cases of the driver for Catch2. They share few builds, since its main file compiles slowly."""
import json

import pytest

from harness.projects import catch2_cmake
from support.projects import ONCE, Project

CASES = r"""#include <cstdlib>
static void time_it() { BENCHMARK("in a helper") { return 1; }; }
TEST_CASE("calls the helper") { time_it(); }
TEST_CASE("ordinary, and failing") { FAIL(); }
TEST_CASE("#1 \"quoted\" back\\slash ~ [x] <&>") { BENCHMARK("odd") { return 1; }; }
TEST_CASE("- two in one", "[.]") {
    BENCHMARK("left") { return 1; };
    SECTION("inner") { BENCHMARK("right") { return 1; }; }
}
TEST_CASE("hidden for a reason", "[.]") { std::system("touch ran"); }
"""
ELSEWHERE = '#include <cstdlib>\nTEST_CASE("in a file of tests") { std::system("touch ran"); }\n'


@pytest.fixture
def project(gate):
    return Project(gate, catch2_cmake)


def test_rows_are_the_benchmarks_and_other_test_cases_are_left_alone(project):
    more = {
        "bench/speed.cc": catch2_cmake.HEADER + CASES,
        "bench/tests.cc": catch2_cmake.HEADER + ELSEWHERE,
        "bench/CMakeLists.txt": catch2_cmake.BENCH_BUILD_FILE + "target_sources(speed PRIVATE tests.cc)\n",
        "benchgate.ini": "[benchmark b]\nharness = catch2\nflags = --benchmark-samples 20 --rng-seed 7\n",
    }
    project.commit(more)
    project.commit(more)
    report = project.report(*ONCE)
    assert (report.status, set(report.verdicts())) == (0, {"in a helper", "odd", "left", "right"})
    assert [report.row(name)["candidate"]["runs"] for name in report.verdicts()] == [1] * 4
    assert project.changes() == ""

    broken = CASES.replace('BENCHMARK("odd") { return 1; };', 'FAIL(); BENCHMARK("odd") { return 1; };')
    project.commit({**more, "bench/speed.cc": catch2_cmake.HEADER + broken})
    report = project.report(*ONCE, "--filter", "odd")
    assert report.verdicts() == {"odd": "failed"} and project.changes() == ""


def imitation(version):
    """A program that only says which Catch2 it is, so that no such release is needed."""
    identity = json.dumps(f"framework:      Catch Test\nversion:        {version}")
    return {
        "bench/CMakeLists.txt": "add_executable(speed speed.cc)\n",
        "bench/speed.cc": f"#include <cstdio>\nint main() {{ std::puts({identity}); }}\n"
        '#if 0\nTEST_CASE("a") { BENCHMARK("b") {}; }\n#endif\n',
    }


@pytest.mark.parametrize("version", ["2.9.2", "4.0.0"])
def test_a_version_that_is_not_understood_is_named(project, version):
    project.commit(imitation(version))
    project.commit(imitation(version))
    done = project.run("run", *ONCE)
    assert done.returncode > 1 and f"uses Catch2 {version}, and benchgate knows the versions from 2.11.2" in done.stderr
