"""Innocent edits that move code, and real slowdowns of 10% with such a move, judged as built and over the layouts."""
import argparse
import math
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from gate import print_header, print_row, report

C_SOURCE = """#include <stdlib.h>
#define APART __attribute__((noinline)) static
volatile unsigned long sink;
volatile int none;
static unsigned char text[4096];
void unrelated(unsigned long x) { FILLER }
APART unsigned long add(int n) { unsigned long t = 0; for (int i = 0; i < n; i++) t += text[i]; return t; }
APART int is_space(int c) { return c == ' ' || c == '\\n'; }
APART unsigned long spaces(int n) { unsigned long t = 0; for (int i = 0; i < n; i++) t += is_space(text[i]); return t; }
APART unsigned long paths(int n) { return n < 2 ? 1 : paths(n - 1) + paths(n - 2); }
int main(int count, char **words) {
    for (int i = 0; i < 4096; i++) text[i] = "to be, or not"[i % 13];
    for (int i = 0, kind = atoi(words[count - 1]); i < WORK * 40; i++)
        sink = kind == 0 ? add(4096 - none) + add(4095 - none) : kind == 1 ? spaces(2048 - none) : paths(17 - none);
}
"""
RUST_SOURCE = """use std::hint::black_box as b;
#[inline(never)] #[no_mangle] fn a_unrelated(x: u64) { b(x); FILLER }
#[inline(never)] fn add(text: &[u8]) -> u64 { text.iter().map(|c| b(*c) as u64).sum() }
#[inline(never)] fn is_space(c: u8) -> bool { c == 32 || c == 10 }
#[inline(never)] fn spaces(text: &[u8]) -> u64 { text.iter().map(|c| is_space(*c) as u64).sum() }
#[inline(never)] fn paths(n: u64) -> u64 { if n < 2 { 1 } else { paths(n - 1) + paths(n - 2) } }
fn main() {
    a_unrelated(1);
    let (text, kind) = ("to be, or not".repeat(300).into_bytes(), std::env::args().last().unwrap());
    for _ in 0..WORK * 40 {
        b(if kind == "0" { add(b(&text)) } else if kind == "1" { spaces(b(&text)) } else { paths(b(17)) });
    }
}
"""
GO_SOURCE = """package main
import "os"
var sink int
var text [4096]byte
//go:noinline
func unrelated(x int) { FILLER }
//go:noinline
func add() (t int) { for _, c := range text[:] { t += int(c) }; return }
//go:noinline
func isSpace(c byte) bool { return c == 32 || c == 10 }
func spaces() (t int) { for _, c := range text[:2048] { if isSpace(c) { t++ } }; return }
func paths(n int) int { if n < 2 { return 1 }; return paths(n-1) + paths(n-2) }
func main() {
    unrelated(1)
    for i := 0; i < WORK*40; i++ {
        switch os.Args[1] { case "0": sink = add() + add(); case "1": sink = spaces(); default: sink = paths(16) }
    }
}
"""


@dataclass
class Language:
    file: str
    source: str
    statement: str
    build: str

    def text(self, statements: int, work: int) -> str:
        filler = "".join(self.statement.format(3 + i) for i in range(statements))
        return self.source.replace("FILLER", filler).replace("WORK", str(work))


LANGUAGES = {
    "C": Language("a.c", C_SOURCE, "sink += x * {};", 'cc -O2 -fno-toplevel-reorder a.c -o "$BIN"'),
    "C++": Language("a.cc", C_SOURCE, "sink = sink + x * {};", 'c++ -O2 -fno-toplevel-reorder a.cc -o "$BIN"'),
    "Rust": Language("a.rs", RUST_SOURCE, "b(x.wrapping_mul({}));", 'rustc -O -Ccodegen-units=1 a.rs -o "$BIN"'),
    "Go": Language("a.go", GO_SOURCE, "sink = sink*sink + x*{};", 'go build -o "$BIN" a.go'),
}


def judge(directory: Path, language: Language, trial: int, work: int, flags: list[str]) -> tuple[Any, float]:
    before, after = Random(trial).sample(range(12), 2)
    suite = f"[benchmark a]\nbuild = {language.build}\ncommand = $BIN {trial % 3}\nenv = {toolchain_variables()}\n"
    for side, text in (("old", language.text(before, 100)), ("new", language.text(after, work))):
        (directory / side).mkdir(exist_ok=True)
        (directory / side / language.file).write_text(text)
        (directory / side / "benchgate.ini").write_text(suite)
    subprocess.run(["rm", "-rf", directory / "new/.cache"], check=True)
    start = time.monotonic()
    options = ["--base-dir", "../old", "--no-skip", "--budget", "10s", "--explain-budget", "0", *flags]
    row = report(directory / "new", "run", *options)["benchmarks"][0]
    return row, time.monotonic() - start


def toolchain_variables() -> str:
    """The gate gets a home of its own, and the toolchains should still find theirs."""
    return (
        f"GOCACHE={Path.home()}/.cache/go-build; RUSTUP_HOME={os.environ.get('RUSTUP_HOME', Path.home() / '.rustup')}"
    )


def remaining_share(rows: list[Any]) -> str:
    """Of the spread between the layouts, how much is left in their mean, where that spread stands out of the noise."""
    spreads = [
        (statistics.stdev(map(math.log1p, row["layout_changes"])), row) for row in rows if "layout_changes" in row
    ]
    shares = [abs(math.log1p(row["change"])) / spread for spread, row in spreads if spread > 0.1]
    return f"{statistics.median(shares):.3f} ({len(shares)} edits)" if shares else "n/a"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=25, help="of each kind, in each language")
    trials = parser.parse_args().trials
    print_header("Language", "Layouts", "False reds", "Undecided", "Misses", "Seconds each", "Remaining share")
    for name, language in LANGUAGES.items():
        for title, flags in (("1", "--layouts 1"), ("default", "")):
            with tempfile.TemporaryDirectory() as place:
                innocent, slower = (
                    [judge(Path(place), language, i, work, flags.split()) for i in range(trials)] for work in (100, 110)
                )
            verdicts = [row["verdict"] for row, _ in innocent]
            print_row(
                name,
                title,
                f"{verdicts.count('regression')} of {trials}",
                verdicts.count("inconclusive"),
                f"{sum(row['verdict'] != 'regression' for row, _ in slower)} of {trials}",
                f"{statistics.mean(seconds for _, seconds in innocent + slower):.1f}",
                remaining_share([row for row, _ in innocent]),
            )


if __name__ == "__main__":
    main()
