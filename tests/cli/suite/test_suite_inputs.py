"""The key `inputs`, which adds to what a benchmark is seen to use, and the rows that are skipped."""
import os
import shutil

import pytest
from support.reading import cases
from support.running import ONCE, failures, lines, notes, section

FILES = ("top.c", "README", "src/a.c", "src/.hidden", "src/deep/er/b.c", "src/deep/notes.md", "pages/[id].js")
COUNTED = "echo >>$HOME/log"


class Trees:
    def __init__(self, gate, inputs="src", more="", **keys):
        self.gate, self.old, self.new = gate, gate.directory / "old", gate.directory / "new"
        for name in FILES:
            gate.write(f"old/{name}", "same\n")
        (self.old / "src/link").symlink_to("../top.c")
        (self.old / "src/circle").symlink_to(".")
        shutil.copytree(self.old, self.new, symlinks=True)
        gate.write("new/benchgate.ini", more + section("benchmark a", inputs=inputs, **{"command": COUNTED, **keys}))

    def run(self, *options, base="../old"):
        self.gate.write("log", "")
        self.report = self.gate.report("run", "--base-dir", base, *ONCE, *options, cwd=self.new)
        return self.report

    def is_measured(self, **how):
        row = self.run(**how).row("a")
        assert (len(lines(self.gate)) > 2) == bool(row["candidate"]["runs"])  # each side is rehearsed once
        assert row["candidate"]["runs"] or (row["verdict"] == "unchanged" and "skipped: " in row["notes"][0])
        return bool(row["candidate"]["runs"])


@cases(
    "glob, counts, does_not",
    {
        "file": ("top.c", "top.c", "README"),
        "directory": ("src", "src/deep/er/b.c", "README"),
        "with slashes": ("./src//deep/", "src/deep/er/b.c", "src/a.c"),
        "hidden file": ("src/*", "src/.hidden", "README"),
        "star stays at its level": ("*.c", "top.c", "src/a.c"),
        "star that matches a directory": ("s*", "src/deep/er/b.c", "README"),
        "any depth": ("src/**/*.c", "src/deep/er/b.c", "src/deep/notes.md"),
        "no depth": ("src/**/*.c", "src/a.c", "README"),
        "stars in a name": ("src/**.c", "src/deep/er/b.c", "src/deep/notes.md"),
        "stars at the end": ("src/**", "src/deep/er/b.c", "README"),
        "braces": ("src/**/*.{c,md}", "src/deep/notes.md", "src/.hidden"),
        "braces around paths": ("{top.c,src/**/b.c}", "src/deep/er/b.c", "src/a.c"),
        "braces within braces": ("src/{a.c,deep/{notes.md,x}}", "src/deep/notes.md", "src/deep/er/b.c"),
        "a directory in braces": ("{src/deep/,top.c}", "src/deep/er/b.c", "src/a.c"),
        "a dot in braces": ("{.,src}/*.c", "top.c", "src/deep/er/b.c"),
        "nothing in braces": ("src/{,deep}/*.{c,md}", "src/a.c", "top.c"),
        "stars twice": ("**/deep/**/*.c", "src/deep/er/b.c", "src/a.c"),
        "brackets in a name": ("pages/[id].js", "pages/[id].js", "README"),
        "list": ("top.c ; src/deep", "src/deep/notes.md", "src/a.c"),
        "root": ("$ROOT/src/*.c", "src/a.c", "README"),
        "behind a symlink": ("src", "top.c", "README"),
    },
)
def test_a_glob_covers_what_it_matches(gate, glob, counts, does_not):
    trees = Trees(gate, glob)
    gate.write(f"new/{does_not}", "else\n")
    assert not trees.is_measured()
    gate.write(f"new/{counts}", "else\n")
    assert trees.is_measured()


@cases(
    "change, counts",
    {
        "added": (lambda src: (src / "new.c").touch(), True),
        "removed": (lambda src: (src / "a.c").unlink(), True),
        "renamed": (lambda src: (src / "a.c").rename(src / "b.c"), True),
        "executable": (lambda src: (src / "a.c").chmod(0o755), True),
        "link's text": (lambda src: ((src / "link").unlink(), (src / "link").symlink_to("a.c")), True),
        "umask": (lambda src: (src / "a.c").chmod(0o600), False),
        "date": (lambda src: os.utime(src / "a.c", (1, 1)), False),
        "git's own": (lambda src: (src / ".git").touch(), False),
    },
)
def test_what_counts_of_a_file(gate, change, counts):
    trees = Trees(gate)
    change(trees.new / "src")
    assert trees.is_measured() == counts


@pytest.mark.parametrize("glob", ["scr", "src/*.rs", "$UNSET", "top.c/x"])
def test_a_glob_that_matches_nothing_is_measured_and_named(gate, glob):
    trees = Trees(gate, f"src; {glob}")
    assert trees.is_measured() and f'"{glob}" in the candidate' in notes(trees.report)


def test_leaving_files_out_is_refused(gate):
    assert "[benchmark a]" in gate.refusal("run", "--base-dir", "../old", cwd=Trees(gate, "src; !*.md").new)


@cases(
    "more, keys",
    {
        "side variable": (section("side candidate", FAST=1), {}),
        "generated file": (section("suite", setup="pwd >src/generated"), {}),
        "program": ("", {"build": "pwd | cksum >$BIN", "command": f"cat $BIN; {COUNTED}"}),
        "beside the program": ("", {"build": "pwd | cksum >$BIN.more", "command": f"cat $BIN.more; {COUNTED}"}),
        "command names the side": ("", {"command": "echo $SIDE >>$HOME/log"}),
        "variable names the side": ("", {"env": "WHICH=${SIDE}"}),
    },
)
def test_equal_sources_are_not_enough(gate, more, keys):
    assert Trees(gate, more=more, **keys).is_measured()


def test_equal_settings_may_name_each_sides_own_paths(gate):
    sides = section("side base", LIB="$ROOT/lib") + section("side candidate", LIB="$ROOT/lib")
    assert not Trees(gate, more=sides + section("suite", setup="echo >src/made"), build="cp top.c $BIN").is_measured()


def test_sides_in_one_tree_are_measured(gate):
    assert Trees(gate).is_measured(base=".")


def test_each_file_is_an_input_of_its_own_benchmark_only(gate):
    trees = Trees(gate, "README", each="{top,src/a}.c")
    gate.write("new/top.c", "else\n")
    report = trees.run()
    assert report.row("a/top")["candidate"]["runs"] and "skipped: " in notes(report, "a/a")


def test_validation_still_fails_it(gate):
    assert "a" in failures(Trees(gate, validate="false").run())


def test_another_benchmarks_broken_base_is_not_the_whole_base(gate):
    report = Trees(gate, more=section("benchmark b", command="[ $SIDE != base ]")).run()
    assert report.verdicts() == {"a": "unchanged", "b": "unavailable"} and report.status == 0


def test_the_row_is_saved_with_its_size_and_shown_by_every_output(gate):
    report = Trees(gate, build="cp top.c $BIN", size="$BIN", command="echo b,1.5,ms", read="-").run(
        "--save", "../saved"
    )
    assert (report.verdicts(), report.verdicts("size")) == ({"b": "unchanged"}, {"a": "unchanged"})
    assert gate.report("compare", "saved")["benchmarks"] == report["benchmarks"]
    for output in ("terminal", "markdown", "html", "junit"):
        done = gate.run("compare", "saved", "-o", output)
        assert done.returncode == 0 and "skipped" in done.stdout, output


def test_a_report_of_only_such_rows_has_no_warning(gate):
    assert "Nothing that can fail" not in str(Trees(gate).run())


def test_the_row_vouches_only_for_its_own_session(gate):
    trees = Trees(gate)
    trees.run("--save", "../one")
    trees.run("--save", "../two")
    assert gate.report("compare", "one/candidate", "two/candidate").verdicts() == {"a": "missing"}


@pytest.mark.parametrize("order", ["12", "21"])
def test_measured_runs_outweigh_the_row(gate, order):
    trees = Trees(gate)
    trees.run("--save", "../same")
    gate.write("new/src/a.c", "else\n")
    trees.run("--save", "../changed")
    for side in ("baseline", "candidate"):
        for name, session in zip(order, ("same", "changed")):
            shutil.copytree(gate.directory / session / side, gate.directory / side / name)
    assert gate.report("compare", "baseline", "candidate").row("a")["candidate"]["runs"] == 1


def test_history_and_calibration_pass_over_the_row(gate):
    trees = Trees(gate, more=section("benchmark b", command="echo $SIDE"))
    for job in range(5):
        trees.run("--save", f"../job{job}")
        added = gate.run("history", "add", "store", f"job{job}/candidate", "--commit", job, "--date", "2024-01-01")
        assert added.returncode == 0, added.stderr
    for words in (["history", "report", "store"], ["calibrate", *(f"job{job}/candidate" for job in range(5))]):
        assert {row["name"] for row in gate.report(*words)["benchmarks"]} == {"b"}
