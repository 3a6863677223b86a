import time


def eventually(probe, seconds=30):
    """Return the first true value of `probe`. The limit only turns a hang into a failure."""
    began = time.monotonic()
    while not (value := probe()):
        waited = time.monotonic() - began
        assert waited < seconds, f"gave up waiting on {probe}"
        time.sleep(min(0.02 + waited / 30, 0.2))  # A probe may open a connection each time.
    return value
