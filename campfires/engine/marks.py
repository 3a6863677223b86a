"""What a player has put on the meadow, and what they can take back."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from campfires.engine.squares import Squares, gather

EMPTY, ASH, FIRE = ".", "x", "F"


class Marks(NamedTuple):
    fires: Squares = 0
    ash: Squares = 0

    @classmethod
    def read(cls, drawn: str) -> Self:
        """Undo `drawn`."""
        return cls(*(gather(at for at, m in enumerate(drawn) if m == kind) for kind in (FIRE, ASH)))

    def at(self, square: int) -> str:
        if self.fires >> square & 1:
            return FIRE
        return ASH if self.ash >> square & 1 else EMPTY

    def drawn(self, size: int) -> str:
        # A race's watchers need this after every move. Read as hexadecimal, the two masks' binary
        # digits add up without a carry, which draws all the squares at once.
        digits = int(f"{self.ash:b}", 16) + 2 * int(f"{self.fires:b}", 16)
        return f"{digits:0{size * size}x}"[::-1].translate(_DRAWN)

    def differences(self, other: "Marks") -> Squares:
        return self.fires ^ other.fires | self.ash ^ other.ash


_DRAWN = str.maketrans("012", EMPTY + ASH + FIRE)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class History:
    """The marks as they stand, linked to those before the last gesture.

    A gesture adds one link and copies nothing. The generated `==` and `repr` would recurse once a
    link and overflow the stack in a long attempt, so they are written as loops.
    """

    marks: Marks
    earlier: "History | None" = None

    def __iter__(self) -> Iterator[Marks]:
        """Yield the marks from now back to the empty meadow."""
        link: History | None = self
        while link is not None:
            yield link.marks
            link = link.earlier

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(self.marks)

    def __repr__(self) -> str:
        return f"<History of {sum(1 for _ in self) - 1} gestures, now {self.marks}>"
