"""The moves that change marks, read from a player's untrusted text."""

from campfires.engine.marks import History, Marks
from campfires.engine.meadow import SIZES
from campfires.engine.squares import Squares

# A look-up, because int() also takes "+1", "1_0", "007" and the digits of other scripts.
_SQUARE_NAMED = {str(square): square for square in range(SIZES[-1] ** 2)}


class Refused(Exception):
    """The rules refuse a move. The message is a sentence for the player."""


def perform(history: History, move: str, size: int) -> History:
    marks = history.marks
    match move.split(" "):
        case ["ash", *names]:
            after = _ash(marks, _squares(names, size))
        case ["fire", *names]:
            after = _fire(marks, _squares(names, size))
        case ["wipe", *names]:
            after = _wipe(marks, _squares(names, size))
        case ["clear"]:
            if not any(marks):
                raise Refused("The meadow is already clear.")
            after = Marks()
        case ["undo"]:
            if history.earlier is None:
                raise Refused("There is nothing to undo.")
            return history.earlier
        case _:
            raise Refused("That is not a Campfires move.")
    return History(after, history)


def _squares(names: list[str], size: int) -> Squares:
    if not names:
        raise Refused("That move needs a square.")
    area = size * size
    squares = 0
    for name in names:
        square = _SQUARE_NAMED.get(name, area)
        if square >= area:
            raise Refused(f"Squares are numbered from 0 to {area - 1}, one space apart.")
        squares |= 1 << square
    if squares.bit_count() != len(names):
        raise Refused("A move may name each square only once.")
    return squares


def _ash(marks: Marks, squares: Squares) -> Marks:
    if squares & marks.ash:
        raise Refused("There is ash there already.")
    return Marks(marks.fires & ~squares, marks.ash | squares)


def _fire(marks: Marks, squares: Squares) -> Marks:
    if squares.bit_count() > 1:
        raise Refused("Fires are lit one at a time.")
    if squares & marks.fires:
        raise Refused("A fire stands there already.")
    return Marks(marks.fires | squares, marks.ash & ~squares)


def _wipe(marks: Marks, squares: Squares) -> Marks:
    if squares & ~(marks.fires | marks.ash):
        raise Refused("There is nothing there to wipe.")
    return Marks(marks.fires & ~squares, marks.ash & ~squares)
