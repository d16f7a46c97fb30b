"""A tiny Cargo package with criterion: Debian's, or the newest in the directory that BENCHGATE_TEST_CRATES names."""
from support import cargo

HARNESS = "criterion"
TOOLS = cargo.tools_for("criterion")
ODD_NAME = "two  spaces (a+b) [x] $é"
ROWS = {"steady": "all/steady", "grows": "all/grows", "odd": f"all/{ODD_NAME}", "spare": "spare"}
CAN_COUNT = False


def bench(body):
    return (
        "use criterion::{criterion_group, criterion_main, Criterion};\n"
        f"fn all(c: &mut Criterion) {{\n{body}}}\n"
        "criterion_group!(benches, all);\ncriterion_main!(benches);\n"
    )


def row(name, call="first"):
    return f'    c.bench_function("{name}", |b| b.iter(|| m::{call}(criterion::black_box(3))));\n'


def files(grows="plain", spare=True):
    rows = row(ROWS["steady"]) + row(ROWS["grows"], "grows") + row(ROWS["odd"]) + row(ROWS["spare"]) * spare
    return cargo.package(["criterion"], {"speed": bench(rows)}, grows)


def install(directory):
    return cargo.variables()
