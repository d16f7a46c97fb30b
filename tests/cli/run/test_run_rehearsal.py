"""What the traced rehearsal shows: which rows can be skipped, and whether each side ran its own code."""
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import pytest
from support.git import git_in
from support.program import PROGRAM, SANITIZED, strict_json
from support.reading import cases
from support.running import ONCE, failures, section

MAIN_C = '#include <stdio.h>\n#include "n.h"\nint main(void) { printf("%d\\n", N); } /* prints */\n'
BUILT = section("benchmark a", build="$CC -g main.c -o $BIN", command="$BIN")


class Change:
    """A commit with these files, and a working tree with the edits. An edit to None removes the file."""

    def __init__(self, gate, suite, files, edits):
        self.gate, self.root = gate, gate.directory / "repo"
        for name, text in {"benchgate.ini": suite, "README": "", **files}.items():
            (gate.directory / gate.write(f"repo/{name}", text)).chmod(0o755)
        for words in ["init", "-b", "main"], ["add", "."], ["commit", "-m", "base"]:
            git_in(gate, "repo", *words)
        for name, text in edits.items():
            (self.root / name).unlink() if text is None else gate.write(f"repo/{name}", text)

    def report(self, *options, **env):
        return self.gate.report("run", "--base-ref", "HEAD", *ONCE, *options, cwd=self.root, env=env)

    def is_skipped(self, *options, **env):
        row = self.report(*options, **env).row("a")
        assert row["candidate"]["runs"] or row["verdict"] == "unchanged", row
        return not row["candidate"]["runs"]


@cases(
    "edits, skipped",
    {
        "prose": ({"README": "more"}, True),
        "a comment": ({"main.c": "/* one more line */\n" + MAIN_C}, True),
        "a header": ({"n.h": "#define N 2\n"}, False),
    },
)
def test_a_program_is_skipped_if_it_is_the_same_but_for_its_debug_information(gate, edits, skipped):
    change = Change(gate, BUILT, {"main.c": MAIN_C, "n.h": "#define N 1\n"}, edits)
    assert change.is_skipped() == change.is_skipped() == skipped  # the second time, the builds are cached
    assert not change.is_skipped("--no-skip")
    assert git_in(gate, "repo", "status", "--porcelain").split()[1::2] == list(edits)


@cases(
    "command, edits",
    {
        "a file that is read": ("cat data/a", {"data/a": "2"}),
        "a file that is looked for": ("[ -e slow ] || :", {"slow": ""}),
        "a file that is gone": ("[ -e data/a ] || :", {"data/a": None}),
        "a directory that is listed": ("ls data", {"data/b": ""}),
        "a file that a child reads": ("sh -c 'cd data && cat a' | cat", {"data/a": "2"}),
    },
)
def test_all_that_a_command_uses_counts(gate, command, edits):
    assert not Change(gate, section("benchmark a", command=command), {"data/a": "1"}, edits).is_skipped()


def test_the_report_names_the_changed_files_that_no_benchmark_used(gate):
    report = Change(gate, section("benchmark a", command="cat a"), {"a": "", "b": ""}, {"b": "2"}).report()
    assert "1 row was skipped" in str(report["notes"]) and "the change to b" in str(report["notes"])


@pytest.mark.parametrize("name", ['a "quoted" name', "back\\slash", "two\nlines", "naïve"])
def test_a_changed_file_is_recognised_whatever_its_name(gate, name):
    root = gate.directory / "repo"
    suite = section("benchmark a", command=f"cat {root}/data/*")
    assert Change(gate, suite, {f"data/{name}": "1"}, {f"data/{name}": "2"}).report().verdicts() == {"a": "failed"}


def test_a_skipped_harness_keeps_the_names_of_its_rows(gate):
    suite = section("benchmark a", command="cat result", read="-")
    change = Change(gate, suite, {"result": "BenchmarkX 1 5 ns/op\nBenchmarkY 1 5 ns/op\n"}, {"README": "more"})
    assert change.report().verdicts() == {"X": "unchanged", "Y": "unchanged"}
    assert change.report("--filter", "Y").verdicts() == {"Y": "unchanged"}


def test_a_search_path_into_the_checkout_leads_each_side_to_its_own_code(gate):
    suite = section("benchmark a", command="tool", read="-")
    change = Change(gate, suite, {"bin/tool": "echo 1.000 ms\n"}, {"bin/tool": "echo 3.000 ms\n"})
    row = change.report(PATH=f"{change.root}/bin:{os.environ['PATH']}").row("a")
    assert row["change"] == pytest.approx(2)


@cases(
    "command, way",
    {
        "a variable": ('sh "$SOURCE/work.sh"', "through $SOURCE"),
        "a path in the command": ("sh ROOT/work.sh", "because the command names it"),
        "an installed copy": ("sh $HOME/installed/work.sh", "a copy of the candidate's work.sh"),
    },
)
def test_a_side_that_runs_the_others_code_fails(gate, command, way):
    root = gate.directory / "repo"
    gate.write("installed/work.sh", ": new")
    suite = section("benchmark a", command=command.replace("ROOT", str(root)))
    report = Change(gate, suite, {"work.sh": ": old"}, {"work.sh": ": new"}).report(SOURCE=str(root))
    assert report.status == 1 and way in failures(report)["a"] and "work.sh" in failures(report)["a"]


def test_an_unchanged_file_may_be_read_through_the_other_sides_path(gate):
    suite = section("benchmark a", command=f"sh work.sh <{gate.directory}/repo/README")
    assert not failures(Change(gate, suite, {"work.sh": ": old"}, {"work.sh": ": new"}).report())


def test_sides_that_build_into_one_directory_fail(gate):
    suite = section("benchmark a", build="$CC main.c -o $HOME/tool", command="$HOME/tool")
    change = Change(gate, suite, {"main.c": MAIN_C, "n.h": "#define N 1\n"}, {"n.h": "#define N 2\n"})
    assert "both sides build" in failures(change.report("--jobs", 1))["a"]


@pytest.mark.skipif(SANITIZED or not shutil.which("strace"), reason="needs strace, under which ASan cannot work")
def test_where_tracing_is_refused_everything_is_measured(gate):
    change = Change(gate, section("benchmark a", command="true"), {}, {"README": "more"})
    words = ["strace", "-f", "-o", os.devnull, PROGRAM, "run", "--base-ref", "HEAD", *map(str, ONCE), "-o", "json"]
    report = strict_json(subprocess.run(words, cwd=change.root, env=gate.env, capture_output=True).stdout)
    assert report["benchmarks"][0]["candidate"]["runs"] == 1
    assert str(report["notes"]).count("does not allow tracing") == 1


@pytest.mark.skipif(os.geteuid() != 0, reason="every other test has shown it")
def test_tracing_needs_no_privileges():
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(PROGRAM.parent, f"{home}/build", ignore=shutil.ignore_patterns("*.p", "*.a", "test*", "mypy"))
        for side in "old", "new":
            Path(home, side).mkdir()
        subprocess.run(["chown", "-R", "nobody", home], check=True)
        words = [f"{home}/build/benchgate", "run", "--base-dir", "../old", "--command", "ls", "-o", "json"]
        env = {"PATH": os.environ["PATH"], "HOME": home, "ASAN_OPTIONS": "detect_leaks=0"}
        done = subprocess.run(words, cwd=f"{home}/new", env=env, user="nobody", capture_output=True, text=True)
    assert "1 row was skipped" in done.stdout, done.stderr


# Each prints all that it computes, from a module, a file of data, an optional file and a directory.
LANGUAGES = {
    "C": (
        {"build": "$CC -g -O1 main.c -o $BIN", "command": "$BIN"},
        "main.c",
        '#include <stdio.h>\n#include <stdlib.h>\n#include "part.h"\n'
        'int main(void) { printf("%d\\n", N); fflush(stdout); return system("cat data extra; ls items") < 0; }\n',
        ("part.h", "#define N {}\n", "/* {} */\n"),
    ),
    "Python": (
        {"command": f"{sys.executable} -S main.py"},
        "main.py",
        "import os, part\nprint(part.N, open('data').read(), os.path.exists('extra'), sorted(os.listdir('items')))\n",
        ("part.py", "N = {}\n", "# {}\n"),
    ),
    "shell": (
        {"command": "sh main.sh"},
        "main.sh",
        ". ./part.sh; read -r line <data; [ ! -e extra ] || echo extra; echo $N $line items/*\n",
        ("part.sh", "N={}\n", "# {}\n"),
    ),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_random_edit_that_changes_the_output_is_skipped(gate, language):
    keys, main, source, (part, code, comment) = LANGUAGES[language]
    rng = Random(language)
    files = {main: source, part: code.format(1), "data": "1\n", "items/a": "", "unused": "", ".gitignore": "__*"}
    change = Change(gate, section("benchmark a", **keys), files, {})

    def output():
        script = f"CC=cc BIN=$HOME/probe; {keys.get('build', ':')}; {keys['command']}"
        env = {**gate.env, "PYTHONDONTWRITEBYTECODE": "1", "PYTHONPYCACHEPREFIX": "/nowhere"}
        return subprocess.run(["sh", "-c", script], cwd=change.root, env=env, capture_output=True).stdout

    before, outcomes = output(), set()
    for number in range(10, 26):
        git_in(gate, "repo", "clean", "-fd")
        git_in(gate, "repo", "checkout", ".")
        edits = [(part, code.format(number)), ("data", f"{number}\n"), ("extra", "x"), (f"items/{number}", "")]
        edits += [(part, comment.format(number) + files[part]), *[(name, "x") for name in ("README", "unused")] * 2]
        for name, text in rng.sample(edits, rng.choice([1, 1, 2])):
            gate.write(f"repo/{name}", text)
        outcomes.add((output() == before, change.is_skipped()))
    assert (False, True) not in outcomes and {(True, True), (False, False)} <= outcomes
