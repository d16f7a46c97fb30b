"""What is special to vitest: where the base's packages come from, and what vite would write."""
import json
import os

import pytest

from harness.projects import vitest as kind
from support.git import git_in
from support.projects import ONCE, Project

OWN = "own.bench.js > all > own"


@pytest.fixture
def project(gate):
    return Project(gate, kind)


def measured(report):
    assert report.status == 0, report
    return {row["name"] for row in report["benchmarks"] if row["base"]["runs"] == row["candidate"]["runs"] == 1}


def numbered(number, package):
    """A benchmark that fails unless `package` gives it the number of its own commit."""
    return {
        "package.json": kind.manifest(workspaces=["own"]),
        "own/package.json": json.dumps({"name": "own", "type": "module", "main": "index.js"}),
        "own/index.js": f"export const number = {number}\n",
        "own.bench.js": f'import {{ number }} from "{package}"\n'
        + kind.group([("own", f'() => {{ if (number !== {number}) throw new Error("the other side") }}')]),
    }


@pytest.mark.parametrize("package, is_absolute", [("own", False), ("own", True), ("peer", False)])
def test_a_workspace_link_leads_each_side_to_its_own_code(project, package, is_absolute):
    project.commit(numbered(1, package))
    project.commit(numbered(2, package))
    (project.directory / "node_modules/own").symlink_to(project.directory / "own" if is_absolute else "../own")
    project.gate.write("repo/node_modules/peer/package.json", {"name": "peer", "type": "module", "main": "index.js"})
    project.gate.write("repo/node_modules/peer/index.js", 'export * from "own"\n')
    assert measured(project.report(*ONCE, "--filter", "*own")) == {OWN}


def test_a_base_with_another_lock_file_gets_its_own_installation(project):
    project.commit({"pnpm-lock.yaml": "old"})
    project.commit({"pnpm-lock.yaml": "new"})
    log = project.gate.directory / "log"
    script = f'#!/bin/sh\necho "$* $(cat pnpm-lock.yaml)" >>"{log}"\ncp -R "{kind.NODE_MODULES}/" node_modules\n'
    (project.gate.directory / project.gate.write("bin/pnpm", script)).chmod(0o755)
    project.env["PATH"] = f"{project.gate.directory}/bin:{os.environ['PATH']}"
    assert measured(project.report(*ONCE, "--filter", "*steady")) == {kind.ROWS["steady"]}
    assert log.read_text() == "install --frozen-lockfile --prefer-offline old\n"


def test_the_configuration_is_used_and_nothing_is_left_in_the_checkout(project):
    files = {
        "vitest.config.ts": "const alias: object = {aliased: `${__dirname}/own/index.js`}\n"
        'export default {resolve: {alias}, test: {benchmark: {outputJson: "out.json"}}}\n'
    }
    project.commit({**files, **numbered(1, "aliased")})
    project.commit(numbered(2, "aliased"))
    before = sorted(os.listdir(project.directory / "node_modules"))
    assert measured(project.report(*ONCE, "--filter", "*own")) == {OWN}
    assert git_in(project.gate, "repo", "status", "--porcelain", "--ignored").strip() == "!! node_modules/"
    assert sorted(os.listdir(project.directory / "node_modules")) == before


def test_namesakes_and_promises_are_rows_like_any_other(project):
    wait = "() => new Promise((resolve) => setTimeout(resolve, 5))"
    project.commit({"twice.bench.js": kind.group([("same", "() => {}"), ("same", wait)])})
    project.commit(grows="slower")
    report = project.report(*ONCE, "--filter", "twice*")
    assert measured(report) == {"twice.bench.js > all > same", "twice.bench.js > all > same #2"}
    assert report.row("twice.bench.js > all > same #2")["base"]["median"] > 0.003


@pytest.mark.skipif(not kind.BENCH_IS_A_FIXTURE, reason="only from version 5 on can a test check its benchmarks")
def test_a_test_that_compares_its_benchmarks_gets_true_results(project):
    source = """import { expect, test } from "vitest"
test("all", async ({ bench }) => {
  const wait = () => new Promise((resolve) => setTimeout(resolve, 100))
  const results = await bench.compare(bench("quick", () => {}), bench("slow", wait))
  expect(results.get("slow")).toBeSlowerThan(results.get("quick"), {delta: 10})
})
"""
    project.commit({"pair.bench.js": source})
    project.commit(grows="slower")
    assert measured(project.report(*ONCE, "--filter", "*quick")) == {"pair.bench.js > all > quick"}


@pytest.mark.parametrize("version, message", [(None, "vitest is not installed"), ("2.1.0", "2.1.0 is not understood")])
def test_a_missing_or_unknown_vitest_is_named(project, version, message):
    project.commit()
    project.commit(grows="slower")
    (project.directory / "node_modules/vitest").rename(project.gate.directory / "removed")
    if version:
        project.gate.write("repo/node_modules/vitest/package.json", {"name": "vitest", "version": version})
    done = project.run("run", *ONCE)
    assert done.returncode == 2 and message in done.stderr
