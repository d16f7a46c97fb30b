"""A tiny CMake project with Google Benchmark. The other C++ projects share its library."""
HARNESS = "gbench"
TOOLS = ["cmake", "g++"]
ODD_NAME = "two  spaces (a+b) [x] $é"
ROWS = {"steady": "steady", "grows": "grows", "odd": ODD_NAME, "spare": "spare"}
CAN_COUNT = True

LOOP = """__attribute__((noinline)) unsigned long {}(unsigned long x) {{
    for (int i = 0; i < 20000; i++) x = x * x + {};
    return x;
}}
"""
GROWS = {
    "plain": "return second(x);",
    "slower": "return audit(second(x));",
    "raises": 'throw std::runtime_error("boom");',
    "crashes": "return x + std::raise(SIGKILL);",
    "does not build": "return missing(x);",
}
DECLARATIONS = "unsigned long first(unsigned long), grows(unsigned long);\n"
BUILD_FILE = """cmake_minimum_required(VERSION 3.16)
project(m CXX)
option(M_BUILD_BENCHMARKS "" OFF)
add_library(own m.cc)
if(M_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
"""


def library(grows):
    return (
        "#include <csignal>\n#include <stdexcept>\n"
        + "".join(LOOP.format(name, i) for i, name in enumerate(["first", "second", "audit"]))
        + f"unsigned long grows(unsigned long x) {{ {GROWS[grows]} }}\n"
    )


def calls(spare):
    return [("steady", "first"), ("grows", "grows"), (ODD_NAME, "first")] + [("spare", "first")] * spare


def sources(grows, spare):
    return {
        "m.cc": library(grows),
        "bench/speed.cc": "#include <benchmark/benchmark.h>\n"
        + DECLARATIONS
        + "template <unsigned long call(unsigned long)>\n"
        + "void loop(benchmark::State &s) { for (auto _ : s) benchmark::DoNotOptimize(call(3)); }\n"
        + "".join(f'BENCHMARK(loop<{call}>)->Name("{name}");\n' for name, call in calls(spare))
        + "BENCHMARK_MAIN();\n",
    }


def files(grows="plain", spare=True):
    return {
        **sources(grows, spare),
        "CMakeLists.txt": BUILD_FILE,
        "bench/CMakeLists.txt": "find_package(benchmark REQUIRED)\nadd_executable(speed speed.cc)\n"
        "target_link_libraries(speed own benchmark::benchmark)\n",
    }


def install(directory):
    return {}
