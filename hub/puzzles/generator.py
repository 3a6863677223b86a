"""Makes and proves puzzles in a low-priority child, where a search cannot hold up the sockets."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, ClassVar, Self

from hub.catalog import module_of
from hub.protocol import Game, Json, Proved, Reading, Text, Unfit, UnreadableFile
from hub.puzzles.models import Puzzle, Use
from hub.puzzles.orders import Generate, Order, Prove, Read

SECONDS_A_BOARD = 10
SECONDS_A_FILE = 120


class GenerationFailed(Exception):
    pass


class OutOfTime(GenerationFailed):
    pass


class GeneratorStopped(Exception):
    """The server is stopping."""


class GeneratorProcess:
    """A context manager. The child starts with the first order and ends with the block."""

    _busy: ClassVar[set["GeneratorProcess"]] = set()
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
        for generator in tuple(cls._busy):
            if child := generator._child:
                child.kill()
                child.wait()

    def make(self, game: Game[Any], level: str, seed: int, use: Use) -> Puzzle:
        """Return a proved puzzle, not yet saved."""
        generated = self._order(Generate(module_of(game), level, seed))
        return Puzzle.of(game, level, use, generated)

    def read(self, game: Game[Any], file: bytes) -> list[Reading]:
        """Find the boards in a file of a `Portable` game, or raise `UnreadableFile`."""
        readings: list[Reading] | UnreadableFile
        try:
            readings = self._order(Read(module_of(game), file, SECONDS_A_FILE))
        except OutOfTime:
            reason = Text("it is past the limit of {seconds} s of reading; send it in parts")
            raise UnreadableFile(reason.given(seconds=SECONDS_A_FILE)) from None
        if isinstance(readings, UnreadableFile):
            raise readings
        return readings

    def prove(self, game: Game[Any], board: Json) -> Proved | Unfit:
        try:
            verdict: Proved | Unfit = self._order(Prove(module_of(game), board, SECONDS_A_BOARD))
        except OutOfTime:
            reason = Text("It is past the limit of {seconds} s of solving.")
            return Unfit(reason.given(seconds=SECONDS_A_BOARD))
        return verdict

    def _order(self, order: Order) -> Any:
        if self._closing:
            raise GeneratorStopped
        child = self._child or self._hire_child()
        assert child.stdin
        assert child.stdout
        with suppress(BrokenPipeError):
            child.stdin.write(pickle.dumps(order))
            child.stdin.flush()
        with suppress(EOFError, pickle.UnpicklingError):  # The child has ended.
            return pickle.load(child.stdout)
        self._dismiss_child()
        if self._closing:
            raise GeneratorStopped
        if child.returncode == -signal.SIGPROF:
            raise OutOfTime
        subject = order.level if isinstance(order, Generate) else "board files"
        raise GenerationFailed(f"the child working on {order.module} {subject} ended early")

    def _hire_child(self) -> subprocess.Popen[bytes]:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "hub.puzzles.child"],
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


def generator_task(task: Callable[[], None]) -> Callable[[], None]:
    """Skip a run while this process is still on the last one, and stop quietly at shutdown.

    Otherwise slow generation could pile up until it held every one of the worker's threads.
    """
    running = threading.Lock()

    @wraps(task)
    def run() -> None:
        if running.acquire(blocking=False):
            try:
                with suppress(GeneratorStopped):
                    task()
            finally:
                running.release()

    return run
