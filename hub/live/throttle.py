from time import monotonic


class TokenBucket:
    """Allows `rate` events a second for ever, and up to `burst` at once."""

    __slots__ = ("_burst", "_rate", "_refilled_at", "_tokens")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = self._tokens = burst
        self._refilled_at = monotonic()

    def take(self) -> bool:
        moment = monotonic()
        self._tokens = min(self._burst, self._tokens + (moment - self._refilled_at) * self._rate)
        self._refilled_at = moment
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
