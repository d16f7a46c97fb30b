"""Pairs of sides whose verdicts are beyond doubt, whatever the details of the error formula."""
from support.inputs import benchmark, results

AWKWARD_NAMES = [
    "a|b",
    "a\\|b",
    "ends\\",
    "`tick``s`",
    "sort<int> & ]]> \"x\" 'y'",
    "*a* __b__ ~~c~~",
    "[link](https://example.org) @team #26",
    "</details><!--",
    " padded ",
    "$1 %s %n",
    "排序/é",
]
UNPRINTABLE_NAMES = {"a\nb": "a\\nb", "\x1b[31m": "\\x1b[31m", "a\u202eb": "a\\u202eb", "a\uffff": "a\\uffff"}
LOG_COMMANDS = ["::error::a", "  ::stop-commands::a", "a\n::error::b", "a ##[error]b", "a ##vso[task.complete]"]


def steady(name, value, spread=0.001, runs=8, **fields):
    """Runs spaced evenly within `spread` of `value`, so that the change between two of these is known."""
    steps = [2 * i / (runs - 1) - 1 if runs > 1 else 0 for i in range(runs)]
    return benchmark(name, [[value * (1 + spread * step)] for step in steps], **fields)


def sides(gate, base, candidate, **candidate_fields):
    return gate.pair(results(*base), results(*candidate, **candidate_fields))


def changed(gate, ratios, **fields):
    """Sides with one steady benchmark for each name, whose value changes by its ratio."""
    base = [steady(name, 100, **fields) for name in ratios]
    return sides(gate, base, [steady(name, 100 * ratio, **fields) for name, ratio in ratios.items()])


# A row's name, which is also its verdict but for the suspect; then its base and its candidate.
EVERY_VERDICT = {
    "unchanged": (steady("", 100), steady("", 100)),
    "improvement": (steady("", 100), steady("", 70)),
    "regression": (steady("", 100), steady("", 130)),
    "inconclusive": (steady("", 100, 0.3), steady("", 100, 0.3)),
    "suspect": (steady("", 100, 0.12), steady("", 110, 0.12)),
    "added": (None, steady("", 100)),
    "missing": (steady("", 100), None),
    "failed": (steady("", 100), benchmark("", [], failed="out of cheese")),
    "unavailable": (benchmark("", [], failed="no disk"), steady("", 100)),
    "incomparable": (steady("", 100, workload="small"), steady("", 100, workload="large")),
}


def with_verdicts(gate, names=EVERY_VERDICT, **candidate_fields):
    rows = {name: EVERY_VERDICT[name] for name in ("unchanged", *names)}
    base, candidate = ([{**row[side], "name": name} for name, row in rows.items() if row[side]] for side in (0, 1))
    return sides(gate, base, candidate, **candidate_fields)


def log_commands_in(text):
    """The lines that GitHub's or Azure's runner would obey."""
    return [line for line in text.splitlines() if line.lstrip().startswith("::") or "##[" in line or "##vso[" in line]
