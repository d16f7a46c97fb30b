import re
import shlex
import shutil

import pytest
from support.manual import blocks, commands
from support.program import ROOT


def test_the_example_results_show_their_slowdown(gate):
    report = gate.report("compare", ROOT / "examples/results/before.txt", ROOT / "examples/results/after.txt")
    assert report.status == 1
    assert [name for name, verdict in report.verdicts().items() if verdict == "regression"] == ["Normalize"]


@pytest.mark.skipif(not shutil.which("valgrind"), reason="valgrind is not on PATH")
def test_the_readmes_first_command_names_the_function_that_it_shows(gate):
    # Counts take the place of times, so that noise cannot hide the slowdown.
    done = gate.run(*shlex.split(commands("README.md")[0])[1:], "--measure", "instructions", cwd=ROOT)
    cause = re.search(r"the growth is in \w+ at [^:]+", blocks("README.md", "text")[0])[0]
    assert done.returncode == 1 and cause in done.stdout, done.stdout + done.stderr
