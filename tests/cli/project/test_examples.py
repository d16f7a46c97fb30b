import re
import shutil

import pytest
from support.git import git
from support.manual import blocks
from support.program import ROOT


def test_the_example_results_show_their_slowdown(gate):
    report = gate.report("compare", ROOT / "examples/results/before.txt", ROOT / "examples/results/after.txt")
    assert report.status == 1
    assert [name for name, verdict in report.verdicts().items() if verdict == "regression"] == ["Normalize"]


@pytest.mark.skipif(not shutil.which("go"), reason="go is not on PATH")
@pytest.mark.timed
def test_the_readmes_example_names_the_function_that_it_shows(gate):
    shutil.copytree(ROOT / "examples/slowdown", gate.directory / "examples/slowdown")
    for words in ("init", "-b", "main"), ("add", "."), ("commit", "-m", "Start"):
        git(gate, *words)
    assert "git apply examples/slowdown/tidy.patch" in blocks("README.md", "sh")[0]
    git(gate, "apply", "examples/slowdown/tidy.patch")
    done = gate.run("run", "--explain-budget", "2m", cwd=gate.directory / "examples/slowdown")
    cause = re.search(r"the growth is in \S+ at [^:]+", blocks("README.md", "text")[0])[0]
    assert done.returncode == 1 and cause in done.stdout, done.stdout + done.stderr
