import time


def eventually(probe, seconds=30):
    """Return the first true value of `probe`. The limit only turns a hang into a failure."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, f"gave up waiting on {probe}"
        time.sleep(0.02)
    return value
