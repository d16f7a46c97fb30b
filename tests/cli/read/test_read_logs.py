"""The harnesses that print text: Go, cargo bench, Catch2 and Slang."""
import json

from support.reading import GO_HEADER, cases, go_line, go_process, read, refusal_of, rust_line

A, B = go_line("A-2", 1), go_line("B-2", 2)
ONE, TWO = (1, 1, 1e-9), (1, 1, 2e-9)
SLANG = "(0): note 103: compiler performance benchmark:\n[*]   parse \t  1 \t  2.00ms\n"
SLANG_END = "\nType Dictionary Size: 9\n"


def events(*actions):
    """A text is an Output event of the package a; a pair is an action and its package."""
    actions = [{"Action": "output", "Package": "a", "Output": a} if isinstance(a, str) else a for a in actions]
    return "".join(
        json.dumps(a if isinstance(a, dict) else dict(zip(("Action", "Package"), a))) + "\n" for a in actions
    )


def catch2(*test_cases, root="Catch2TestRun"):
    return f'<{root} name="t">\n{"".join(test_cases)}</{root}>\n'


def catch2_case(name, success="true"):
    result = '<BenchmarkResults name="a > b" samples="9"><mean value="1e+3"/></BenchmarkResults>'
    return f'<TestCase name="{name}">{result}<OverallResult success="{success}"/></TestCase>\n'


@cases(
    "text, rows",
    {
        "go count is one run": (go_process(A, A, A), {"A": (1, 3, 1e-9)}),
        "go processes in a row": (go_process(A, A) * 3, {"A": (3, 6, 1e-9)}),
        "go processes without headers": ((A + A + B) * 2, {"A": (2, 4, 1e-9), "B": (2, 2, 2e-9)}),
        "go namesakes": (
            go_process(A) + go_process(A).replace("org/a", "org/b"),
            {"A [example.org/a]": ONE, "A [example.org/b]": ONE},
        ),
        "go on one cpu": (go_line("Sha-256", 1) + go_line("Md", 2), {"Sha-256": ONE, "Md": TWO}),
        "go verbose": (go_process("BenchmarkA\n", A), {"A": ONE}),
        "go output between name and numbers": (go_process("BenchmarkA-2 \thi\nkey: 1\n  10\t 1 ns/op\n"), {"A": ONE}),
        "go output without a newline": (
            go_process(A, "dotBenchmarkB-2  \tdotdot  10\t 2 ns/op\n"),
            {"A": ONE, "B": TWO},
        ),
        "go output like a name": (go_process("BenchmarkA-2 \thi\nBenchmarkSetup done\n 10\t 1 ns/op\n"), {"A": ONE}),
        "go output of its own name": (
            go_process("BenchmarkA\t1\nBenchmarkA-2 \thi\nBenchmarkA\t9\n 10\t 1 ns/op\n"),
            {"A": ONE},
        ),
        "go line commented out": (go_process(A, "# " + B), {"A": ONE}),
        "go output like results": (go_process(A, '[{"name": "x", "unit": "s", "value": 1}]\n'), {"A": ONE}),
        "go log of a result": (go_process(A, "--- BENCH: BenchmarkA-2\n    a_test.go:8: 10\t 5 ns/op\n"), {"A": ONE}),
        "go without a time": ("BenchmarkA-2 1 77 out-bytes", {"A": (1, 1, 77)}),
        "go time of nan": (go_process(go_line("A-2", "NaN"), B), {"A": "failed", "B": TWO}),
        "go binary that failed": (go_process(A) + GO_HEADER + "--- FAIL: BenchmarkA-2\nFAIL\n", {"A": "failed"}),
        "go events that interleave": (
            events("BenchmarkA-2 \t", {"Action": "output", "Package": "b", "Output": B}, " 10\t 1 ns/op\n"),
            {"A": ONE, "B": TWO},
        ),
        "rust thousands": (rust_line("a", "1,234,567.5"), {"a": (1, 0, 1.2345675e-3)}),
        "rust processes in a row": (("running 1 test\n" + rust_line("a", 1)) * 2, {"a": (2, 0, 1e-9)}),
        "rust output before the numbers": ("test a ... hi\nbench: 1 ns/iter (+/- 0)\n", {"a": (1, 0, 1e-9)}),
        "rust in cycles": ("test a b ... bench: 7 cycles/iter (+/- 0)\n", {"a b": (1, 0, 7)}),
        "rust namesakes in a workspace": (
            "".join(
                f"  Running unittests src/lib.rs (target/release/deps/{c}-0a1b)\n" + rust_line("a", 1) for c in "xy"
            ),
            {"a [x]": (1, 0, 1e-9), "a [y]": (1, 0, 1e-9)},
        ),
        "catch2 namesakes": (
            catch2(catch2_case("x"), catch2_case("y")),
            {"a > b [x]": (1, 0, 1e-6), "a > b [y]": (1, 0, 1e-6)},
        ),
        "catch2 version 2, twice": (catch2(catch2_case("x"), root="Catch") * 2, {"a > b": (2, 0, 1e-6)}),
        "slang processes in a row": ((SLANG + SLANG_END) * 2, {"parse": (2, 2, 2e-3)}),
        "slang without stars": ("parse: \t1\t2ms\n", {"parse": (1, 1, 2e-3)}),
        "slang api driver": ("[MEM]\tx\t5\n[*]\tparse\t1\t2.0ms\n", {"parse": (1, 1, 2e-3)}),
    },
)
def test_a_log_gives_its_benchmarks_and_runs(gate, text, rows):
    assert read(gate, text) == rows


@cases(
    "text, message",
    {
        "go killed in a benchmark": (
            GO_HEADER + A + "BenchmarkB-2  \t",
            "5: the result of BenchmarkB-2 is damaged or cut",
        ),
        "go killed after output": (
            GO_HEADER + A + "BenchmarkB-2 \thi\n",
            "5: the result of BenchmarkB-2 is damaged or cut",
        ),
        "go killed, then rerun": (GO_HEADER + "BenchmarkA-2 \t" + go_process(A), "6: the result of BenchmarkA-2 is"),
        "go numbers lost": (go_process("BenchmarkB-2 \t 10\n", A), "5: the result of BenchmarkB-2 is"),
        "go cut in a name": (A + "BenchmarkLoo", "2: the result of BenchmarkLoo is"),
        "go cut in a number": (A + "BenchmarkB-2 100 12", "2: the result of BenchmarkB-2 is"),
        "go cut in a unit": (A + "BenchmarkB-2 100 12 ns/op 5 MB", "2: the result of BenchmarkB-2 is"),
        "go last process": (go_process(A, B) + GO_HEADER + A, "8: the process that starts here is cut short"),
        "go first process": (GO_HEADER + A + go_process(A, B), "1: the process that starts here is cut short"),
        "go bad number": (A + go_line("B-2", "1x2") + A, "2: the result of BenchmarkB-2 is"),
        "go hole": (go_process(A, "\0" * 9 + B[9:]), "5: this result has lost its benchmark's name"),
        "go events": (events(("start", "a"), A), " the events of a are cut short"),
        "rust cut between lines": (
            "running 2 tests\n" + rust_line("a", 1),
            "2: the output is cut short: 1 announced test",
        ),
        "rust first process": (
            "running 2 tests\n" + rust_line("a", 1) + "running 1 test\n",
            "3: the output is cut short",
        ),
        "rust killed": (rust_line("a", 1) + "test b ... ", "2: the result of b is"),
        "rust killed, then rerun": ("test b ... " + rust_line("a", 1), "1: the result of b is"),
        "rust cut in a number": (rust_line("a", 1) + "test b ... bench: 1,2", "2: the result of b is"),
        "rust hole": (rust_line("a", 1) + rust_line("b", 1)[6:], "2: this result has lost its benchmark's name"),
        "catch2": (catch2(catch2_case("x"))[:-17], "3: the XML is cut short"),
        "catch2 first process": ('<Catch2TestRun name="t">\n' + catch2(), "2: the report before this one is cut short"),
        "slang cut in a line": (SLANG + "[*]  link \t 1 \t 2", "3: this phase is damaged or cut short"),
        "slang last process": (SLANG + SLANG_END + SLANG, "5: the process that starts here is cut short"),
    },
)
def test_a_damaged_log_never_passes_as_fewer_benchmarks(gate, text, message):
    assert refusal_of(gate, text).startswith("input:" + message)


def test_go_output_with_no_closing_line_at_all_gets_a_note(gate):
    notes = gate.report("compare", *gate.pair(go_process(A), GO_HEADER + A))["notes"]
    assert [note.split(":")[0] for note in notes if "may be cut short" in note] == ["Candidate"]


@cases(
    "text, problem",
    {
        "go test": (
            GO_HEADER + A + "--- FAIL: TestX\nFAIL\nFAIL\texample.org/a\t1s\n",
            "Go package example.org/a failed",
        ),
        "go killed": (GO_HEADER + A + "signal: killed\nFAIL\texample.org/a\t1s\n", "failed: signal: killed"),
        "go binary that panicked": (GO_HEADER + A + "panic: no disk\n", "failed: panic: no disk"),
        "go events before 1.24": (events(A) + "FAIL\tb [build failed]\n", "b did not build"),
        "cargo": (
            "running 3 tests\n" + rust_line("a", 1) + "test b ... \nerror: bench failed\n",
            "cargo: error: bench failed",
        ),
        "catch2": (catch2(catch2_case("x", success="false")), 'Catch2 test case "x" failed'),
    },
)
def test_a_failure_outside_any_benchmark_is_a_problem(gate, text, problem):
    (found,) = gate.inspect(gate.write("input", text))["problems"]
    assert problem in found


def test_go_unit_lines_add_up(gate):
    text = "Unit hits better=higher\nUnit hits assume=exact\nBenchmarkA 1 {} hits\n"
    assert gate.report("compare", *gate.pair(text.format(100), text.format(90))).verdicts("hits") == {"A": "regression"}
