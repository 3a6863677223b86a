"""The sentences of hints. People count rows and columns from 1, and know camps by letter."""

from collections.abc import Iterator

from campfires.engine.chains import Chain
from campfires.engine.deductions import Deduction, Technique
from campfires.engine.meadow import Meadow, Unit
from campfires.engine.squares import Squares, first

_SENTENCES = {
    Technique.SINGLE: "Only one square of {units} is still open, so its fire goes at {place}.",
    Technique.STRAIGHT_CAMP: (
        "All of {units} lies in {lines}, so no other camp can have a fire in {lines}."
    ),
    Technique.CONFINEMENT: (
        "Every open square of {units} is in {lines}, so no other camp can have a fire in {lines}."
    ),
    Technique.SMOTHER: "A fire {where} would leave {units} with no open square.",
    Technique.PAIR: (
        "Every open square of {units} is in {lines}. Their two fires fill both, "
        "so no other camp can have a fire in either."
    ),
}


def deduction(found: Deduction, size: int) -> str:
    if found.chain:
        return _chain(found.chain, size)
    place, count = _place(first(found.settles), size), found.settles.bit_count()
    where = f"at {place}" if count == 1 else f"on any of these {count} squares"
    return _SENTENCES[found.technique].format(
        units=_names(found.units), lines=_names(found.lines), place=place, where=where
    )


def chain_fires(chain: Chain, size: int) -> Iterator[tuple[int, str]]:
    """Yield each fire of a chain with the reason that it is lit."""
    yield chain.supposed, f"Suppose a fire stood at {_place(chain.supposed, size)}."
    for unit, square in chain.links:
        yield square, f"Then the fire of {unit} could only go at {_place(square, size)}."


def chain_end(chain: Chain, size: int) -> str:
    return (
        f"That leaves {chain.emptied} with no open square, "
        f"so there is no fire at {_place(chain.supposed, size)}."
    )


def wrong_fire(meadow: Meadow, square: int, rivals: Squares) -> str:
    verdict = f"The fire at {_place(square, meadow.size)} does not belong there"
    if not rivals:
        return f"{verdict}: the meadow cannot be finished around it."
    for unit in (*meadow.lines_through(square), meadow.camp_at[square]):
        if unit.squares & rivals:
            return f"{verdict}: it shares {unit} with another fire."
    return f"{verdict}: it touches another fire."


def wrong_ash(square: int, size: int) -> str:
    return f"The ash at {_place(square, size)} is a mistake: that square cannot be ruled out."


def _chain(chain: Chain, size: int) -> str:
    supposed = f"A fire at {_place(chain.supposed, size)} would"
    outcome = f"leave {chain.emptied} with no open square."
    if not chain.links:
        return f"{supposed} {outcome}"
    forced = ", then one ".join(f"at {_place(link.square, size)}" for link in chain.links)
    return f"{supposed} force one {forced}, and that would {outcome}"


def _place(square: int, size: int) -> str:
    row, column = divmod(square, size)
    return f"row {row + 1}, column {column + 1}"


def _names(units: tuple[Unit, ...]) -> str:
    """Name units of one kind: "camp A", "rows 2 and 5"."""
    if len(units) == 2:
        one, other = units
        return f"{one.kind}s {one.label} and {other.label}"
    return "".join(map(str, units))
