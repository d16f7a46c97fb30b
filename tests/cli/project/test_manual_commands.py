"""The manual's commands run, in a project that has the files which they name."""
import json
import re
import shutil

import pytest
from support.git import git
from support.inputs import timings
from support.manual import PAGES, blocks, calibrate, commands, follow
from support.program import FIXTURES, ROOT

# test_examples.py runs the README's example, and test_manual.py builds the plugin.
COVERED_ELSEWHERE = re.compile(r"--plugin-dir")
TOOLS = {"go test": "go", "instructions": "valgrind"}
SUITE = "[benchmark Parse/small]\ncommand = true\n[benchmark Checksum]\ncommand = true\n"
GO_TEST = 'package a\nimport "testing"\nfunc BenchmarkSum(b *testing.B) { for i := 0; i < b.N; i++ {} }\n'
OLD_ENTRY = {
    "commit": {"id": "a" * 40, "timestamp": "2026-01-01T12:00:00Z"},
    "tool": "customSmallerIsBetter",
    "benches": [{"name": "Checksum", "value": 200, "unit": "ns"}],
}


def make_project(gate, lines):
    named = re.findall(r"(?<= )[\w-]+\.(?:txt|log)\b", " ".join(lines))
    if not any("--save results" in line for line in lines):
        named += [f"results/{side}/1" for side in ("base", "head", "baseline", "candidate")]
    for seed, name in enumerate(named):
        gate.write(name, timings({"Parse/small": 100, "Checksum": 200}, seed=seed))
    calibrate(gate)
    gate.write("times.json", (FIXTURES / "formats/hyperfine/two-commands.json").read_bytes())
    gate.write("data.js", f"window.BENCHMARK_DATA = {json.dumps({'entries': {'Benchmark': [OLD_ENTRY]}})}")
    for name in "old", "new":
        (gate.directory / name).symlink_to(shutil.which("true"))
    (gate.directory / "examples").symlink_to(ROOT / "examples")
    gate.write("go.mod", "module a\n")
    gate.write("a_test.go", GO_TEST)
    gate.write("benchgate.ini", SUITE)
    git(gate, "init", "-b", "main")
    git(gate, "add", ".")
    git(gate, "commit", "-m", "Start")
    for ref in "remotes/origin/main", "tags/v1.2", "tags/v1.4.0":
        git(gate, "update-ref", f"refs/{ref}", "HEAD")
    if any("--history store" in line for line in lines):
        gate.run("history", "add", "store", "results.txt")
    git(gate, "commit", "--allow-empty", "-m", "Go on")


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page) and page != "docs/guide.md"])
def test_the_commands_of_a_page_run_in_order(gate, page):
    lines = [line for line in commands(page) if not COVERED_ELSEWHERE.search(line)]
    make_project(gate, lines)
    lacking = {tool for line in lines for sign, tool in TOOLS.items() if sign in line and not shutil.which(tool)}
    for line in lines:
        if any(sign in line and tool in lacking for sign, tool in TOOLS.items()):
            continue
        line = "I=1; " + line  # as a CI matrix would
        if " init " in line:
            line = f'cd "$(mktemp -d -p .)"; git init; {line}'
        follow(gate, line)
    if lacking:
        pytest.skip(f"some commands need {', '.join(lacking)}")


@pytest.mark.timed
def test_the_guide_can_be_followed_word_for_word(gate):
    install, *steps = blocks("docs/guide.md", "sh")
    assert install.startswith("ci/install ")
    printed = follow(gate, "".join(steps))
    assert len(re.findall(r"^main +[\d.]+ m?s +[\d.]+ m?s ", printed, re.M)) == 1
    assert "1 row was skipped" in printed
    assert blocks("docs/guide.md", "ini")[0] in gate.read("practice/benchgate.ini")
    workflow = gate.read("practice/.github/workflows/benchgate.yml")
    assert "\n  gate:\n" in workflow
    assert " ".join(blocks("docs/guide.md", "yaml")[0].split()) in " ".join(workflow.split())
