"""What every socket has in common: the message envelope, heartbeats, errors and close codes."""

from enum import IntEnum
from typing import NamedTuple

import msgspec


class Message(msgspec.Struct, tag_field="type", tag=str.lower, omit_defaults=True, frozen=True):
    """A JSON object whose `type` is the class's name in lower case."""


class Request(Message, forbid_unknown_fields=True, frozen=True):
    """A message from a client."""


class Heartbeat(Request, frozen=True):
    pass


class Error(Message, frozen=True):
    code: str
    message: str


class Refusal(Exception):
    """A request that is turned down. The client is sent an `Error`, and nothing changes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.error = Error(code, message)


class Close(IntEnum):
    """Why the server closed a socket: 4000 plus the nearest HTTP status."""

    DONE = 1000
    RENEWED = 4205
    SIGNED_OUT = 4401
    FORBIDDEN = 4403
    NOT_FOUND = 4404
    SILENT = 4408
    SUPERSEDED = 4409
    TOO_LARGE = 4413
    TOO_FAST = 4429
    UNAVAILABLE = 4503
    TOO_MANY_SOCKETS = 4509


class Dismissal(NamedTuple):
    code: Close
    reason: str


_encoder = msgspec.json.Encoder()


def encode(message: Message) -> str:
    return _encoder.encode(message).decode()
