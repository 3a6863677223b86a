"""Summing up new floors for whoever stocks and reviews them."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from emberfall.engine.field import Field
from emberfall.engine.line import largest_stack
from emberfall.engine.monsters import Kind
from emberfall.engine.proved import ProvedFloor
from emberfall.engine.rows import draw_field


def facts(proved: ProvedFloor) -> dict[str, Any]:
    floor, line = proved.floor, proved.par.line
    return {
        "floor": floor.number,
        "idea": proved.idea,
        "rating": proved.rating,
        **{f"{kind}s": floor.field.held_by(kind).bit_count() for kind in Kind},
        "villages": floor.field.villages.bit_count(),
        "par": proved.par.score,
        "par_turns": len(line),
        "par_torches": sum(len(turn.light) for turn in line),
        "largest_stack": largest_stack(floor, line),
    }


def fingerprint(fields: Iterable[Field]) -> str:
    """Identify a puzzle. A field and its mirror images count as one."""
    return sha256(" ".join(map(_least_reflection, fields)).encode()).hexdigest()


def _least_reflection(field: Field) -> str:
    rows = draw_field(field)
    upright, upturned = "".join(rows), "".join(reversed(rows))
    return min(upright, upright[::-1], upturned, upturned[::-1])
