"""A tiny Cargo package with divan. Debian lacks it, so BENCHGATE_TEST_CRATES must name a directory that has it."""
from support import cargo

HARNESS = "divan"
TOOLS = cargo.tools_for("divan")
ODD_NAME = "two  spaces (a+b) [x] $é"
ROWS = {"steady": "speed::steady", "grows": "speed::grows", "odd": f"speed::odd::{ODD_NAME}", "spare": "speed::spare"}
CAN_COUNT = True


def bench(body):
    return body + "fn main() { divan::main() }\n"


def row(name, call="first", options=""):
    argument = "_argument: &str" * ("args" in options)
    return f"#[divan::bench({options})]\nfn {name}({argument}) -> u64 {{ m::{call}(divan::black_box(3)) }}\n"


def files(grows="plain", spare=True):
    rows = row("steady") + row("grows", "grows") + row("odd", options=f'args = ["{ODD_NAME}"]') + row("spare") * spare
    return cargo.package(["divan"], {"speed": bench(rows)}, grows)


def install(directory):
    return cargo.variables()
