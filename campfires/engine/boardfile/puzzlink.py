"""Read and write puzz.link addresses, which list a board's walls. None is ever requested."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from campfires.engine.meadow import BadBoard, Meadow, check_shape
from hub.protocol import Text

SITE = "https://puzz.link/p"

_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_BITS = 5
_LOOKS_LIKE = re.compile(r"^\W?https?://|\?starbattle|^starbattle/", re.IGNORECASE)
_ADDRESS = re.compile(
    r"starbattle(?:_edit)?/([0-9]{1,4})/([0-9]{1,4})/([0-9]{1,4})/(\w*)", re.IGNORECASE
)

_CUT_OFF = Text(
    "the address is cut off: the walls of a {size}×{size} board "
    "take {wanted} characters, not {found}"
)
_TOO_LONG = Text(
    "the address is too long: the walls of a {size}×{size} board "
    "take {wanted} characters, not {found}"
)


def is_address(line: str) -> bool:
    return _LOOKS_LIKE.search(line) is not None


def decode(address: str) -> Meadow:
    size, body = _size_and_body(unquote(address).lower())
    blocks = _neighbours(size)
    block_length = -(-len(blocks[0]) // _BITS)
    if stray := next((digit for digit in body if digit not in _DIGITS), None):
        cause = Text("the address holds {stray}, but walls are written with 0-9 and a-v")
        raise BadBoard(cause.given(stray=repr(stray)))
    if len(body) != 2 * block_length:
        cause = _CUT_OFF if len(body) < 2 * block_length else _TOO_LONG
        raise BadBoard(cause.given(size=size, wanted=2 * block_length, found=len(body)))
    camps = list(range(size * size))
    for pairs, digits in zip(blocks, (body[:block_length], body[block_length:]), strict=True):
        for (one, other), wall in zip(pairs, _unpack(digits), strict=False):
            if not wall:
                kept, merged = camps[one], camps[other]
                camps = [kept if camp == merged else camp for camp in camps]
    return Meadow.from_rows([camps[at : at + size] for at in range(0, len(camps), size)])


def encode(meadow: Meadow) -> str:
    if not meadow.connected:
        raise BadBoard(
            Text("an address lists only walls, so it cannot hold a camp in several pieces")
        )
    camp_at, size = meadow.camp_at, meadow.size
    body = "".join(
        _pack([camp_at[one] != camp_at[other] for one, other in pairs])
        for pairs in _neighbours(size)
    )
    return f"{SITE}?starbattle/{size}/{size}/1/{body}"


def _size_and_body(address: str) -> tuple[int, str]:
    found = _ADDRESS.findall(address)
    if not found:
        raise BadBoard(
            Text(
                "the address is cut off or is not Star Battle: "
                "it should end in ?starbattle/WIDTH/HEIGHT/STARS/WALLS"
            )
        )
    if len(found) > 1:
        raise BadBoard(Text("each address needs a line of its own"))
    *numbers, body = found[0]
    width, height, stars = map(int, numbers)
    if stars != 1:
        raise BadBoard(
            Text("this is a {stars}-star puzzle, and Campfires has one star to a row", stars=stars)
        )
    check_shape(width, height)
    return width, body


def _neighbours(size: int) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """List where walls can stand, in the address's order: side by side, then one over another."""
    squares = range(size * size)
    across = [(square, square + 1) for square in squares if (square + 1) % size]
    down = [(square, square + size) for square in squares[:-size]]
    return across, down


def _unpack(digits: str) -> list[bool]:
    return [bit == "1" for digit in digits for bit in f"{_DIGITS.index(digit):0{_BITS}b}"]


def _pack(walls: Sequence[bool]) -> str:
    bits = "".join("1" if wall else "0" for wall in walls)
    groups = (bits[at : at + _BITS].ljust(_BITS, "0") for at in range(0, len(bits), _BITS))
    return "".join(_DIGITS[int(group, 2)] for group in groups)
