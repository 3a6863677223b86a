"""The child process of a `Workshop`. It reads orders and writes replies, as JSON lines."""

import os
import queue
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeAlias

import msgspec

from hub.protocol import (
    Game,
    Generated,
    Json,
    Options,
    Proved,
    Reading,
    Status,
    Unfit,
    UnreadableFile,
)

NICENESS = 10


class Order(msgspec.Struct, tag=True):
    """Generate a puzzle."""

    module: str
    level: str
    seed: int


class ReadOrder(msgspec.Struct, tag=True):
    module: str
    file: bytes
    seconds: float


class ProveOrder(msgspec.Struct, tag=True):
    module: str
    board: Json
    seconds: float


AnyOrder: TypeAlias = Order | ReadOrder | ProveOrder


class Contents(msgspec.Struct):
    readings: list[Reading] = []
    fault: str = ""


class Verdict(msgspec.Struct):
    proved: Proved | None = None
    unfit: Unfit | None = None


def fill(order: Order) -> Generated:
    game = import_module(order.module).game
    generated: Generated = game.generate(order.level, order.seed)
    _check_line(game, generated, order)
    return generated


def read(order: ReadOrder) -> Contents:
    game = import_module(order.module).game
    try:
        with _at_most(order.seconds):
            return Contents(game.read(order.file))
    except UnreadableFile as error:
        return Contents(fault=str(error))


def prove(order: ProveOrder) -> Verdict:
    game = import_module(order.module).game
    with _at_most(order.seconds):
        verdict = game.prove(order.board)
    if isinstance(verdict, Unfit):
        return Verdict(unfit=verdict)
    _check_line(game, verdict.generated, order)
    return Verdict(proved=verdict)


def _check_line(game: Game[Any], generated: Generated, order: AnyOrder) -> None:
    """Play the winning line through the game's own rules."""
    state = game.start(generated.spec, Options())
    for move in generated.line:
        state = game.apply(state, move).state
    standing = game.standing(state)
    if standing.status is Status.LOST or standing.progress < standing.goal:
        raise RuntimeError(f"the winning line of {order} does not win")


@contextmanager
def _at_most(seconds: float) -> Iterator[None]:
    """Have the kernel end this process, even inside a solver written in C.

    It counts processor time, so a busy machine refuses no board that an idle one would take.
    """
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def carry_out(order: AnyOrder) -> Generated | Contents | Verdict:
    match order:
        case Order():
            return fill(order)
        case ReadOrder():
            return read(order)
        case ProveOrder():
            return prove(order)


def read_orders(orders: queue.Queue[bytes]) -> None:
    for line in sys.stdin.buffer:
        orders.put(line)
    os._exit(0)  # The pipe closes however the parent ends, even in the middle of a search.


def main() -> None:
    os.nice(NICENESS)
    orders: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=read_orders, args=[orders], daemon=True).start()
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        while True:
            reply = carry_out(msgspec.json.decode(orders.get(), type=AnyOrder))
            output.write(msgspec.json.encode(reply) + b"\n")
            output.flush()


if __name__ == "__main__":
    try:
        main()
    except BrokenPipeError:
        os._exit(0)  # The parent ended while this puzzle was being made.
    except Exception:
        sys.excepthook(*sys.exc_info())
        os._exit(1)  # A normal exit would wait on the thread that holds standard input.
