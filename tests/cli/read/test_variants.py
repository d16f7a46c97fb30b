"""Several candidates against one base, from paths, a hyperfine file or a results directory."""
import pytest
from support.inputs import benchmark, results
from support.scenes import steady


def side(value, name="parse", **fields):
    return results(steady(name, value), **fields)


def files(gate, **contents):
    return [gate.write(name, content) for name, content in contents.items()]


def hyperfine(*commands):
    return {"results": [{"command": name, "times": [time] * 9, **more} for name, time, more in commands]}


def test_each_candidate_is_judged_against_the_base(gate):
    report = gate.report("compare", *files(gate, a=side(100), b=side(70), c=side(100), d=side(130)))
    assert report.verdicts() == {"parse [b]": "improvement", "parse [c]": "unchanged", "parse [d]": "regression"}
    assert report.row("parse [d]")["change"] == pytest.approx(0.3)
    assert (report.status, report["candidate"]["label"], report["geometric_means"]) == (1, "b, c, d", {})
    assert not any("glob" in note for note in report["notes"])


def test_the_candidates_share_one_bound_on_false_alarms(gate):
    a, b, c = files(gate, **{name: results(steady("parse", 100, 0.1)) for name in "abc"})
    shared = gate.report("compare", a, b, c, "--false-alarms", "2%").row("parse [b]")["interval"]
    halved, whole = (gate.report("compare", a, b, "--false-alarms", rate).row("parse") for rate in ("1%", "2%"))
    assert shared[0] == halved["interval"][0] != whole["interval"][0]


def test_equal_labels_still_give_distinct_rows(gate):
    a, b = files(gate, a=side(100), b=side(100))
    report = gate.report("compare", a, b, gate.write("b #3", side(100)), b)
    assert list(report.verdicts()) == ["parse [b]", "parse [b #3]", "parse [b #3 #3]"]


def test_what_one_candidate_lacks_or_remarks_is_said_of_that_one(gate):
    whole = results(steady("parse", 100), steady("sort", 100), context={"cpu": "old"})
    odd = side(100, problems=["no build"], notes=["hot day"], context={"cpu": "new"})
    report = gate.report("compare", *files(gate, a=whole, b=whole, c=odd))
    assert (report.verdicts()["sort [b]"], report.verdicts()["sort [c]"]) == ("unchanged", "missing")
    assert (report.status, report["problems"]) == (1, ["candidate [c]: no build"])
    assert "Candidate [c]: hot day" in report["notes"]
    assert any("candidate [c]: new" in note for note in report["notes"])


@pytest.mark.parametrize("other", [side(100), side(100, problems=["x"]), results(benchmark("parse", [], failed="x"))])
def test_a_candidate_that_shares_nothing_is_an_error_however_the_others_fare(gate, other):
    paths = files(gate, a=side(100), b=other, c=results(steady("x", 1), steady("y", 1)))
    assert "a and c share no benchmark" in gate.refusal("compare", *paths)


@pytest.mark.parametrize("paths", ["a/1 a/2 b/1 b/2", "a/x a/y b/x b/y b/z", "old-1 old-2 new-1 new-2"])
def test_two_expanded_globs_are_refused(gate, paths):
    assert "quote a glob" in gate.refusal("compare", *(gate.write(path, side(100)) for path in paths.split()))


@pytest.mark.parametrize("paths", ["old new1 new2", "a/x b/x b/y", "old-x old-y new-x new-y", "x/a y/a x/b y/b"])
def test_paths_that_may_be_expanded_globs_get_a_warning(gate, paths):
    done = gate.run("compare", *(gate.write(path, side(100)) for path in paths.split()))
    assert done.returncode == 0 and "was taken for a variant" in done.stdout


def test_hyperfines_first_command_is_the_base_of_the_others(gate):
    commands = ("a", 1, {}), ("b", 2, {}), ("a", 1, {}), ("c", 1, {"exit_codes": [1]})
    report = gate.report("compare", gate.write("input", hyperfine(*commands)))
    assert report.verdicts() == {"b": "regression", "a": "unchanged", "c": "failed"}
    assert (report["base"]["label"], report["candidate"]["label"]) == ("a", "b, a, c")


def test_a_grid_of_commands_and_parameters_has_no_base(gate):
    grid = [(f"{name} {size}", size, {"parameters": {"n": size}}) for size in (1, 2) for name in "ab"]
    assert "does not hold two sides" in gate.refusal("compare", gate.write("input", hyperfine(*grid)))


def test_too_many_candidates_are_refused(gate):
    file = gate.write("input", hyperfine(*((str(i), 1, {}) for i in range(102))))
    assert "input: 101 candidates are more than the limit of 100" in gate.refusal("compare", file)


def directory(gate, **parts):
    for part, content in {"baseline": side(100), "candidate": side(100), **parts}.items():
        gate.write(f"kept/{part.replace('_', '-')}/results.json", content)
    return "kept"


def test_a_results_directory_gives_its_candidates_their_labels(gate):
    first = side(100, context={"variant": "arena", "variants": 2})
    report = gate.report("compare", directory(gate, candidate=first, candidate_2=side(130)))
    assert report.verdicts() == {"parse [arena]": "unchanged", "parse [candidate-2]": "regression"}


@pytest.mark.parametrize(
    "parts, problem",
    [
        ({"candidate": side(100, context={"variant": "a", "variants": 2})}, "candidate-2/ is absent or empty"),
        ({"candidate_3": side(100)}, "candidate-2/ is absent or empty"),
        ({"candidate_2": "{"}, "candidate [candidate-2]: results.json"),
        ({"candidate_2": side(100, shard={"index": 1, "count": 2})}, "candidate [candidate-2]: shard 2/2 is absent"),
        ({"candidate_500": side(100)}, "only 100 of 500 candidates were read"),
    ],
)
def test_a_lost_or_damaged_candidate_fails_the_gate(gate, parts, problem):
    report = gate.report("compare", directory(gate, **parts))
    assert report.status == 1 and any(text.startswith(problem) for text in report["problems"])


def test_a_further_candidate_is_not_read_through_a_symlink(gate):
    (gate.directory / directory(gate) / "candidate-2").symlink_to("candidate")
    assert gate.report("compare", "kept")["problems"] == ["candidate-2 is a symlink or a file, not a directory"]


def test_saving_replaces_the_further_candidates_of_an_earlier_session(gate):
    gate.report(
        "run",
        "--base",
        "true",
        "--candidate",
        "true",
        "--max-runs",
        "5",
        "--save",
        directory(gate, candidate_2=side(1)),
    )
    assert sorted(path.name for path in (gate.directory / "kept").iterdir()) == [
        "baseline",
        "candidate",
        "metadata.json",
    ]
