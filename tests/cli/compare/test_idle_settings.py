"""No flag, value or item of a list is dropped without a word."""
import pytest
from support.scenes import changed

RUN = "run --base true --candidate true --max-runs 1"


@pytest.mark.parametrize(
    "value, status",
    [
        ("failed ; regression", 1),
        ("failed ; missing ; regression # in May", 1),
        ('"failed" ; "regression"', 1),
        ("failed # regression", 0),
        ("failed ; timings only inform", 2),
        ("failed ; regresion", 2),
    ],
)
def test_a_semicolon_parts_the_items_of_a_list_and_elsewhere_starts_a_comment(gate, value, status):
    gate.write("benchgate.ini", f"[gate]\nthreshold = 5% ; because\nfail-on = {value}\n")
    assert gate.run("compare", *changed(gate, {"a": 2})).returncode == status


@pytest.mark.parametrize(
    "keys, left, warning",
    [
        ("match = a ; b", ["c d"], ""),
        ('match = a ; "c d"', ["b"], ""),
        ("match = a ; c d", ["b"], ""),
        ("match = a; typo", ["b", "c d"], '"typo" matches no row'),
        ("match = a\nmetric = memory ; time", ["b", "c d"], '"memory" matches no row'),
        ("match = a\nmetric = time ; it is noisy", ["b", "c d"], '"it is noisy" matches no row'),
    ],
)
def test_a_rule_uses_each_item_or_warns(gate, keys, left, warning):
    gate.write("benchgate.ini", f"[rule r]\nignore = true\n{keys}\n")
    report = gate.report("compare", *changed(gate, {"a": 1, "b": 1, "c d": 1}))
    assert list(report.verdicts()) == left
    assert warning in report.stderr if warning else not report.stderr


@pytest.mark.parametrize(
    "line, flag",
    [
        (RUN, "--samples-are-runs"),
        (RUN, "--allow-missing-baseline"),
        (RUN, "--unit ms"),
        (RUN, "--jobs 2"),
        (RUN + " --list", "--budget 1s"),
        (RUN + " --validate-only", "--seed 2"),
        ("compare 1 2", "--cpu x"),
        ("compare 1 2 --threshold 9%", "--threshold 8%"),
        ("calibrate 1 2 3", "--budget 1s"),
    ],
)
def test_a_flag_without_effect_gets_a_warning(gate, line, flag):
    for name in "123":
        gate.write(name, f"100\n101\n10{name}\n")
    words, name = line.split(), flag.split()[0]
    assert f"warning: {name} " not in gate.run(*words).stderr
    done = gate.run(*words, *flag.split())
    assert done.returncode != 2 and f"warning: {name} " in done.stderr


@pytest.mark.parametrize("subject", ["-optimise parser", "-j4", "--", "--help"])
def test_values_and_operands_may_start_like_flags(gate, subject):
    path = gate.write("-old.txt", "1\n2\n3\n")
    assert gate.run("history", "add", "--subject", subject, "--commit", "a" * 40, "--", "h", path).returncode == 0
    assert gate.report("history", "report", "h")["commits"][0]["subject"] == subject
