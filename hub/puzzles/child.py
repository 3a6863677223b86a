"""The child process of a `GeneratorProcess`. It reads orders and writes replies.

Both are pickled, as `multiprocessing` would, so that a `Text` is still one when it reaches the
process that knows the site's language.
"""

import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

from hub.protocol import Game, Generated, Options, Proved, Reading, Status, Unfit, UnreadableFile
from hub.puzzles.orders import Generate, Order, Prove, Read

NICENESS = 10


def carry_out(order: Order) -> Generated | list[Reading] | UnreadableFile | Proved | Unfit:
    game = import_module(order.module).game
    match order:
        case Generate():
            generated: Generated = game.generate(order.level, order.seed)
            _check_line(game, generated, order)
            return generated
        case Read():
            try:
                with _at_most(order.seconds):
                    return list(game.read(order.file))
            except UnreadableFile as error:
                return error
        case Prove():
            with _at_most(order.seconds):
                verdict: Proved | Unfit = game.prove(order.board)
            if isinstance(verdict, Proved):
                _check_line(game, verdict.generated, order)
            return verdict


def _check_line(game: Game[Any], generated: Generated, order: Order) -> None:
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


def read_orders(orders: queue.Queue[Order]) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    os._exit(0)  # The pipe closes however the parent ends, even in the middle of a search.


def main() -> None:
    os.nice(NICENESS)
    orders: queue.Queue[Order] = queue.Queue()
    threading.Thread(target=read_orders, args=[orders], daemon=True).start()
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb", closefd=False) as replies:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What a game prints is no reply.
        while True:
            replies.write(pickle.dumps(carry_out(orders.get())))
            replies.flush()


if __name__ == "__main__":
    try:
        main()
    except BrokenPipeError:
        os._exit(0)  # The parent ended while this puzzle was being made.
    except Exception:
        sys.excepthook(*sys.exc_info())
        os._exit(1)  # A normal exit would wait on the thread that holds standard input.
