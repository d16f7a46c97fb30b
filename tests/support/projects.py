"""A tiny project of a real harness, in a repository inside a test's directory."""
import shutil
from pathlib import Path

import pytest

from support.git import git_in

# One round cannot tell a change from noise.
ONCE = ("--max-runs", 1, "--no-skip", "--fail-on", "failed", "--threshold", "900%")


class Project:
    def __init__(self, gate, kind):
        for tool in kind.TOOLS:
            if not shutil.which(tool):
                pytest.skip(f"{tool} is not on PATH")
        self.gate, self.kind = gate, kind
        self.directory = gate.directory / "repo"
        self.env = None
        # One cache for all tests, so that Go compiles its standard library once.
        self.shared = {"GOCACHE": str(Path.home() / ".cache/go-build")}

    def commit(self, more=None, **variant):
        for name, text in {**self.kind.files(**variant), **(more or {})}.items():
            self.gate.write(f"repo/{name}", text)
        git_in(self.gate, "repo", "init", "-b", "main")
        if self.env is None:
            self.env = {**self.shared, **self.kind.install(self.directory)}
        git_in(self.gate, "repo", "add", ".")
        git_in(self.gate, "repo", "commit", "--allow-empty", "-m", "change")

    def changes(self):
        return git_in(self.gate, "repo", "status", "--porcelain")

    def run(self, *args, **options):
        return self.gate.run(*args, cwd=self.directory, env=self.env, **options)

    def report(self, *args, **options):
        return self.gate.report("run", *args, cwd=self.directory, env=self.env, timeout=900, **options)
