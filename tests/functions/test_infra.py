import socket
import sys
import threading

import pytest

from functions.infra.find_free_port import find_free_port

LOOPBACK = "127.0.0.1"


@pytest.fixture
def server():
    """A socket that holds a loopback port and is not listening yet."""
    with socket.socket() as server:
        server.bind((LOOPBACK, 0))
        yield server


def port_of(server):
    return str(server.getsockname()[1])


def test_wait_for_port_waits_for_a_late_server(call, server):
    start = threading.Timer(0.2, server.listen)
    start.start()
    result = call("wait_for_port", LOOPBACK, port_of(server))
    start.join()
    assert (result.stdout, result.stderr) == ("", "")
    server.settimeout(5)
    connection, _ = server.accept()
    with connection:
        assert connection.recv(1) == b""


def test_wait_for_port_gives_up_on_a_closed_port(call, server, stand_in):
    stand_in("sleep", "")
    result = call("wait_for_port", LOOPBACK, port_of(server), "1", status=1)
    assert f"{LOOPBACK}:{port_of(server)} accepted no connection in 1s" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a full backlog to drop packets")
def test_wait_for_port_gives_up_on_a_connection_that_hangs(call, server, stand_in):
    stand_in("sleep", "")
    server.listen(0)
    with socket.create_connection(server.getsockname()):
        result = call("wait_for_port", LOOPBACK, port_of(server), "1", status=1)
    assert "accepted no connection" in result.stderr


def test_wait_for_port_checks_its_arguments(call, server):
    port = port_of(server)
    for arguments in ([], ["", port], [LOOPBACK, "x"], [LOOPBACK, "65536"], [LOOPBACK, port, "1s"]):
        assert call("wait_for_port", *arguments, status=2).stderr.startswith("usage")


def test_retry_command_stops_at_the_first_success(call):
    flaky = 'runs=0; flaky() { runs=$((runs + 1)); echo "$runs:$1"; [[ $runs -eq 3 ]]; }'
    result = call("retry_command", "5", "0", "flaky", "a  $b *", prelude=flaky)
    assert result.stdout == "1:a  $b *\n2:a  $b *\n3:a  $b *\n"


@pytest.mark.parametrize(
    "attempts, delay, status, pauses",
    [
        ("5", "10", 7, "10 20 40 60"),
        ("3", "90", 1, "90 90"),
        ("1", "1", 1, ""),
        ("3", "1", 127, ""),
    ],
)
def test_retry_command_backs_off_and_keeps_the_status(
    call, stand_in, attempts, delay, status, pauses
):
    stand_in("sleep", 'echo "$1"')
    result = call("retry_command", attempts, delay, "sh", "-c", f"exit {status}", status=status)
    assert result.stdout.split() == pauses.split()


def test_retry_command_checks_its_arguments(call):
    for arguments in ([], ["3", "1"], ["0", "1", "true"], ["3", "0.5", "true"]):
        assert call("retry_command", *arguments, status=2).stderr.startswith("usage")


def test_find_free_port_gives_a_port_that_can_be_bound():
    port = find_free_port()
    with socket.create_server((LOOPBACK, port)) as server:
        assert server.getsockname()[1] == port


def test_find_free_port_skips_a_port_in_use(server):
    server.listen()
    taken = server.getsockname()[1]
    assert find_free_port(taken) > taken


@pytest.mark.parametrize("start", [-1, 65536])
def test_find_free_port_refuses_what_is_not_a_port(start):
    with pytest.raises(ValueError, match="from 0 to 65535"):
        find_free_port(start)
