import json
import os
import shutil
import signal
import socket
import struct
import threading
import time
from pathlib import Path

import pytest
from processes import BUILD, PROBE, TREADLE, output_of, run, wait_until

SILENT_SECONDS = 10
CAP_ON_MEMORY = "prlimit", f"--data={1 << 29}"


def greeting(token, version=1):
    return b"treadle\n" + struct.pack("<I", version) + token + bytes(32)


def answer_to(server, message):
    """All that the server sends until it closes the connection."""
    host, port = server.address.split(":")
    with socket.create_connection((host, int(port)), timeout=30) as connection:
        connection.sendall(message)
        return connection.makefile("rb").read()


def traffic(trace):
    """The last counters of each server."""
    return {event["name"]: event["args"] for event in json.loads(trace.read_text()) if event["ph"] == "C"}


@pytest.mark.parametrize("listen", ["127.0.0.1:0", "tls:127.0.0.1:0", "unix:{}/socket"])
def test_each_transport(serve, tmp_path, listen):
    assert serve(listen=listen.format(tmp_path)).probe("span", TREADLE_DEVICES="cpu") == "2 devices\n"


def test_a_binary_of_format_1_runs(serve):
    result = serve().run(BUILD / "tests/bin/run_kernel", Path(__file__).parent / "forwarded_1.bin")
    assert "0 1 4 9 16 25" in result.stdout, result.stderr


def test_printf_reaches_the_client(serve):
    assert serve().probe("print") == "kernel 1\nhost 1\nkernel 2\nhost 2\n"


def test_the_host_keeps_its_signals_and_may_fork(serve):
    serve().probe("guest")


def test_enqueueing_waits_for_nothing(serve, begin):
    server = serve()
    [client] = begin(server, "enqueue")
    [worker] = server.workers()
    os.kill(worker, signal.SIGSTOP)
    print(file=client.stdin, flush=True)
    assert client.stdout.readline() == "enqueued\n"
    os.kill(worker, signal.SIGCONT)
    assert client.stdout.readline() == "1005\n"


@pytest.mark.parametrize("listen", ["127.0.0.1:0", "tls:127.0.0.1:0"])
def test_a_buffer_goes_from_server_to_server(serve, tmp_path, listen):
    first, second = serve(listen=listen).address, serve(listen=listen).address
    trace = tmp_path / "trace.json"
    assert output_of(PROBE, "span", TREADLE_REMOTE=f"{first},{second}", TREADLE_TRACE=str(trace)) == "2 devices\n"
    mebibytes = {name: (each["sent"] >> 20, each["received"] >> 20) for name, each in traffic(trace).items()}
    assert mebibytes == {f"traffic {first}": (20, 0), f"traffic {second}": (0, 20)}


def test_a_buffer_goes_through_the_client_if_servers_cannot_meet(serve, tmp_path):
    first = serve(listen=f"unix:{tmp_path}/socket")
    # A relative path means another place to the second server.
    second = serve()
    settings = {"TREADLE_REMOTE": f"unix:socket,{second.address}", "TREADLE_LOG": "1"}
    result = run("env", "-C", tmp_path, PROBE, "span", **settings)
    assert result.stdout == "2 devices\n"
    assert "a buffer goes through this process" in result.stderr
    assert first.process.poll() is None


def test_limits(serve):
    found = serve("--memory-mib", "8", "--message-mib", "2").probe("limits")
    assert found.startswith("8 MiB\n")
    assert "the server takes at most 2097152" in found


def test_32_clients_at_once(serve, begin):
    server = serve("--clients", "32")
    clients = begin(server, "hold", 32)
    assert len(server.workers()) == 32
    assert "it has its 32 clients already" in server.run(TREADLE, "devices").stderr
    for client in clients:
        client.stdin.close()
    assert [client.wait(60) for client in clients] == [0] * 32


def test_a_crash_touches_no_other_client(serve, begin):
    server = serve()
    [other] = begin(server, "hold")
    crashed = server.run(PROBE, "crash", TREADLE_LOG="1")
    assert crashed.returncode == 1
    assert "is lost" in crashed.stderr
    other.stdin.close()
    assert other.wait(60) == 0


def test_a_killed_client_leaves_nothing(serve, begin):
    server = serve()
    [client] = begin(server, "transfer")
    client.kill()
    wait_until(lambda: not server.workers())
    server.probe("print")


@pytest.mark.parametrize("victim", ["server", "worker", "stopped worker"])
def test_a_lost_server_fails_the_events(serve, begin, victim):
    server = serve()
    [client] = begin(server, "transfer")
    [worker] = server.workers()
    stops = victim == "stopped worker"
    os.kill(server.process.pid if victim == "server" else worker, signal.SIGSTOP if stops else signal.SIGKILL)
    since = time.monotonic()
    assert client.stdout.read() == "later calls give -5\n"
    assert time.monotonic() - since < (SILENT_SECONDS if stops else 0) + 5
    assert client.wait() == 0


def test_a_wrong_token_or_certificate_is_refused(serve, keys, tmp_path):
    server = serve(listen="tls:127.0.0.1:0")
    output_of(TREADLE, "serve", "--make-keys", TREADLE_KEYS=str(tmp_path))
    assert "certificate is not trusted" in server.run(TREADLE, "devices", TREADLE_KEYS=str(tmp_path)).stderr
    shutil.copy(keys / "certificate.pem", tmp_path)
    assert "the token is wrong" in server.run(TREADLE, "devices", TREADLE_KEYS=str(tmp_path)).stderr
    assert "it wants TLS" in run(TREADLE, "devices", TREADLE_REMOTE=server.address.removeprefix("tls:")).stderr
    (tmp_path / "key.pem").unlink()
    shutil.copy(keys / "token", tmp_path)
    assert f"at {server.address}" in server.run(TREADLE, "devices", TREADLE_KEYS=str(tmp_path)).stdout


def test_bad_messages_are_refused_with_a_reason(serve, keys):
    server = serve("--message-mib", "2")
    token = (keys / "token").read_bytes().strip()
    assert b"the greeting is not Treadle's" in answer_to(server, b"GET / HTTP/1.1\r\n\r\n")
    assert b"version 99 of the protocol, and the server 1" in answer_to(server, greeting(token, 99))
    assert b"the token is wrong" in answer_to(server, greeting(b"0" * 64))
    assert b"too large" in answer_to(server, greeting(token) + struct.pack("<II", 0, 1 << 20))
    assert b"out-of-bounds" in answer_to(server, greeting(token) + struct.pack("<IIIHH", 0, 1, 400, 1, 1))
    server.probe("print")


@pytest.mark.parametrize("words", [2**27 + 1, 2**32 - 1])
def test_a_reply_beyond_a_gibibyte_is_refused_unread(keys, tmp_path, words):
    def announce_reply(listener):
        with listener.accept()[0] as connection:
            connection.recv(len(greeting((keys / "token").read_bytes().strip())), socket.MSG_WAITALL)
            connection.sendall(struct.pack("<III", 0, 0, words))
            connection.makefile("rb").read()

    with socket.create_server(str(tmp_path / "socket"), family=socket.AF_UNIX) as listener:
        threading.Thread(target=announce_reply, args=[listener], daemon=True).start()
        result = run(
            *CAP_ON_MEMORY, TREADLE, "devices", TREADLE_REMOTE=f"unix:{tmp_path}/socket", TREADLE_DEVICES="cpu"
        )
    assert result.returncode == 0
    assert "too large" in result.stderr


@pytest.mark.parametrize(("address", "reason"), [("unix:{}/absent", "cannot connect"), ("7420", "HOST:PORT")])
def test_a_server_that_is_not_there_is_left_out(tmp_path, address, reason):
    result = run(TREADLE, "devices", TREADLE_REMOTE=address.format(tmp_path), TREADLE_DEVICES="cpu")
    assert result.returncode == 0
    assert reason in result.stderr


def test_keys_are_private_and_needed(keys, tmp_path):
    assert [(keys / name).stat().st_mode & 0o777 for name in ("token", "key.pem")] == [0o600, 0o600]
    assert "exists" in run(TREADLE, "serve", "--make-keys").stderr
    result = run(TREADLE, "serve", "--listen", "127.0.0.1:0", TREADLE_KEYS=str(tmp_path))
    assert result.returncode == 1
    assert "--make-keys" in result.stderr
