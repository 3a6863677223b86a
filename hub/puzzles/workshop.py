"""Generates puzzles in a low-priority child process, where a search cannot hold up the sockets."""

import os
import subprocess
import sys
from contextlib import suppress
from typing import Any, ClassVar, Self

import msgspec

from hub.protocol import Game, Generated
from hub.puzzles.apprentice import Order
from hub.puzzles.models import Puzzle, Use


class GenerationFailed(Exception):
    pass


class WorkshopClosed(Exception):
    """The server is stopping."""


class Workshop:
    """A context manager. The child starts with the first order and ends with the block."""

    _busy: ClassVar[set["Workshop"]] = set()
    _closing: ClassVar[bool] = False

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._dismiss_child()

    @classmethod
    def close_all(cls) -> None:
        cls._closing = True
        for workshop in tuple(cls._busy):
            if child := workshop._child:
                child.kill()
                child.wait()

    def make(self, game: Game[Any], level: str, seed: int, use: Use) -> Puzzle:
        """Return a proved puzzle, not yet saved."""
        generated = self._order(Order(type(game).__module__, level, seed))
        return Puzzle.of(game, level, use, generated)

    def _order(self, order: Order) -> Generated:
        if self._closing:
            raise WorkshopClosed
        child = self._child or self._hire_child()
        assert child.stdin
        assert child.stdout
        with suppress(BrokenPipeError):
            child.stdin.write(msgspec.json.encode(order) + b"\n")
            child.stdin.flush()
        reply = child.stdout.readline()
        if reply.endswith(b"\n"):
            return msgspec.json.decode(reply, type=Generated)
        self._dismiss_child()
        if self._closing:
            raise WorkshopClosed
        raise GenerationFailed(f"the generator for {order.module} {order.level} ended early")

    def _hire_child(self) -> subprocess.Popen[bytes]:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "hub.puzzles.apprentice"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=0,  # Ctrl-C is for the parent, which then ends the child.
        )
        self._busy.add(self)
        return self._child

    def _dismiss_child(self) -> None:
        child, self._child = self._child, None
        self._busy.discard(self)
        if child:
            child.kill()
            with suppress(BrokenPipeError):
                child.communicate()
