"""The child process of a `Workshop`. It reads orders and writes puzzles, as JSON lines."""

import os
import queue
import sys
import threading
from importlib import import_module

import msgspec

from hub.protocol import Generated, Options, Status

NICENESS = 10


class Order(msgspec.Struct):
    module: str
    level: str
    seed: int


def fill(order: Order) -> Generated:
    """Generate a puzzle, and check that its winning line plays through the game's own rules."""
    game = import_module(order.module).game
    generated: Generated = game.generate(order.level, order.seed)
    state = game.start(generated.spec, Options())
    for move in generated.line:
        state = game.apply(state, move).state
    standing = game.standing(state)
    if standing.status is Status.LOST or standing.progress < standing.goal:
        raise RuntimeError(f"the winning line of {order} does not win")
    return generated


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
            generated = fill(msgspec.json.decode(orders.get(), type=Order))
            output.write(msgspec.json.encode(generated) + b"\n")
            output.flush()


if __name__ == "__main__":
    try:
        main()
    except Exception:
        sys.excepthook(*sys.exc_info())
        os._exit(1)  # A normal exit would wait on the thread that holds standard input.
