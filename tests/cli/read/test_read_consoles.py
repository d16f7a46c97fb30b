"""The console text of criterion, divan, gungraun, Google Benchmark and JMH: traps, failures and cut files."""
import pytest
from support.program import FIXTURES

CRITERION = "criterion-text/change-panic.txt"
DIVAN = "divan/tree.txt"
GUNGRAUN = "gungraun/compared-dhat.txt"
GBENCH = "gbench-text/repetitions.txt"
GBENCH_CSV = "gbench-csv/repetitions.csv"
JMH_LOG = "jmh-text/forks-failure.txt"
JMH_TABLE = "jmh-text/table.txt"
CARGO_FAILED = "error: bench failed, to rerun pass `--bench codec`\n"


def text_of(file):
    return (FIXTURES / "formats" / file).read_text(encoding="utf-8")


def up_to(file, end):
    return text_of(file)[: text_of(file).index(end) + len(end)]


def read(gate, content):
    return gate.inspect(gate.write("log.txt", content))


@pytest.mark.parametrize("file", [CRITERION, DIVAN, GUNGRAUN, GBENCH, GBENCH_CSV, JMH_LOG, JMH_TABLE])
def test_the_output_of_two_processes_has_twice_the_runs(gate, file):
    once, twice = (read(gate, text_of(file) * count)["benchmarks"] for count in (1, 2))
    assert [(row["name"], 2 * row["runs"]) for row in once] == [(row["name"], row["runs"]) for row in twice]


@pytest.mark.parametrize(
    "file, end",
    [
        (CRITERION, "time:   ["),
        (CRITERION, "Benchmarking open: Warming up for 1.0000 s\n"),
        (DIVAN, "│ 409600\n"),
        (DIVAN, "│ 22.5"),
        (DIVAN, "╰─ t=4 "),
        (GUNGRAUN, "codec::text::reset\n"),
        (GUNGRAUN, "    91"),
        (GBENCH, "BM_Fill  "),
        (GBENCH_CSV, '"BM_Fill",'),
        (JMH_LOG, "Iteration   2: 218"),
        (JMH_LOG, "Iteration   2: 212.000 ns/op\n"),
        (JMH_TABLE, "215,1"),
        (JMH_TABLE, "ops/m"),
    ],
)
def test_a_cut_file_is_an_error(gate, file, end):
    message = gate.refusal("inspect", gate.write("cut.txt", up_to(file, end)))
    assert "cut.txt:" in message and "cut short" in message


@pytest.mark.parametrize(
    "file, name, metric",
    [
        (CRITERION, "open", "time"),
        (GBENCH, "BM_Open", "time"),
        (GBENCH_CSV, "BM_Open", "time"),
        (JMH_LOG, "org.example.CodecBench.open", "throughput"),
    ],
)
def test_a_failure_keeps_its_cause(gate, file, name, metric):
    assert "cannot open the index" in read(gate, text_of(file)).row(name, metric)["cause"]


@pytest.mark.parametrize(
    "file, end, name, metric",
    [
        (DIVAN, "╰─ t=4    ", "codec::encode::64::t=4", "time"),
        (GUNGRAUN, "codec::text::reset\n", "codec::text::reset", "instructions"),
    ],
)
def test_a_panic_fails_the_benchmark_that_ran(gate, file, end, name, metric):
    found = read(gate, up_to(file, end) + "thread 'main' panicked at src/lib.rs:3:5:\nno index\n" + CARGO_FAILED)
    row = found.row(name, metric)
    assert (row["status"], row["cause"], found["formats"]) == ("failed", "no index", [file.split("/")[0]])


@pytest.mark.parametrize("argument", ["a  b", "é  é  é", "1  2 ns"])
def test_a_divan_argument_may_hold_two_spaces(gate, argument):
    tree = text_of(DIVAN).replace("4096    ", argument.ljust(8), 1)
    assert read(gate, tree).row(f"codec::decode::{argument}")["median"] == pytest.approx(11.52e-6)


def test_a_program_that_died_outside_a_benchmark_is_a_problem(gate):
    assert read(gate, text_of(DIVAN) + CARGO_FAILED)["problems"] == ["cargo: " + CARGO_FAILED.strip()]


def test_every_harness_in_one_cargo_log_is_read(gate):
    others = "test old ... bench:  1,200 ns/iter (+/- 10)\nnew   time:   [1.0 ms 2.0 ms 4.0 ms]\n"
    found = read(gate, text_of(DIVAN) + text_of(GUNGRAUN) + others)
    assert found.row("codec::text::reset", "instructions")["median"] == 35
    medians = [found.row(name)["median"] for name in ("old", "new", "codec::decode::64")]
    assert medians == pytest.approx([1.2e-6, 2e-3, 215e-9])


def test_criterion_namesakes_in_two_programs_stay_apart(gate):
    log = "Running benches/{0}.rs (target/release/deps/{0}-12ab)\nparse  time:   [1.0 ms 2.0 ms 4.0 ms]\n"
    assert [row["runs"] for row in read(gate, log.format("a") + log.format("b"))["benchmarks"]] == [1, 1]


def test_iai_has_bare_names_and_no_bars(gate):
    found = read(gate, "parse\n  Instructions:   1247 (+1.5%)\n  Estimated Cycles:   1912 (No change)\n")
    assert found.row("parse", "instructions")["median"] == 1247


def test_gungraun_takes_the_total_of_several_threads(gate):
    counts = "  ## pid: 7 thread: 1 part: 1\n  Instructions:  10|N/A (***)\n  ## Total\n  Instructions:  30|N/A (***)\n"
    assert read(gate, "a::b::c\n" + counts).row("a::b::c", "instructions")["median"] == 30


@pytest.mark.parametrize("file", [GBENCH, "gbench-text/tabular-aggregates.txt", GBENCH_CSV])
def test_google_benchmark_counters_are_read_with_their_prefix(gate, file):
    assert read(gate, text_of(file)).row("BM_Sum<unsigned int>/64", "hits")["median"] == 2500


def test_google_benchmark_skips_and_own_statistics(gate):
    rows = "".join(f"BM_a{suffix} 2 ns 2 ns 3\n" for suffix in ("_mean", "_median", "_stddev", "_max"))
    found = read(gate, "Benchmark Time CPU Iterations\n" + rows + "BM_gpu SKIPPED: 'no device'\n")
    assert {row["name"]: row["status"] for row in found["benchmarks"]} == {"BM_a": "measured", "BM_gpu": "skipped"}


@pytest.mark.parametrize("file", [JMH_LOG, JMH_TABLE])
def test_jmh_reads_alike_in_latin_1_and_under_sbt(gate, file):
    tagged = "".join(f"[info] {line}\n" for line in text_of(file).splitlines())
    rows = read(gate, text_of(file))["benchmarks"]
    assert read(gate, tagged.encode("latin-1", "replace"))["benchmarks"] == rows
    assert [row["median"] for row in rows if row["metric"] == "memory"] == [96]


def test_a_jmh_score_too_small_to_print_is_not_a_measurement(gate):
    row = read(gate, "Benchmark  Mode  Cnt  Score  Error  Units\nA.b  avgt  5  ≈ 10⁻⁴  ms/op\n").row("A.b")
    assert row["status"] == "failed" and "-rf json" in row["cause"]


def test_an_early_jmh_states_the_mean_of_a_sampled_iteration(gate):
    log = "# Benchmark mode: Sampling time\n# Benchmark: A.b\n# Fork: 1 of 1\n"
    log += "Iteration   1: n = 20, mean = 50 ms/op, p{0.00, 1.00} = 20, 254 ms/op\n"
    assert read(gate, log).row("A.b")["median"] == pytest.approx(0.05)


def test_a_criterion_name_is_not_taken_for_gungraun(gate):
    found = read(gate, text_of(GUNGRAUN) + "codec::decode\n    time:   [1.0 ms 2.0 ms 4.0 ms]\n")
    assert [row["metric"] for row in found["benchmarks"] if row["name"] == "codec::decode"] == ["time"]


def test_a_csv_row_that_a_spreadsheet_saved_is_not_lost(gate):
    saved = "name;iterations;real_time;cpu_time;time_unit\nBM_a;1.200.000;2,5;2,4;us\n"
    assert read(gate, saved).row("BM_a")["median"] == pytest.approx(2.5e-6)
