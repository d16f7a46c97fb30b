"""Archives: fetching, checking, unpacking once, and the benchmarks made from them."""
import functools
import http.server
import shutil
import signal
import tarfile
import threading

import pytest
from support.archives import FILES, data
from support.reading import cases
from support.running import ONCE, failures, lines, run_suite, section, started, wait_until, write_suite

READER = {"data": "d", "each": "*.txt", "command": 'cat "$IN" >>log'}


def wrap_tar(gate, script):
    (gate.directory / gate.write("tools/tar", f"#!/bin/sh\nTAR={shutil.which('tar')}\n{script}\n")).chmod(0o755)
    return {"PATH": f"{gate.directory}/tools:{gate.env['PATH']}"}


@pytest.fixture
def server(gate):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=gate.directory)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as serving:
        threading.Thread(target=serving.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{serving.server_port}"
        serving.shutdown()


@pytest.mark.parametrize("kind", ["gz", "bz2", "xz"])
def test_each_file_of_an_archive_is_a_benchmark(gate, kind):
    write_suite(gate, data(gate, kind=kind), **READER)
    assert set(run_suite(gate).verdicts()) == {"a/one", "a/two"} and set(lines(gate)) == {"1", "2"}


def test_a_download_happens_once(gate, server):
    write_suite(gate, data(gate, archive=f"{server}/d.tar.gz"), **READER)
    assert run_suite(gate).status == 0
    (gate.directory / "d.tar.gz").unlink()
    assert run_suite(gate).status == 0
    assert "404" in gate.refusal("run", env={"XDG_CACHE_HOME": str(gate.directory / "empty")})


@cases(
    "keys, complaint",
    {
        "mismatch": ({"sha256": "0" * 64}, "[data d]: sha256: "),
        "absent": ({"archive": "gone.tar.gz"}, "[data d]: archive: "),
        "prefix": ({"strip_prefix": "other"}, "[data d]: strip-prefix: "),
        "manifest": ({"manifest": "one; three"}, '"three", from the manifest of [data d]'),
    },
)
def test_wrong_data_is_refused_every_time(gate, keys, complaint):
    write_suite(gate, data(gate, **keys), **READER)
    assert complaint in gate.refusal("run") and complaint in gate.refusal("run") and lines(gate) == []


@pytest.mark.parametrize("manifest", ["two", "two.txt;", "beside.list", "inside.list"])
def test_a_manifest_picks_the_names(gate, manifest):
    gate.write("beside.list", "# chosen\r\ntwo\r\n")
    write_suite(gate, data(gate, {**FILES, "top/inside.list": "two\n"}, manifest=manifest), **READER)
    assert gate.run("run", "--list").stdout == "a/two\n"


def test_several_archives_share_one_directory(gate):
    both = data(gate), data(gate, {"top/three.txt": "3\n"}, name="e")
    write_suite(gate, *both, data="d e", requires="three.txt; $D/one.txt", command="echo $(cat $D/*) >>log")
    assert run_suite(gate).status == 0 and set(lines(gate)) == {"1 3 2"}


def test_data_that_is_not_needed_is_not_fetched(gate):
    write_suite(gate, data(gate, archive="gone"), section("benchmark b", command="true"), **READER)
    assert run_suite(gate, "--filter", "b").status == 0
    write_suite(gate, data(gate, archive="gone", platforms="plan9"), section("benchmark b", command="true"), **READER)
    assert run_suite(gate).verdicts()["a"] == "missing"


def test_another_prefix_of_one_archive_is_built_anew(gate):
    members = {"v1/x.c": "", "v1/x.h": "1", "v2/x.c": "", "v2/x.h": "22"}
    for prefix, size in ("v1", 1), ("v2", 2):
        keys = {"data": "d", "each": "*.c", "build": "cat $IN $D/x.h >$BIN", "size": "$BIN"}
        write_suite(gate, data(gate, members, strip_prefix=prefix), **keys)
        report = run_suite(gate)
        assert not failures(report) and report.row("a/x", "size")["candidate"]["median"] == size


def test_two_processes_unpack_once(gate):
    write_suite(gate, data(gate), **READER)
    env = wrap_tar(gate, 'echo >>unpacked; until [ -e go ]; do sleep 0.01; done; exec $TAR "$@"')
    with started(gate, "run", *ONCE, env=env) as first, started(gate, "run", *ONCE, env=env) as second:
        assert all("unpacking" in child.stderr.readline() for child in (first, second))
        gate.write("go", "")
        assert (first.wait(120), second.wait(120), len(lines(gate, "unpacked"))) == (0, 0, 1)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_unpack_is_redone(gate, number):
    write_suite(gate, data(gate), **READER)
    with started(gate, "run", env=wrap_tar(gate, '$TAR "$@" top/one.txt; echo >half; sleep 600')) as child:
        wait_until(lambda: lines(gate, "half"))
        child.send_signal(number)
        assert child.wait(120) != 0
    assert set(run_suite(gate).verdicts()) == {"a/one", "a/two"}


@pytest.mark.parametrize("way", ["dots", "absolute", "symlink", "hard link", "prefix"])
def test_no_member_leaves_the_directory(gate, way):
    outside = (gate.directory / gate.write("outside/kept.txt", "kept")).parent
    members = {
        "dots": {**FILES, "../../../../../outside/kept.txt": "lost"},
        "absolute": {**FILES, f"{outside}/kept.txt": "lost"},
        "symlink": {**FILES, "top/link": (tarfile.SYMTYPE, str(outside)), "top/link/kept.txt": "lost"},
        "hard link": {**FILES, "top/link": (tarfile.LNKTYPE, f"{outside}/kept.txt"), "top/./link": "lost"},
        "prefix": {"top": (tarfile.SYMTYPE, str(outside))},
    }[way]
    write_suite(gate, data(gate, members), **READER)
    gate.run("run", *ONCE)
    assert [(path.name, path.read_text()) for path in outside.iterdir()] == [("kept.txt", "kept")]
    assert "kept" not in lines(gate)
