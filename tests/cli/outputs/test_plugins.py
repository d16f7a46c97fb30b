import shutil
import subprocess

import pytest
from support.program import ROOT
from support.scenes import changed

EXAMPLE = (ROOT / "examples/plugin/tsv.c").read_text()


def build(gate, name, source):
    """Compiles as a third party would: standard C, the public headers, and no symbol of the host."""
    shutil.copytree(ROOT / "include", gate.directory / "include", dirs_exist_ok=True)
    gate.write(f"mine/{name}.c", source)
    flags = "-std=c99 -pedantic -Wall -Werror -shared -fPIC -Wl,--no-undefined -Iinclude".split()
    subprocess.run(["cc", *flags, f"mine/{name}.c", "-o", f"mine/{name}.so"], cwd=gate.directory, check=True)


def plugin(body="return true;", fields="BENCHGATE_INTERFACE, .writes_stream = true"):
    return f"""#include <benchgate/plugin.h>
        static bool show(const struct benchgate_host *host, const struct benchgate_comparison *report) {{ {body} }}
        const struct benchgate_plugin benchgate_plugin = {{{fields}, .name = "p", .comparison = show}};
    """


def compare(gate, *args):
    return gate.run("compare", *changed(gate, {"a": 1}), "--plugin-dir", "mine", *args)


def test_the_shipped_plugins_are_listed_with_their_options(gate):
    listing = gate.run("plugins").stdout
    assert {"terminal", "markdown", "junit", "exit-code", "json"} <= {line.split()[0] for line in listing.splitlines()}
    assert "--set markdown.max-bytes=65000" in listing


def test_the_example_builds_outside_the_tree_and_takes_options(gate):
    build(gate, "tsv", EXAMPLE)
    command = ["compare", *changed(gate, {"a": 1, "b\tc": 1.5}), "-o", "tsv", "--plugin-dir", "mine"]
    done = gate.run(*command)
    assert (done.returncode, done.stdout) == (1, "regression\tb c\ttime\t+50.0%\nunchanged\ta\ttime\t0.0%\n")
    assert gate.run(*command, "--set", "tsv.rows=failing").stdout == "regression\tb c\ttime\t+50.0%\n"
    assert "tsv: rows must be all or failing" in gate.refusal(*command, "--set", "tsv.rows=some")
    assert "--set tsv.rows=all" in gate.run("plugins", "--plugin-dir", "mine").stdout


def test_the_flag_comes_before_the_environment_and_that_before_the_shipped(gate):
    build(gate, "json", plugin('host->write(host, "environment", 11); return true;'))
    (gate.directory / "mine").rename(gate.directory / "listed")
    build(gate, "json", plugin('host->write(host, "flag", 4); return true;'))
    command, env = ["compare", *changed(gate, {"a": 1}), "-o", "json"], {"BENCHGATE_PLUGIN_PATH": "absent:listed"}
    assert gate.run(*command, env=env).stdout == "environment"
    assert gate.run(*command, "--plugin-dir", "mine", env=env).stdout == "flag"


def test_the_working_directory_is_never_searched(gate):
    build(gate, "p", plugin())
    how = {"cwd": gate.directory / "mine", "env": {"BENCHGATE_PLUGIN_PATH": ":"}}
    assert 'no output plugin "p"' in gate.refusal("compare", "a", "b", "-o", "p", **how)


@pytest.mark.parametrize(
    "source, message",
    [
        (plugin(fields=".interface_major = 99"), "built for plugin interface version 99.0, but this benchgate has 1."),
        (plugin(fields=".interface_major = 1, .interface_minor = 99"), "built for plugin interface version 1.99"),
        ("int something_else;\n", "not a benchgate plugin"),
        (None, "cannot be loaded as a plugin"),
    ],
    ids=["another major version", "a newer minor version", "another library", "no library"],
)
def test_an_unfit_plugin_is_refused_before_the_input_is_read(gate, source, message):
    if source:
        build(gate, "p", source)
    else:
        gate.write("mine/p.so", "not a library\n" * 10)
    refusal = gate.refusal("compare", "absent", "absent", "--plugin-dir", "mine", "-o", "p")
    assert f"mine/p.so: {message}" in refusal
    listing = gate.run("plugins", "--plugin-dir", "mine")
    assert message in listing.stderr and "markdown" in listing.stdout


def test_a_failing_plugin_keeps_its_old_file_and_spares_the_other_outputs(gate):
    build(gate, "p", plugin('host->write(host, "half", 4); return host->fail(host, "no ink");'))
    done = compare(gate, "-o", "p=" + gate.write("old.txt", "whole"))
    assert (done.returncode, done.stderr, gate.read("old.txt")) == (2, "benchgate: p: no ink\n", "whole")
    assert "PASSED" in done.stdout


def test_log_commands_stay_out_of_a_piped_report(gate):
    build(gate, "p", plugin('host->log_command(host, "::notice::hi"); return true;', "BENCHGATE_INTERFACE"))
    logged, piped = compare(gate, "-o", "p"), compare(gate, "-o", "p", "-o", "json")
    assert logged.stdout.endswith("(threshold 5%)\n::notice::hi\n")
    assert "::notice" not in piped.stdout and piped.stderr == "::notice::hi\n"


def test_the_highest_exit_status_stands(gate):
    build(gate, "p", plugin("host->set_exit_status(host, 7); return true;"))
    assert compare(gate, "-o", "p").returncode == 7


def test_the_report_of_an_error_has_no_rows(gate):
    build(gate, "tsv", EXAMPLE)
    done = gate.run("compare", "absent", "absent", "--plugin-dir", "mine", "-o", "tsv")
    assert (done.returncode, done.stdout) == (2, "")


def test_a_plugin_that_fails_on_an_error_leaves_no_old_file(gate):
    build(gate, "p", plugin("return report->passed;"))
    gate.refusal("compare", "absent", "absent", "--plugin-dir", "mine", "-o", "p=" + gate.write("old", "passed"))
    assert not (gate.directory / "old").exists()
