"""Runs the program under test, as a user would, in a directory of its own."""
import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
PROGRAM = Path(os.environ.get("BENCHGATE", ROOT / "build/benchgate")).resolve()
SANITIZED = b"__asan_init" in PROGRAM.read_bytes()
SANITIZER_STATUS = 99
# For made-up timings. Any other clock lets the machine's load decide whether the sides overlap, and now and then
# finds that the timings follow the wait for a CPU.
PLAIN_CLOCK = "--clock=wall"


def strict_json(text):
    def refuse(token):
        raise ValueError(f"{token} is not JSON")

    return json.loads(text, parse_constant=refuse)


class Report(dict):
    """What -o json printed, with the exit status and stderr."""

    def row(self, name, metric="time"):
        found = [row for row in self["benchmarks"] if (row["name"], row["metric"]) == (name, metric)]
        assert len(found) == 1, json.dumps(self)
        return found[0]

    def verdicts(self, metric="time"):
        return {row["name"]: row["verdict"] for row in self["benchmarks"] if row["metric"] == metric}

    def as_saved(self):
        """The rows without what only a live session knows."""
        return [{key: value for key, value in row.items() if key != "reproduce"} for row in self["benchmarks"]]


class Gate:
    def __init__(self, directory):
        self.directory = directory
        self.is_scripted = False
        # The program must not see the CI system, or the credentials, of whoever runs the tests.
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(directory),
            # Up to GCC 13, the leak check can misread a loaded library's thread-local storage, and crash.
            "ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}:intercept_tls_get_addr=0",
            "UBSAN_OPTIONS": f"halt_on_error=1:exitcode={SANITIZER_STATUS}",
            "G_SLICE": "always-malloc",
        }

    def write(self, name, content):
        """Writes text, bytes, or anything else as JSON. Returns `name`, for use as an argument."""
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, (str, bytes)) else json.dumps(content)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return name

    def read(self, name):
        return (self.directory / name).read_text(encoding="utf-8")

    def pair(self, base, candidate):
        return self.write("base.txt", base), self.write("candidate.txt", candidate)

    def run(self, *args, env=None, causes=False, **options):
        """Profiling a regression takes seconds, so it is left to the tests that ask for `causes`."""
        measures, words = args[:1] in (("run",), ("bisect",)), " ".join(map(str, args))
        if measures and not causes and "--explain" not in words:
            args = (args[0], "--explain-budget", "0", *args[1:])
        if measures and self.is_scripted and "--clock" not in words and "--duet" not in words:
            args = (args[0], PLAIN_CLOCK, *args[1:])
        options = {"cwd": self.directory, "stdout": subprocess.PIPE, "timeout": 300, **options}
        done = subprocess.run(
            [PROGRAM, *map(str, args)],
            env={**self.env, **(env or {})},
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )
        assert 0 <= done.returncode != SANITIZER_STATUS, done.stderr
        return done

    def _parsed(self, done):
        assert done.returncode in (0, 1), done.stderr
        report = Report(strict_json(done.stdout))
        report.status, report.stderr = done.returncode, done.stderr
        return report

    def report(self, *args, **options):
        return self._parsed(self.run(*args, "-o", "json", **options))

    def inspect(self, *args, **options):
        return self._parsed(self.run("inspect", *args, "--json", **options))

    def refusal(self, *args, **options):
        """Expects exit status 2, and returns the message."""
        done = self.run(*args, **options)
        assert done.returncode == 2, (done.returncode, done.stdout, done.stderr)
        return done.stderr.splitlines()[-1]
