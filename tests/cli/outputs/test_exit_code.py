import pytest
from support.scenes import changed


@pytest.mark.parametrize(
    "ratio, flags, status",
    [
        (1, "", 0),
        (2, "", 1),
        (2, "-o exit-code", 1),
        (2, "-o markdown", 1),
        (2, "--set exit-code.failure=42", 42),
        (1, "--set exit-code.failure=42", 0),
        (2, "--set exit-code.failure=0", 0),
    ],
)
def test_the_status_tells_whether_the_gate_passed(gate, ratio, flags, status):
    done = gate.run("compare", *changed(gate, {"a": ratio}), *flags.split())
    assert (done.returncode, done.stderr) == (status, "") and done.stdout


@pytest.mark.parametrize("status", ["2", "126", "-1", "one"])
def test_a_status_that_means_something_else_is_refused(gate, status):
    assert "exit-code: failure" in gate.refusal(
        "compare", *changed(gate, {"a": 1}), f"--set=exit-code.failure={status}"
    )
