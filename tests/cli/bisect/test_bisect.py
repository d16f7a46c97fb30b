"""Finding the commit. Each commit states its own timings, so no test depends on the machine's speed."""
import json
import signal

import pytest
from support.git import git
from support.running import lines, section, started, wait_until

# The file `times` holds a name and its values, which cycle, on each line.
HARNESS = """BEGIN { getline runs <(ENVIRON["BIN"] ".count"); print runs + 1 >(ENVIRON["BIN"] ".count") }
/^broken/ { exit 1 }
{ printf "Benchmark%s 1000 %.3f ns/op\\n", $1, $(2 + runs % (NF - 1)) }"""
BUILD = "git rev-parse HEAD >>$HOME/built; ! grep -q unbuildable times"
SUITE = section("benchmark all", build=BUILD, command="awk -f harness.awk times", read="-")


def history(gate, *times, suite=SUITE):
    gate.is_scripted = True
    git(gate, "init", "-b", "main")
    gate.write("benchgate.ini", suite)
    gate.write("harness.awk", HARNESS)
    commits = []
    for number, text in enumerate(times):
        gate.write("times", f"A {text}\n" if isinstance(text, (int, float)) else f"{text}\n")
        git(gate, "add", "benchgate.ini", "harness.awk", "times")
        git(gate, "commit", "--allow-empty", "-m", f"Commit <{number}>")
        commits.append(git(gate, "rev-parse", "HEAD"))
    return commits


def culprits(gate, commits, *options):
    report = gate.report("bisect", "--good", commits[0], *options)
    assert report["schema"] == "benchgate.bisect/1" and report.status == bool(report["culprits"])
    return [(found["name"], [commits.index(commit) for commit in found["commits"]]) for found in report["culprits"]]


def test_it_finds_the_commit_and_builds_each_at_most_once(gate):
    commits = history(gate, *[100] * 11, *[130] * 9)
    gate.write("times", "work in progress")
    gate.write("benchgate.ini", "not a suite")
    assert culprits(gate, commits) == [("A", [11])]
    assert len(lines(gate, "built")) == len(set(lines(gate, "built"))) <= 7
    assert gate.read("times") == "work in progress" and len(git(gate, "worktree", "list").splitlines()) == 1
    assert culprits(gate, commits[11:]) == culprits(gate, commits, "--bad", commits[10]) == []


def test_it_finds_each_step_and_each_rows_own(gate):
    levels = [(100, 50)] * 2 + [(140, 50)] * 3 + [(140, 60)] * 2 + [(152, 60)] * 3
    commits = history(gate, *(f"A {a}\nB {b}\nC 7" for a, b in levels))
    assert culprits(gate, commits) == [("A", [2]), ("B", [5]), ("A", [7])]


def test_it_steps_over_broken_commits_or_gives_their_range(gate):
    commits = history(gate, 100, 100, 100, "unbuildable", "broken", "B 1", 100, 200, "unbuildable", 300)
    assert culprits(gate, commits) == [("A", [7]), ("A", [8, 9])]


def test_an_undecided_commit_is_never_taken_for_a_good_one(gate):
    commits = history(gate, 100, 100, "A 20 130 900", 130, 130)
    assert culprits(gate, commits, "--max-runs", 10) == [("A", [1, 2, 3, 4])]


def test_a_creep_blames_no_one_commit(gate):
    commits = history(gate, *(100 * 1.01**i for i in range(17)))
    found = culprits(gate, commits, "--max-runs", 20)
    assert found and all(len(blamed) > 1 for _, blamed in found)


def test_it_goes_into_a_merge(gate):
    commits = history(gate, 100, 100)
    git(gate, "checkout", "-b", "topic")
    for number, time in enumerate((100, 150, 150)):
        gate.write("times", f"A {time}\n")
        git(gate, "commit", "--allow-empty", "-am", f"On the branch {number}")
        commits.append(git(gate, "rev-parse", "HEAD"))
    git(gate, "checkout", "main")
    git(gate, "merge", "--no-ff", "-m", "Merge", "topic")
    assert culprits(gate, commits) == [("A", [3])]


@pytest.mark.parametrize(
    "times, found", [([100] * 3 + [200] * 3 + [100] * 3 + [150] * 2, 9), ([100] * 3 + [200] * 4 + [150] * 4, 3)]
)
def test_it_names_the_slowdown_that_is_still_there(gate, times, found):
    assert culprits(gate, history(gate, *times)) == [("A", [found])]


def test_one_broken_row_does_not_blur_anothers_culprit(gate):
    commits = history(gate, "A 100\nB 100", "A 100", "A 150", "A 150\nB 150")
    assert culprits(gate, commits) == [("A", [2]), ("B", [1, 2, 3])]


def test_each_commit_is_built_by_its_own_suite(gate):
    suite = "[benchmark b]\nbuild = echo A,{},ms >$BIN\ncommand = cat $BIN\nread = -\n"
    commits = history(gate, 1, 2, suite=suite.format(100.0)) + history(gate, 3, 4, suite=suite.format(150.0))
    assert culprits(gate, commits) == [("A", [2])]


def test_a_search_that_cannot_decide_does_not_pass(gate):
    commits = history(gate, "A 25 100 400", "A 100 400 25")
    assert gate.run("bisect", "--good", commits[0], "--max-runs", 10).returncode == 2


def test_the_command_to_go_on_keeps_the_filter(gate):
    commits = history(gate, 100, 100, 200, 200)
    (found,) = gate.report("bisect", "--good", commits[0], "--budget", "1us", "--filter", "A*")["culprits"]
    assert found["limit"].endswith(" --filter 'A*'")


def test_the_end_of_the_budget_gives_a_range_and_the_next_command(gate):
    commits = history(gate, 100, 100, 200, 200)
    (found,) = gate.report("bisect", "--good", commits[0], "--budget", "1us")["culprits"]
    assert (
        found["commits"] == commits[1:] and f"bisect --good {commits[0][:12]} --bad {commits[3][:12]}" in found["limit"]
    )


def test_ctrl_c_reports_the_range_so_far(gate):
    hang = SUITE.replace(BUILD, "if grep -q 201 times; then echo >>$HOME/log; sleep 600; fi")
    commits = history(gate, *[100] * 6, 201, 200, 200, suite=hang)
    with started(gate, "bisect", "--good", commits[0], "-o", "json") as child:
        wait_until(lambda: lines(gate))
        child.send_signal(signal.SIGINT)
        (found,) = json.loads(child.communicate(timeout=120)[0])["culprits"]
    assert found["commits"] == commits[5:] and "interrupted" in found["limit"] and child.returncode == 1
    assert len(git(gate, "worktree", "list").splitlines()) == 1


def test_people_see_the_subject_and_the_change(gate):
    commits = history(gate, 100, 100, 150, 150)
    shown = gate.run("bisect", "--good", commits[0], "-o", "markdown=c.md").stdout
    assert f"{commits[2][:7]} Commit <2>" in shown and "+50.0%" in shown and "1 culprit in 3 commits" in shown
    assert commits[2][:7] in gate.read("c.md") and "`<2>`" in gate.read("c.md")


def test_mistakes_are_explained(gate):
    commits = history(gate, "unbuildable", 100, 100)
    assert "--good REF" in gate.refusal("bisect")
    assert "no such commit" in gate.refusal("bisect", "--good", "nowhere")
    assert "must be an ancestor" in gate.refusal("bisect", "--good", "HEAD", "--bad", commits[1])
    assert "the good commit cannot be measured: all: build failed" in gate.refusal("bisect", "--good", commits[0])
    assert "cannot show" in gate.refusal("bisect", "--good", commits[1], "-o", "junit=x.xml")


def test_it_explains_a_culprit_against_its_parent(gate):
    profile = "profile = (echo load 5000; awk '{ print \"scan\", ($2 - 50) * 100 }' times) >$PROFILE\n"
    commits = history(gate, 100, 100, 200, 200, suite=SUITE + profile)
    for output in "terminal", "markdown":
        assert "of the growth is in scan" in gate.run("bisect", "--good", commits[0], "--explain", "-o", output).stdout
