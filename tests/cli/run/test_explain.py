"""run --explain. The slowdowns are scripted or counted, so that no test depends on the machine's speed."""
import json
import shutil
import subprocess

import pytest
from support.programs import needs_valgrind, spinning
from support.reading import cases
from support.running import SAME, SLOWER, scripted, write_suite
from support.scenes import log_commands_in


def explained(gate, base, candidate, *flags, profile="cp $SIDE.stacks $PROFILE", change=SLOWER):
    gate.write("base.stacks", base)
    gate.write("candidate.stacks", candidate)
    write_suite(gate, command=scripted(gate, {"A": change, "B": SAME}), read="-", profile=profile)
    return gate.report("run", "--explain", *flags)


def brief(row):
    return [(cause["function"], round(cause["share"], 1), cause["remark"]) for cause in row["causes"]]


@cases(
    "base, candidate, causes",
    {
        "growth": ("m;a 5000\nm;b 5000\n", "m;a 5000\nm;b 15000\n", [("b", 1, None)]),
        "a fixed time": ("m;a 5000\nm;b 5000\n", "m;a 2500\nm;b 7500\n", [("b", 1, None)]),
        "new": ("m;a 9000\n", "m;a 9000\nm;n 9000\n", [("n", 1, "new")]),
        "inlined": ("m;a;i 8000\nm;a 1000\nm;b 1000\n", "m;a 9000\nm;b 11000\n", [("b", 1, None)]),
        "inlined and slower": (
            "m;a;i 4000\nm;a 1000\nm;b 5000\n",
            "m;a 15000\nm;b 5000\n",
            [("a", 1, "with i, which is inlined in the candidate")],
        ),
        "moved lines": ("f (x.py:3) 5000\ng (x.py:9) 5000\n", "f (x.py:5) 5000\ng (x.py:11) 15000\n", [("g", 1, None)]),
        "C++": (
            "a 5000\n_ZN3lex4nextEi 5000\n",
            "a 5000\n_ZN3lex4nextEi.isra.0 15000\n",
            [("lex::next(int)", 1, None)],
        ),
        "Rust": (
            "a 5000\n_ZN3lex4next17h0123456789abcdefE 5000\n",
            "a 5000\n_ZN3lex4next17hfedcba9876543210E 15000\n",
            [("lex::next", 1, None)],
        ),
        "too few samples": ("a 2\nb 2\n", "a 2\nb 3\n", []),
        "a sleep": ("a 5000\nb 5000\n", "a 5000\nb 5000\n", []),
    },
)
def test_the_functions_that_grew_are_named(gate, base, candidate, causes):
    report = explained(gate, base, candidate)
    assert brief(report.row("A")) == causes and "causes" not in report.row("B")
    assert causes or "does not account for" in report.row("A")["profile"]["notes"][0]


@pytest.mark.parametrize(
    "candidate, causes", [("a 9500\nb 500\n", ["a"]), ("a 4750\nb 250\n", [])], ids=["work", "wait"]
)
def test_a_harness_of_one_function_is_explained_unless_it_now_waits(gate, candidate, causes):
    assert [cause[0] for cause in brief(explained(gate, "a 9500\nb 500\n", candidate).row("A"))] == causes


def test_a_growth_within_the_profiles_own_noise_is_no_cause(gate):
    flicker = "n=$(echo >>$SIDE.n; wc -l <$SIDE.n); (cat $SIDE.stacks; echo b $((n % 2 * 90000))) >$PROFILE"
    assert brief(explained(gate, "a 5000\nb 5000\n", "a 5000\nb 9000\n", profile=flicker).row("A")) == []


@cases(
    "profile, flags, cause",
    {
        "fails": ("exit 3", [], "exit status 3"),
        "writes nothing": ("true", [], "did not write $PROFILE"),
        "writes rubbish": ("echo words >$PROFILE", [], "line 1 is not a stack"),
        "hangs": ("sleep 600", ["--explain-budget", "0.2s"], "the time for explaining ran out"),
    },
)
def test_a_failed_profile_changes_no_verdict(gate, profile, flags, cause):
    report = explained(gate, "", "", *flags, profile=profile)
    assert report.status == 1 and report.verdicts() == {"A": "regression", "B": "unchanged"}
    assert cause in report.row("A")["profile"]["notes"][0]


def test_too_few_profiles_do_not_show_that_no_function_grew(gate):
    flat, slowly = "a 5000\nb 5000\n", "sleep 0.2; cp $SIDE.stacks $PROFILE"
    report = explained(gate, flat, flat, "--explain-budget", "1.5s", profile=slowly)
    assert "the time for explaining ran out" in report.row("A")["profile"]["notes"][0]


def test_saved_causes_show_in_every_output_as_text(gate):
    name = "<img src=x> | ##[error]x"
    causes = explained(gate, f"a 5000\n{name} 5000\n", f"a 5000\n{name} 15000\n", "--save", "out").row("A")["causes"]
    assert gate.report("compare", "out").row("A")["causes"] == causes
    shown = {kind: gate.run("compare", "out", "-o", kind).stdout for kind in ("terminal", "markdown", "junit", "html")}
    assert all("100% of the growth" in text for text in shown.values())
    assert not log_commands_in(shown["terminal"]) and "`<img src=x> \\|" in shown["markdown"]
    assert "<img" not in shown["html"] + shown["junit"] and 'class="grew much"' in shown["html"]


def test_a_damaged_explanation_is_passed_over(gate):
    explained(gate, "a 5000\nb 5000\n", "a 5000\nb 15000\n", "--save", "out")
    saved = json.loads(gate.read("out/candidate/results.json"))
    saved["benchmarks"][0]["explanation"] = {
        "causes": [7, {"function": "f", "share": 9}],
        "flame": [["x", 1e9, 1, 1]] * 999,
    }
    gate.write("out/candidate/results.json", saved)
    assert brief(gate.report("compare", "out", "-o", "html=page.html").row("A")) == [("f", 1, None)]


def build(gate, base, candidate, **keys):
    gate.write("base.c", base)
    gate.write("candidate.c", candidate)
    write_suite(gate, build="$CC -O1 -g $SIDE.c -o $BIN", **keys)


@needs_valgrind
@pytest.mark.timed
def test_callgrind_gives_the_function_and_its_line(gate):
    build(gate, spinning(parse=90, check=10), spinning(parse=90, check=60), command="$BIN")
    row = gate.report("run", "--measure", "instructions", "--explain").row("a", "instructions")
    assert brief(row) == [("check", 1, None)]
    assert (row["causes"][0]["file"], row["causes"][0]["line"], row["profile"]["tool"]) == (
        "candidate.c",
        9,
        "callgrind",
    )


@pytest.mark.timed
def test_perf_samples_a_harness(gate):
    probe = ["perf", "record", "-e", "cpu-clock", "-o", gate.directory / "probe", "true"]
    if not shutil.which("perf") or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("perf is missing or not permitted")
    build(
        gate,
        spinning(parse=3000, check=10),
        spinning(parse=3000, check=3000),
        command="$BIN; " + scripted(gate, {"A": SLOWER}),
        read="-",
    )
    row = gate.report("run", "--explain", "--max-runs", 5).row("A")
    assert (row["causes"][0]["function"], row["profile"]["tool"]) == ("check", "perf")


@needs_valgrind
@pytest.mark.timed
def test_a_regression_names_its_cause_unasked(gate):
    build(gate, spinning(a=100), spinning(a=100, audit=400), command="$BIN")
    assert gate.report("run", causes=True).row("a")["causes"][0]["function"] == "audit"
