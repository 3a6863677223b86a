"""Junk on every socket, from someone who has every right to be on it."""

import json
import re
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import strategies as st
from msgspec import inspect
from websockets.exceptions import ConnectionClosed

from hub import clock
from hub.accounts.cookies import cookie_name
from hub.live import consumers as typed_socket
from hub.live.messages import Close
from hub.races.actions import seats
from tests.guards import junk
from tests.guards.surface import message_types
from tests.support.sockets import Socket


def of_type(kind):
    """Values that get past the decoder, or very nearly."""
    by_type = {
        inspect.BoolType: st.booleans(),
        inspect.IntType: st.sampled_from([2, 1, 3, *junk.NUMBERS]),
        inspect.StrType: junk.json_text | MOVE_LIKE,
    }
    return by_type.get(type(kind), junk.json_values)


MOVE_LIKE = st.builds("{} {}".format, st.sampled_from(["ash", "fire", "wipe"]), junk.text)


def frames_of(kind):
    fields = {field.encode_name: of_type(field.type) for field in kind.fields}
    typed = st.fixed_dictionaries({"type": st.just(kind.tag), **fields})
    mistyped = st.builds(
        lambda message, name, value: message | {name: value},
        typed,
        st.sampled_from([*fields, "type", "extra"]),
        junk.json_values,
    )
    damaged = junk.damaged(typed.map(json.dumps).map(str.encode))
    return st.one_of(
        typed.map(json.dumps),
        typed.map(json.dumps),
        mistyped.map(json.dumps),
        damaged.map(lambda data: data.decode(errors="replace")),
        damaged,
    )


SHAPELESS = st.sampled_from(junk.DEEP_JSON) | junk.json_values.map(json.dumps) | st.binary()


@pytest.fixture
def talk(live_world, open_socket, monkeypatch, caplog):
    """Sends frames, and hears each out. A socket that rightly closes is opened again."""
    monkeypatch.setattr(typed_socket, "BURST", 10**6)

    def talk(path, frames, greeting=None):
        socket = None
        for frame in frames:
            if socket is None:
                socket = open_socket(path, live_world.ada)
                if greeting:
                    socket.send(greeting)
            with suppress(ConnectionClosed):
                socket.raw.send(frame)
                socket.send("last-word")
                socket.until("error", lambda error: "last-word" in error["message"])
                continue
            assert socket.close_code() in (Close.TOO_LARGE, Close.DONE), frame
            socket = None
            seats.join(live_world.room.pk, live_world.ada, "Ada", clock.now())
        if socket:
            socket.close()

    yield talk
    assert not [each for each in caplog.get_records("call") if each.levelname == "ERROR"]


def test_junk_on_any_socket_is_answered_and_changes_no_attempt(live_world, talk, daphne):
    world = live_world
    values = {"token": world.going.token, "code": world.room.code, "daily": world.today.pk}
    before = world.results()
    for address, kinds in message_types().items():
        path = "/" + re.sub(r"<\w+:(\w+)>", lambda found: str(values[found[1]]), address)
        frames = junk.variations(SHAPELESS, 10, address)
        for kind in kinds.values():
            frames += junk.variations(frames_of(kind), 25 if kind.fields else 3, kind.tag)
        talk(path, [x for x in frames if not is_a_move(x)], "resume" if "resume" in kinds else None)
    daphne.settle()
    assert world.results() == before


def is_a_move(frame):
    """Now and then the junk is a real move."""
    return isinstance(frame, str) and re.search(r'"(ash|fire|wipe) +\d\d?"', frame)


def test_junk_in_a_sockets_address_or_cookies_is_refused_in_good_order(live_world, daphne, caplog):
    cookies = st.dictionaries(
        st.sampled_from(["sessionid", "fireside_guest", *map(cookie_name, ["session", "guest"])]),
        junk.text.map(quote),
    )
    handshakes = st.tuples(st.sampled_from(list(message_types())), junk.text, junk.text, cookies)
    before = live_world.attempts()
    for address, part, after, jar in junk.variations(handshakes, 20):
        path = re.sub(r"<.+>|leaderboards", quote(part)[:5000], address)
        socket = Socket(
            daphne.port,
            f"/{path}?after={quote(after)[:1000]}",
            {k: v[:500] for k, v in jar.items()},
        )
        if socket.receive()["type"] == "error":
            # Cookies that name nobody are what a browser has after signing out.
            assert socket.close_code() in (Close.NOT_FOUND, *[Close.SIGNED_OUT] * bool(jar))
        socket.close()
    assert not [each for each in caplog.records if each.levelname == "ERROR"]
    assert live_world.attempts() == before
