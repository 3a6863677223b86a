import asyncio
import threading

import pytest
from websockets.exceptions import InvalidStatus

from hub.config.routing import URGENT
from hub.live import middleware
from leaderboards.consumers import LeaderboardConsumer

pytestmark = pytest.mark.stack("embedded")

ADDRESS = "/ws/v1/leaderboards/"


def test_a_handshake_that_cannot_be_served_in_time_is_refused_and_the_next_gets_in(
    open_socket, monkeypatch
):
    is_released, opened = threading.Event(), LeaderboardConsumer.opened

    async def held_up(socket):
        await asyncio.to_thread(is_released.wait)
        await opened(socket)

    monkeypatch.setattr(LeaderboardConsumer, "opened", held_up)
    try:
        early = [open_socket(ADDRESS, None) for _ in range(middleware.OPENING_AT_ONCE)]
        with monkeypatch.context() as hasty:
            hasty.setattr(middleware, "SECONDS_IN_LINE", 0.05)
            with pytest.raises(InvalidStatus, match="403"):
                open_socket(ADDRESS, None)
    finally:
        is_released.set()
    for socket in [*early, open_socket(ADDRESS, None)]:
        assert socket.receive() == {"type": "changed"}


def test_players_overtake_a_line_of_listeners_and_all_get_in():
    play, room, crowd = "/ws/v1/play/token/", "/ws/v1/rooms/ABCDEF/", "/ws/v1/crowd/1/"
    opened = []

    async def consumer(scope, receive, send):
        opened.append(scope["path"])
        await asyncio.sleep(0)

    async def arrive_together(paths):
        limiter = middleware.HandshakeLimiter(consumer, URGENT)
        await asyncio.gather(*(limiter({"path": path}, None, None) for path in paths))

    ahead = [crowd] * (middleware.OPENING_AT_ONCE + 1)
    asyncio.run(arrive_together([*ahead, crowd, ADDRESS, play, crowd, room]))
    assert opened == [*ahead, play, room, crowd, ADDRESS, crowd]


def test_the_line_is_long_only_while_many_wait():
    seen = []

    async def consumer(scope, receive, send):
        await asyncio.sleep(0)
        seen.append(limiter.has_long_line())

    async def arrive_together(count):
        await asyncio.gather(*(limiter({"path": ADDRESS}, None, None) for _ in range(count)))

    limiter = middleware.HandshakeLimiter(consumer, URGENT)
    asyncio.run(arrive_together(middleware.OPENING_AT_ONCE + middleware.LONG_LINE))
    assert (seen[0], seen[-1], limiter.has_long_line()) == (True, False, False)


def test_a_refused_socket_gives_its_place_back(open_socket, settings):
    settings.FIRESIDE_INVITE_ONLY = True
    for _ in range(middleware.OPENING_AT_ONCE):
        with pytest.raises(InvalidStatus):
            open_socket(ADDRESS, None)
    settings.FIRESIDE_INVITE_ONLY = False
    assert open_socket(ADDRESS, None).receive() == {"type": "changed"}
