"""A benchmark's service."""
import signal
import socket
import sys

import pytest
from support.running import failures, has_ended, lines, notes, run_suite, started, wait_until, write_suite

SERVER = """
import os, socket, sys
server = socket.create_server(("127.0.0.1", int(sys.argv[1])))
while True:
    with server.accept()[0] as client:
        print("x" * 100000, flush=True)
        client.sendall(os.environ["SIDE"].encode() + b"\\n")
"""
CLIENT = (
    "import socket, sys; print(socket.create_connection(('127.0.0.1', int(sys.argv[1]))).recv(99).decode(), end='')"
)
IDLE = {"prepare": "rm -f up", "service": "echo $$ >>pids; touch up; exec sleep 300", "ready": "test -f up"}


def all_stopped(gate):
    return lines(gate, "pids") and all(map(has_ended, lines(gate, "pids")))


def talking_on(gate, port):
    client = f"{sys.executable} -S {gate.write('client.py', CLIENT)} {port}"
    server = f"{sys.executable} -S {gate.write('server.py', SERVER)} {port}"
    return {"service": server, "ready": client, "command": f"echo $SIDE $({client}) >>log"}


def test_each_side_talks_to_its_own_service_on_one_port(gate):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    write_suite(gate, **talking_on(gate, port), duet="true")
    report = run_suite(gate, "--min-runs", 10, "--max-runs", 10, "--fail-on", "failed")
    assert report.status == 0 and set(lines(gate)) == {"base base", "candidate candidate"}
    assert "one side at a time" in notes(report)


def test_a_stray_server_on_the_port_is_not_measured(gate):
    write_suite(gate, service="sleep 0.1; echo address in use; exit 1", ready="true", command="true")
    assert "service failed (exit status 1): address in use" in failures(run_suite(gate))["a"]


@pytest.mark.parametrize(
    "keys, cause",
    [
        ({"command": "exit 3"}, "exit status 3"),
        ({"command": "sleep 300", "timeout": "1s"}, "timed out"),
        ({"ready": "sleep 0.3; echo refused; false", "ready_timeout": "0.2s"}, "not ready after 0.2 s"),
        ({"service": "sleep 300 & echo $! >>pids", "ready": "false"}, "foreground"),
        ({"command": "kill -9 $(tail -1 pids); sleep 1"}, "service failed"),
    ],
)
def test_it_is_stopped_after_a_failure(gate, keys, cause):
    write_suite(gate, **{**IDLE, "command": "true", **keys})
    assert cause in failures(run_suite(gate))["a"] and all_stopped(gate)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_it_is_stopped_with_benchgate(gate, stop):
    write_suite(gate, **IDLE, command="touch running; sleep 300")
    with started(gate, "run") as child:
        wait_until((gate.directory / "running").exists)
        child.send_signal(stop)
        assert child.wait(60) != 0
    wait_until(lambda: all_stopped(gate))


def test_it_gets_time_to_shut_down(gate):
    gate.write("serve.sh", "trap 'sleep 0.1; echo clean >>log; exit' TERM; touch up; sleep 300 & wait")
    write_suite(gate, **{**IDLE, "service": "sh serve.sh"}, command="true")
    run_suite(gate)
    assert lines(gate) == ["clean"] * 4


def test_the_client_alone_is_not_counted(gate):
    write_suite(gate, **IDLE, command="true")
    done = gate.run("run", "--measure", "instructions", "--max-runs", 1)
    if "install the package valgrind" in done.stderr:
        pytest.skip("nothing here counts instructions")
    assert "leave out the work of its service" in " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize("keys, cause", [({"service": "true"}, "ready"), ({"ready": "true"}, "service: is needed")])
def test_service_and_ready_go_together(gate, keys, cause):
    write_suite(gate, command="true", **keys)
    assert cause in gate.refusal("run")
