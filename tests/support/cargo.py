"""Tiny Cargo packages that build offline, from Debian's crates or the directory source in BENCHGATE_TEST_CRATES."""
import os
from pathlib import Path

from support.program import PROGRAM

CRATES = Path(os.environ.get("BENCHGATE_TEST_CRATES", "/usr/share/cargo/registry"))
CONFIG = f'[source.crates-io]\nreplace-with = "local"\n[source.local]\ndirectory = "{CRATES}"\n'

LOOP = """#[inline(never)]
pub fn {}(mut x: u64) -> u64 {{
    for _ in 0..20000 {{
        x = x.wrapping_mul(x).wrapping_add({});
    }}
    x
}}
"""
GROWS = {
    "plain": "second(x)",
    "slower": "audit(second(x))",
    "raises": 'panic!("boom {}", x)',
    "crashes": 'extern "C" { fn raise(signal: i32) -> i32; }\n    x + unsafe { raise(9) } as u64',
    "does not build": "missing(x)",
}


def has_crate(name):
    return any(CRATES.glob(f"{name}-[0-9]*"))


def tools_for(crate):
    """A crate that is absent is named as a tool, so that its tests are skipped for the lack of it."""
    return ["cargo"] + [f"the crate {crate}"] * (not has_crate(crate))


def manifest(crates, benches, name="m"):
    return (
        f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2021"\n[dev-dependencies]\n'
        + "".join(f'{crate} = "*"\n' for crate in crates)
        + "".join(f'[[bench]]\nname = "{bench}"\nharness = false\n' for bench in benches)
    )


def library(grows="plain"):
    loops = "".join(LOOP.format(name, 2 * i + 1) for i, name in enumerate(["first", "second", "audit"]))
    return loops + f"pub fn grows(x: u64) -> u64 {{\n    {GROWS[grows]}\n}}\n"


def package(crates, benches, grows="plain"):
    """`benches` has the source of each bench target."""
    return {
        ".gitignore": "Cargo.lock\n",
        ".cargo/config.toml": CONFIG,
        "Cargo.toml": manifest(crates, benches),
        "src/lib.rs": library(grows),
        **{f"benches/{name}.rs": source for name, source in benches.items()},
    }


def variables():
    """The tests have a HOME of their own, where rustup would find no toolchain."""
    return {
        "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")),
        "CARGO_NET_OFFLINE": "true",
        "RUSTC_WRAPPER": str(Path(__file__).with_name("rustc-once")),
        "TEST_CRATES": str(CRATES),
        "TEST_CRATE_CACHE": str(Path(PROGRAM).parent / "test-crates"),
    }
