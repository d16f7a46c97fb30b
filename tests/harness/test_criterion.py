"""The special cases of criterion, and those of Cargo, which it shares with divan."""
import pytest

from harness.projects import criterion
from harness.projects.criterion import bench, row
from support import cargo
from support.projects import ONCE, Project

ONE_ROW = {"benches/speed.rs": bench(row("one"))}
MANIFEST = cargo.manifest(["criterion"], ["speed"])


@pytest.fixture
def project(gate):
    return Project(gate, criterion)


def verdicts_of_no_change(project, files):
    project.commit(files)
    project.commit(files)
    return project.report(*ONCE).verdicts()


def test_long_numbered_and_repeated_ids_are_all_measured(project):
    long = "x" * 100
    names = [f"{long}/a", f"{long}/b", "twice", "twice", "issue #2"]
    verdicts = verdicts_of_no_change(project, {"benches/speed.rs": bench("".join(map(row, names)))})
    assert set(verdicts) == set(names) and "failed" not in verdicts.values()


def test_a_member_gets_its_features_directory_and_variables(project):
    checks = """assert!(std::path::Path::new("here").exists());
        assert_eq!(std::env::var("CARGO_PKG_NAME").unwrap(), "inner");
        assert_eq!(std::env::var("FROM_CONFIG").unwrap(), "two\\nlines");
        c.bench_function("one", |b| b.iter(|| criterion::black_box(1u64).pow(criterion::black_box(99) % 7)));"""
    member = cargo.manifest(["criterion"], ["speed"], "inner") + 'required-features = ["x"]\n[features]\nx = []\n'
    files = {
        ".cargo/config.toml": cargo.CONFIG + '[env]\nFROM_CONFIG = "two\\nlines"\n',
        "Cargo.toml": '[workspace]\nmembers = ["inner"]\n',
        "inner/Cargo.toml": member,
        "inner/here": "",
        "inner/benches/speed.rs": bench(checks),
    }
    verdicts = verdicts_of_no_change(project, files)
    assert list(verdicts) == ["one"] and verdicts["one"] != "failed"


def test_a_target_of_another_harness_is_left_out(project):
    files = {
        **ONE_ROW,
        "Cargo.toml": cargo.manifest(["criterion"], ["speed", "own", "broken"]),
        "benches/own.rs": '// Once this used criterion.\nfn main() { println!("own: bench") }\n',
        "benches/broken.rs": "fn main() { missing() }\n",
    }
    assert list(verdicts_of_no_change(project, files)) == ["one"]


def test_the_base_borrows_an_ignored_lock_file_and_configuration(project):
    lock = 'assert!(include_str!("../Cargo.lock").contains("# The user\'s own"));\n'
    files = {".gitignore": "Cargo.lock\n.cargo\n", "benches/speed.rs": bench(row("one"))}
    project.commit(files)
    assert project.run("run", "--list").returncode == 0
    path = project.directory / "Cargo.lock"
    path.write_text("# The user's own\n" + path.read_text())
    files["benches/speed.rs"] = bench(lock + row("one"))
    project.commit(files)
    project.commit(files)
    assert project.report(*ONCE).row("one")["base"]["runs"] == 1


def test_generated_code_holds_no_path_of_its_side(project):
    script = """fn main() {
        let path = std::env::var("OUT_DIR").unwrap() + "/made.rs";
        std::fs::write(path, "const MADE: &str = file!();").unwrap();
    }"""
    source = 'include!(concat!(env!("OUT_DIR"), "/made.rs"));\n' + bench(
        'assert!(MADE.starts_with("./"));' + row("one")
    )
    verdicts = verdicts_of_no_change(project, {"build.rs": script, "benches/speed.rs": source})
    assert list(verdicts) == ["one"] and verdicts["one"] != "failed"


def test_a_flag_of_the_users_replaces_the_drivers(project):
    suite = "[benchmark rust]\nharness = criterion\nflags = --sample-size 12\n"
    project.commit({**ONE_ROW, "benchgate.ini": suite})
    project.commit(ONE_ROW)
    assert project.report(*ONCE).row("one")["candidate"]["samples"] == 12


@pytest.mark.parametrize("version", ["0.3.2", "9.0.0"])
def test_a_version_that_is_not_understood_is_an_error(project, version):
    files = {
        "Cargo.toml": MANIFEST.replace('"*"', '{ path = "stand-in" }'),
        "stand-in/Cargo.toml": f'[package]\nname = "criterion"\nversion = "{version}"\n',
        "stand-in/src/lib.rs": 'pub fn help() { println!("This executable is a Criterion.rs benchmark.") }\n',
        "benches/speed.rs": "fn main() { criterion::help() }\n",
    }
    project.commit(files)
    project.commit(files)
    done = project.run("run")
    assert done.returncode == 2
    assert f"uses criterion {version}" in done.stderr and "give the benchmark a `command`" in done.stderr
