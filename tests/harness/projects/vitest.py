"""A tiny package for whichever vitest is in the directory that BENCHGATE_TEST_NODE_MODULES names."""
import json
import os
import shutil
from pathlib import Path

import pytest

HARNESS = "vitest"
TOOLS = ["node"]
ODD_NAME = "two  spaces (a+b) [x] $é"
CAN_COUNT = False

NODE_MODULES = os.environ.get("BENCHGATE_TEST_NODE_MODULES")
VERSION = json.loads(Path(NODE_MODULES, "vitest/package.json").read_text())["version"] if NODE_MODULES else "3"
BENCH_IS_A_FIXTURE = int(VERSION.partition(".")[0]) >= 5

NAMES = {"steady": "steady", "grows": "grows", "odd": ODD_NAME, "spare": "spare"}
ROWS = {role: f"m.bench.js > all > {name}" for role, name in NAMES.items()}

LOOP = "export function {}(x) {{ for (let i = 0; i < 20000; i++) x = Math.imul(x, x) + i | 0; return x }}\n"
GROWS = {
    "plain": "return second(x)",
    "slower": "return audit(second(x))",
    "raises": 'throw new Error("boom")',
    "crashes": 'process.kill(process.pid, "SIGKILL")',
    "does not build": "return missing(x",
}


def group(benchmarks):
    """The source of the group `all`, from the names and the code of its benchmarks."""
    calls = [f"bench({json.dumps(name)}, {code})" for name, code in benchmarks]
    if BENCH_IS_A_FIXTURE:
        body = "".join(f"  await {call}.run()\n" for call in calls)
        return f'import {{ test }} from "vitest"\ntest("all", async ({{ bench }}) => {{\n{body}}})\n'
    body = "".join(f"  {call}\n" for call in calls)
    return f'import {{ bench, describe }} from "vitest"\ndescribe("all", () => {{\n{body}}})\n'


def manifest(**fields):
    return json.dumps({"name": "m", "type": "module", "devDependencies": {"vitest": VERSION}, **fields})


def files(grows="plain", spare=True):
    calls = [("steady", "first"), ("grows", "grows"), (ODD_NAME, "first")] + [("spare", "first")] * spare
    return {
        ".gitignore": "node_modules\n",
        "package.json": manifest(),
        "m.js": "".join(LOOP.format(name) for name in ["first", "second", "audit"])
        + f"export function grows(x) {{ {GROWS[grows]} }}\n",
        "m.bench.js": 'import * as m from "./m.js"\n'
        + group((name, f"() => {{ globalThis.sink = m.{call}(globalThis.sink | 1) }}") for name, call in calls),
    }


def install(directory):
    if not NODE_MODULES:
        pytest.skip("BENCHGATE_TEST_NODE_MODULES does not name a node_modules with vitest")
    shutil.copytree(NODE_MODULES, Path(directory, "node_modules"), symlinks=True)
    return {}
