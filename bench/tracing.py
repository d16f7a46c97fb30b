"""What the rehearsal's tracing adds to a build, and to a run of Python, Go and the JVM."""
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from gate import PROGRAM, ROOT, print_header, print_row

FILES = {
    "a.py": "import argparse, decimal, json, unittest\nsum(i * i for i in range(2000000))\n",
    "a.go": "package main\nvar x = 1\nfunc main() { for i := 0; i < 1e8; i++ { x = x*x + i } }\n",
    "A.java": "class A { public static void main(String[] a) { long x = 1; while (x++ < 3e8); System.out.print(x); } }",
}
WORK = {
    "A build of 20 C files": f"for i in $(seq 20); do cc -O2 -I{ROOT}/include -c {ROOT}/examples/plugin/tsv.c; done",
    "A Python run": "python3 a.py",
    "A Go run": "./a",
    "A JVM run": "java A",
}


def seconds(words: list[str], directory: str) -> float:
    start = time.monotonic()
    subprocess.run(words, cwd=directory, check=True, stdout=subprocess.DEVNULL)
    return time.monotonic() - start


def main() -> None:
    tracer = [str(PROGRAM.parent / "plugins/benchgate-trace"), "trace"]
    with tempfile.TemporaryDirectory() as place:
        for name, text in FILES.items():
            Path(place, name).write_text(text)
        subprocess.run("go build -o a a.go && javac A.java", shell=True, cwd=place, check=True)
        print_header("Work", "Plain", "Traced", "Added")
        for title, command in WORK.items():
            pairs = [
                [seconds(ahead + ["sh", "-c", command], place) for ahead in (tracer[:0], tracer)] for _ in range(7)
            ]
            plain, traced = (statistics.median(pair[i] for pair in pairs) for i in (0, 1))
            print_row(title, f"{plain:.2f} s", f"{traced:.2f} s", f"{traced / plain - 1:+.0%}")


if __name__ == "__main__":
    main()
