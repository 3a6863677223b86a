"""The most that a site holds while something is done to it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

Result = TypeVar("Result")


async def growth_during(work: Awaitable[Result], size: Callable[[], float]) -> tuple[Result, float]:
    """Return the work's result, and how far `size` rose at most."""
    before = peak = size()
    task = asyncio.ensure_future(work)
    while not task.done():
        await asyncio.wait([task], timeout=0.02)
        peak = max(peak, size())
    return task.result(), peak - before
