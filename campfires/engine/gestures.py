"""The moves that change marks, read from a player's untrusted text."""

from campfires.engine.marks import History, Marks
from campfires.engine.meadow import SIZES
from campfires.engine.squares import Squares
from hub.protocol import IllegalMove, Text

# A look-up, because int() also takes "+1", "1_0", "007" and the digits of other scripts.
_SQUARE_NAMED = {str(square): square for square in range(SIZES[-1] ** 2)}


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
                raise IllegalMove(Text("The meadow is already clear."))
            after = Marks()
        case ["undo"]:
            if history.earlier is None:
                raise IllegalMove(Text("There is nothing to undo."))
            return history.earlier
        case _:
            raise IllegalMove(Text("That is not a Campfires move."))
    return History(after, history)


def _squares(names: list[str], size: int) -> Squares:
    if not names:
        raise IllegalMove(Text("That move needs a square."))
    area = size * size
    squares = 0
    for name in names:
        square = _SQUARE_NAMED.get(name, area)
        if square >= area:
            raise IllegalMove(
                Text("Squares are numbered from 0 to {last}, one space apart.", last=area - 1)
            )
        squares |= 1 << square
    if squares.bit_count() != len(names):
        raise IllegalMove(Text("A move may name each square only once."))
    return squares


def _ash(marks: Marks, squares: Squares) -> Marks:
    if squares & marks.ash:
        raise IllegalMove(Text("There is ash there already."))
    return Marks(marks.fires & ~squares, marks.ash | squares)


def _fire(marks: Marks, squares: Squares) -> Marks:
    if squares.bit_count() > 1:
        raise IllegalMove(Text("Fires are lit one at a time."))
    if squares & marks.fires:
        raise IllegalMove(Text("A fire stands there already."))
    return Marks(marks.fires | squares, marks.ash & ~squares)


def _wipe(marks: Marks, squares: Squares) -> Marks:
    if squares & ~(marks.fires | marks.ash):
        raise IllegalMove(Text("There is nothing there to wipe."))
    return Marks(marks.fires & ~squares, marks.ash & ~squares)
