"""Makes and proves puzzles in a low-priority child, where a search cannot hold up the sockets."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any, ClassVar, Self, TypeVar

import msgspec
from django.utils.translation import gettext as _

from hub.catalog import module_of
from hub.protocol import Game, Generated, Json, Proved, Reading, Unfit, UnreadableFile
from hub.puzzles.apprentice import AnyOrder, Contents, Order, ProveOrder, ReadOrder, Verdict
from hub.puzzles.models import Puzzle, Use

Reply = TypeVar("Reply")

SECONDS_A_BOARD = 10
SECONDS_A_FILE = 120


class GenerationFailed(Exception):
    pass


class OutOfTime(GenerationFailed):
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

    def __exit__(self, *exception: object) -> None:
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
        generated = self._order(Order(module_of(game), level, seed), Generated)
        return Puzzle.of(game, level, use, generated)

    def read(self, game: Game[Any], file: bytes) -> list[Reading]:
        """Find the boards in a file of a `Portable` game, or raise `UnreadableFile`."""
        try:
            contents = self._order(ReadOrder(module_of(game), file, SECONDS_A_FILE), Contents)
        except OutOfTime:
            reason = _("it is past the limit of %s s of reading; send it in parts")
            raise UnreadableFile(reason % SECONDS_A_FILE) from None
        if contents.fault:
            raise UnreadableFile(contents.fault)
        return contents.readings

    def prove(self, game: Game[Any], board: Json) -> Proved | Unfit:
        try:
            verdict = self._order(ProveOrder(module_of(game), board, SECONDS_A_BOARD), Verdict)
        except OutOfTime:
            return Unfit(_("It is past the limit of %s s of solving.") % SECONDS_A_BOARD)
        found = verdict.proved or verdict.unfit
        assert found
        return found

    def _order(self, order: AnyOrder, reply_type: type[Reply]) -> Reply:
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
            return msgspec.json.decode(reply, type=reply_type)
        self._dismiss_child()
        if self._closing:
            raise WorkshopClosed
        if child.returncode == -signal.SIGPROF:
            raise OutOfTime
        subject = order.level if isinstance(order, Order) else "board files"
        raise GenerationFailed(f"the child working on {order.module} {subject} ended early")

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
