import pytest

from hub import clock
from hub.accounts.guests import create_guest
from hub.puzzles.models import Use
from hub.races import feeds
from hub.races.actions import seats
from hub.races.actions.start import COUNTDOWN
from hub.races.models import Lane
from tests.support.factories import EASY, make_puzzle


class Person:
    """Someone in a room, with the sockets that their browser would have."""

    def __init__(self, open_socket, room, player, query=""):
        self.open_socket, self.room, self.player = open_socket, room, player
        self.query, self.sockets = query, []
        self.connect()

    def connect(self):
        self.socket = self._open(f"/ws/v1/rooms/{self.room.code}/{self.query}")
        self.seat = self.socket.receive()["seat"]
        return self.sees()

    def sees(self, test=lambda room: True):
        return self.socket.until("room", test)

    def sees_phase(self, phase):
        return self.sees(lambda room: room["phase"] == phase)

    def send(self, type, **fields):
        self.socket.send(type, **fields)

    def refusal(self, type, **fields):
        self.send(type, **fields)
        return self.socket.until("error")["code"]

    def configure(self, **changes):
        usual = {
            "track": EASY,
            "on_daily": False,
            "is_public": False,
            "spectators_see_boards": False,
        }
        self.send("configure", **usual | changes)
        return self.sees(lambda room: changes.items() <= room.items())

    @property
    def attempt(self):
        return Lane.objects.filter(seat=self.seat).last().attempt

    def sit_down(self):
        self.table = self._open(self.attempt.socket_path)
        snapshot = self.table.receive()
        self.moves = snapshot["acked"]
        return snapshot

    def play(self, *moves):
        for move in moves:
            self.moves += 1
            self.table.send("move", n=self.moves, move=move)
        self.table.until("ack", lambda ack: ack["n"] == self.moves)

    def solve(self):
        self.play(*self.attempt.puzzle.line)

    def everything_heard(self):
        for socket in self.sockets:
            socket.drain()
        return [frame for socket in self.sockets for frame in socket.frames]

    def _open(self, path):
        self.sockets.append(self.open_socket(path, self.player))
        return self.sockets[-1]


@pytest.fixture(autouse=True)
def brisk_feeds(monkeypatch):
    monkeypatch.setattr(feeds, "TICK_SECONDS", 0.02)
    monkeypatch.setattr(feeds, "REST_BETWEEN_READS", 0.01)
    monkeypatch.setattr(feeds, "BOARDS_SECONDS", 0.05)


@pytest.fixture
def room(ada):
    for _ in range(2):
        make_puzzle(use=Use.RACE, in_stock=True)
    return seats.create_room(ada, "Ada", EASY, clock.now())


@pytest.fixture
def host(open_socket, room, ada):
    return Person(open_socket, room, ada)


@pytest.fixture
def join(open_socket, room):
    def join(name, player=None, watching=False, query=""):
        player = player or create_guest()
        seats.join(room.pk, player, name, clock.now(), watching=watching)
        return Person(open_socket, room, player, query)

    return join


@pytest.fixture
def start(host, time):
    """Has the host start a race, and sees the racers through the countdown to their boards."""

    def start(*racers, number=1):
        host.send("start", race=number)
        for racer in racers:
            racer.sees_phase("countdown")
            racer.sit_down()
        time.now += COUNTDOWN
        opened = [racer.table.until("snapshot")["view"] for racer in racers]
        return [
            view or x.table.ask("resume")["view"] for x, view in zip(racers, opened, strict=True)
        ]

    return start
