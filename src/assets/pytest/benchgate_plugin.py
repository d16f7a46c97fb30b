"""The pytest plugin that runs the chosen rows, whatever the project's `addopts` say, and keeps their results."""
from __future__ import annotations

import json
import platform
from typing import Any, Iterator

import benchgate_timing
import pytest
import pytest_benchmark

# The options that would stop the measuring, distort it, or write into the checkout, and their harmless values.
OVERRULED: dict[str, object] = {
    **dict.fromkeys(["benchmark_disable", "benchmark_skip", "benchmark_only", "distload", "looponfail"], False),
    **dict.fromkeys(["lf", "failedfirst", "stepwise", "usepdb", "doctestmodules", "codspeed"], False),
    **dict.fromkeys(["benchmark_save", "benchmark_autosave", "benchmark_json", "benchmark_cprofile"], None),
    **dict.fromkeys(["xmlpath", "htmlpath", "report_log"], None),
    **dict.fromkeys(["benchmark_compare", "benchmark_compare_fail", "benchmark_histogram", "cov_source", "tx"], []),
    **dict.fromkeys(["maxfail", "numprocesses", "reruns"], 0),
    "dist": "no",
    "continue_on_collection_errors": True,
}


def failure_of(report: Any) -> str:
    crash = getattr(report.longrepr, "reprcrash", None)
    lines = report.longreprtext.splitlines() or ["it failed"]
    errors = [line[1:].strip() for line in lines if line.startswith("E ")]
    return crash.message.partition("\n")[0] if crash else (errors or lines)[-1]


class Runner:
    def __init__(self, request: dict[str, Any], rows: list[str]) -> None:
        self.request, self.rows = request, rows
        self.outcomes: dict[str, dict[str, Any]] = {}
        benchgate_timing.install(request)

    def overrule(self, options: Any) -> None:
        vars(options).update({name: value for name, value in OVERRULED.items() if hasattr(options, name)})
        options.benchmark_storage = f"file://{self.request['output']}/storage"
        options.log_file = f"{self.request['output']}/log"

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
    def pytest_load_initial_conftests(self, early_config: Any) -> Iterator[None]:
        # pytest-cov starts this early.
        self.overrule(early_config.known_args_namespace)
        yield

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
    def pytest_cmdline_main(self, config: Any) -> Iterator[None]:
        self.overrule(config.option)
        yield

    def choose(self, benchmarks: list[Any], selected: list[Any]) -> list[Any]:
        by_name = {item.nodeid: item for item in benchmarks}
        return [by_name[row] for row in self.rows if row in by_name]

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)  # type: ignore[misc]
    def pytest_collection_modifyitems(self, items: list[Any]) -> Iterator[None]:
        """Has the last word, since a plugin that shuffles the tests would put the sides out of step."""
        benchmarks = [item for item in items if "benchmark" in getattr(item, "fixturenames", ())]
        yield
        items[:] = self.choose(benchmarks, items)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)  # type: ignore[misc]
    def pytest_runtest_makereport(self, item: Any) -> Iterator[None]:
        made: Any = yield
        report = made.get_result()
        measured = getattr((getattr(item, "funcargs", None) or {}).get("benchmark"), "stats", None)
        item.config._benchmarksession.benchmarks.clear()  # or it would work out a table that nobody reads
        if report.failed:
            self.outcomes[item.nodeid] = {"failed": failure_of(report)}
        elif report.skipped:
            self.outcomes[item.nodeid] = {"skipped": "pytest skipped it, or expects it to fail"}
        elif report.when == "call" and measured:
            self.outcomes[item.nodeid] = {"runs": [list(measured.stats.data)]}
        elif report.when == "call":
            self.outcomes[item.nodeid] = {"skipped": "it did not call the fixture `benchmark`"}

    def save(self) -> None:
        rows = [{"name": row, "unit": "s", "runs": [], **outcome} for row, outcome in self.outcomes.items()]
        context = {
            "runtime": f"{platform.python_implementation()} {platform.python_version()}",
            "tool": f"pytest-benchmark {pytest_benchmark.__version__}",
        }
        with open(f"{self.request['output']}/results.json", "w") as file:
            json.dump({"schema": "benchgate.results/1", "context": context, "benchmarks": rows}, file)
