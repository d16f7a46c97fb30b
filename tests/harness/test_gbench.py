"""The special cases of the driver for Google Benchmark, and of the builds that it shares with Catch2."""
import json

import pytest

from harness.projects import gbench_cmake, gbench_meson
from support.program import SANITIZED
from support.projects import ONCE, Project

HEAD = """#include <benchmark/benchmark.h>
void idle(benchmark::State &s) { for (auto _ : s) benchmark::ClobberMemory(); }
"""
CMAKE_HEAD = "cmake_minimum_required(VERSION 3.16)\nproject(m CXX)\nfind_package(benchmark REQUIRED)\n"
SECTION = "[benchmark b]\nharness = gbench\n"


@pytest.fixture(params=[gbench_cmake, gbench_meson], ids=["cmake", "meson"])
def project(request, gate):
    return Project(gate, request.param)


@pytest.fixture
def cmake(gate):
    return Project(gate, gbench_cmake)


def named(*expressions):
    """A source file with one benchmark for each C++ expression, which gives its name."""
    return HEAD + "".join(f"BENCHMARK(idle)->Name({name});\n" for name in expressions) + "BENCHMARK_MAIN();\n"


def verdicts_of(project, more):
    project.commit(more)
    project.commit(more)
    return project.report(*ONCE).verdicts()


def test_paths_are_the_same_on_both_sides_and_lead_to_the_data(project):
    source = "#include <fstream>\n#include <string>\n"
    source += 'std::string word() { std::string w; std::ifstream(__FILE__ ".txt") >> w; return w; }\n'
    more = {"bench/speed.cc": source + named("__FILE__", "word()"), "bench/speed.cc.txt": "found\n"}
    verdicts = verdicts_of(project, more)
    assert set(verdicts) == {"./bench/speed.cc", "found"} and not {"added", "missing"} & set(verdicts.values())


def test_the_users_flags_are_kept_and_a_change_to_them_is_seen(project):
    option = "CMAKE_CXX_FLAGS" if project.kind is gbench_cmake else "cpp_args"
    source = named('"n" + std::to_string(N)', "__FILE__")
    for number in (1, 2):
        more = {"bench/speed.cc": source, "benchgate.ini": SECTION + f"build-flags = -D{option}=-DN={number}\n"}
        assert set(verdicts_of(project, more)) == {f"n{number}", "./bench/speed.cc"}


def test_a_reused_tree_takes_the_changed_default_of_an_option(project):
    def with_default(word):
        more = {"bench/speed.cc": named("WORD")}
        files = project.kind.files()
        if project.kind is gbench_cmake:
            setting = f'set(WORD {word} CACHE STRING "")\nadd_compile_definitions(WORD="${{WORD}}")\n'
            return {**more, "bench/CMakeLists.txt": setting + files["bench/CMakeLists.txt"]}
        argument = "cpp_args: '-DWORD=\"@0@\"'.format(get_option('word')), link_with"
        return {
            **more,
            "meson_options.txt": files["meson_options.txt"] + f"option('word', type: 'string', value: '{word}')\n",
            "bench/meson.build": files["bench/meson.build"].replace("link_with", argument),
        }

    assert set(verdicts_of(project, with_default("old"))) == {"old"}
    assert set(verdicts_of(project, with_default("new"))) == {"new"}


def test_only_the_projects_own_benchmarks_are_built(cmake):
    build = CMAKE_HEAD + 'option(M_SKIP_BENCHMARKS "" OFF)\noption(M_BUILD_TESTS "" OFF)\n'
    build += "link_libraries(benchmark::benchmark)\nadd_executable(tool tool.cc)\nadd_subdirectory(third_party/x)\n"
    build += "if(M_BUILD_TESTS AND NOT M_SKIP_BENCHMARKS)\nforeach(name one two)\n"
    build += "add_executable(${name} ${name}.cc)\nendforeach()\nendif()\n"
    more = {
        "CMakeLists.txt": build,
        "tool.cc": "#error not a benchmark\n",
        "one.cc": named('"one"'),
        "two.cc": named('"two"'),
        "third_party/x/CMakeLists.txt": "add_executable(foreign foreign.cc)\n",
        "third_party/x/foreign.cc": named('"foreign"'),
    }
    assert set(verdicts_of(cmake, more)) == {"one", "two"}

    cmake.commit({**more, "two.cc": HEAD + "#error broken\n"})
    report = cmake.report(*ONCE)
    assert report.row("gbench/two")["verdict"] == "failed" and report.row("one")["candidate"]["runs"] == 1
    assert "#error broken" in json.dumps(report.row("gbench/two"))


def test_a_folder_of_benchmarks_may_be_a_project_of_its_own(cmake):
    more = {
        "CMakeLists.txt": "cmake_minimum_required(VERSION 3.16)\nproject(m CXX)\nadd_library(own m.cc)\n",
        "bench/CMakeLists.txt": CMAKE_HEAD + "add_subdirectory(.. own)\nadd_executable(speed speed.cc)\n"
        "target_link_libraries(speed own benchmark::benchmark)\n",
    }
    assert set(verdicts_of(cmake, more)) == set(gbench_cmake.ROWS.values())


def test_what_the_program_prints_is_no_row(cmake):
    source = named('"quiet"') + '#include <cstdio>\nint greeting = std::puts("loading the data");\n'
    assert set(verdicts_of(cmake, {"bench/speed.cc": source})) == {"quiet"}


@pytest.mark.skipif(SANITIZED, reason="the slow count is checked without the sanitizers")
def test_a_row_with_its_own_iterations_is_counted(cmake):
    source = gbench_cmake.files()["bench/speed.cc"].replace('"grows")', '"grows")->Iterations(50)')
    cmake.commit({"bench/speed.cc": source})
    cmake.commit({"bench/speed.cc": source}, grows="slower")
    report = cmake.report("--filter", "*grows*", "--measure", "instructions", "--max-runs", 3)
    assert report.row("grows/iterations:50", "instructions")["change"] == pytest.approx(1, abs=0.01)


def test_a_project_that_cannot_be_configured_says_what_to_try(cmake):
    cmake.commit()
    cmake.commit({"bench/CMakeLists.txt": "find_package(Absent REQUIRED)\n"})
    done = cmake.run("run", *ONCE)
    assert done.returncode != 0 and "build-flags" in done.stdout + done.stderr
