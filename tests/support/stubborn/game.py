"""Just enough of a game for a generator to be asked to prove a board that it never finishes."""

from collections import deque
from itertools import count

from hub.protocol import Text, Unfit


class Stubborn:
    def prove(self, board):
        if board["is_endless"]:
            deque(count(), maxlen=0)  # All in C, where no handler of Python's could interrupt it.
        return Unfit(Text("Finished."))


game = Stubborn()
