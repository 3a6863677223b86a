import pytest

from hub.live import consumers
from hub.live.middleware import is_same_origin


def test_the_bucket_allows_its_rate_for_ever_and_its_burst_once(monkeypatch):
    seconds = 0
    monkeypatch.setattr(consumers, "monotonic", lambda: seconds)
    bucket = consumers.TokenBucket(rate=30, burst=300)
    allowed = []
    for seconds in (0, 1, 2, 1000):  # noqa: B007
        allowed.append(sum(bucket.take() for _ in range(1000)))
    assert allowed == [300, 30, 30, 300]


@pytest.mark.parametrize(
    ("origin", "host", "allowed"),
    [
        ("https://puzzles.test", "127.0.0.1:8000", True),
        ("https://localhost:8000", "localhost:8000", True),
        ("http://localhost:8000", "localhost:8000", False),
        ("https://puzzles.test.evil.test", "puzzles.test", False),
        ("http://evil.test", "evil.test", False),
        ("http://", "", False),
    ],
)
def test_behind_a_public_address_only_its_pages_and_local_ones_are_let_in(
    settings, origin, host, allowed
):
    settings.FIRESIDE_PUBLIC_URL = "https://puzzles.test"
    settings.ALLOWED_HOSTS = ["puzzles.test", "localhost"]
    assert is_same_origin(origin, host) is allowed
