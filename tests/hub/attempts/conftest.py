import pytest

from hub import clock
from hub.dailies.actions import begin


@pytest.fixture
def attempt(ada, daily):
    return begin(ada, daily, clock.now())


@pytest.fixture
def connect(open_socket, attempt):
    """Opens the attempt's socket, and returns it with its first snapshot."""

    def connect(query=""):
        socket = open_socket(attempt.socket_path + query, attempt.player)
        return socket, socket.receive()

    return connect


@pytest.fixture
def playing(connect):
    """A socket whose clock has just been started."""
    socket, _ = connect()
    assert socket.ask("resume")["clock"]["state"] == "running"
    return socket


@pytest.fixture
def log(attempt):
    return lambda: list(attempt.log.order_by("position").values_list("body", flat=True))
