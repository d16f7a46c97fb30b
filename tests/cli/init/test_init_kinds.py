"""init finds each kind of project's benchmarks, and only those."""
import re

import pytest

GO_TEST = "func BenchmarkLex(b *testing.B) {}\n"
GOOGLE = "#include <benchmark/benchmark.h>\nBENCHMARK(Sum);\n"
JMH = "import org.openjdk.jmh.annotations.*;\n"
PYTEST = "def test_sum(data,\n    benchmark):\n    pass\n"
CRATE = '[package]\n[dev-dependencies]\n{} = "*"\n[[bench]]\nname = "sum"\nharness = false\n'

# The files, and each harness that they hold with its directory.
PROJECTS = {
    "go": (
        {
            **{f"{name}/go.mod": "" for name in (".", "vendor/x", "it's [new]", "plain", "submodule")},
            **{f"{name}/a_test.go": GO_TEST for name in ("lex", "vendor/x", "it's [new]", "submodule")},
            "plain/a_test.go": "func TestLex(t *testing.T) {}\n",
            "submodule/.git": "",
        },
        [("go", ""), ("go", '"it\'s [new]"')],
    ),
    "criterion": (
        {"Cargo.toml": CRATE.format("criterion"), "benches/sum.rs": "criterion_main!(all);\n"},
        [("criterion", "")],
    ),
    "divan": (
        {"Cargo.toml": CRATE.format("divan").replace("\n", "\r\n"), "benches/sum.rs": "fn main() { divan::main(); }"},
        [("divan", "")],
    ),
    "cmake": ({"CMakeLists.txt": "project(m)\n", "bench/sum.cc": GOOGLE}, [("gbench", "")]),
    "meson": ({"meson.build": "project('m')\n", "bench/sum.cc": GOOGLE}, [("gbench", "")]),
    "pytest": (
        {"pyproject.toml": "[project]\n", "perf/test_sum.py": PYTEST, "env/pyvenv.cfg": "", "env/test_sum.py": PYTEST},
        [("pytest", "")],
    ),
    "maven": (
        {"pom.xml": "<module>perf</module>", "perf/pom.xml": "", "perf/src/main/java/A.java": JMH},
        [("jmh", "")],
    ),
    "gradle": ({"build.gradle.kts": 'id("me.champeau.jmh")', "src/jmh/java/A.java": JMH}, [("jmh", "")]),
    "vitest": ({"web/package.json": '{"vitest": "3"}', "web/a.bench.ts": "bench()"}, [("vitest", "web")]),
    "two kinds": (
        {"go.mod": "", "x/a_test.go": GO_TEST, "x/setup.py": "", "x/test_a.py": PYTEST},
        [("go", ""), ("pytest", "x")],
    ),
}


@pytest.mark.parametrize("kind", PROJECTS)
def test_a_project_is_recognised(gate, kind):
    files, found = PROJECTS[kind]
    for name, text in files.items():
        gate.write(name, text)
    assert gate.run("init").stdout.startswith("Recognised: ")
    suite = gate.read("benchgate.ini")
    assert sorted(re.findall(r"^harness = (.*)\n(?:directory = (.*))?", suite, re.M)) == found, suite
