"""A tiny CMake project with Catch2, of version 2 or 3."""
from .gbench_cmake import BUILD_FILE, DECLARATIONS, GROWS, ODD_NAME, ROWS, calls, install, library  # noqa: F401

HARNESS = "catch2"
TOOLS = ["cmake", "g++"]
CAN_COUNT = False

HEADER = """#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/benchmark/catch_benchmark.hpp>
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_macros.hpp>
#else
#define CATCH_CONFIG_ENABLE_BENCHMARKING
#include <catch2/catch.hpp>
#endif
"""
MAIN = (
    "#define CATCH_CONFIG_RUNNER\n"
    + HEADER
    + "int main(int argc, char **argv) { return Catch::Session().run(argc, argv); }\n"
)
# Optimised, the main file of Catch2 2 takes three times as long to compile.
BENCH_BUILD_FILE = """find_package(Catch2 REQUIRED)
add_executable(speed speed.cc main.cc)
set_source_files_properties(main.cc PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(speed own Catch2::Catch2)
"""


def sources(grows, spare):
    return {
        "m.cc": library(grows),
        "bench/main.cc": MAIN,
        "bench/speed.cc": HEADER
        + DECLARATIONS
        + 'TEST_CASE("an ordinary test") { CHECK(first(0) == 0); }\n'
        + "".join(
            f'TEST_CASE("{name}, timed", "[!benchmark]") {{ BENCHMARK("{name}") {{ return {call}(3); }}; }}\n'
            for name, call in calls(spare)
        ),
    }


def files(grows="plain", spare=True):
    return {**sources(grows, spare), "CMakeLists.txt": BUILD_FILE, "bench/CMakeLists.txt": BENCH_BUILD_FILE}
