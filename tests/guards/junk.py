"""What gets thrown. The search is seeded; JUNK_SCALE lengthens it and JUNK_SEED changes it."""

import os

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

SCALE = int(os.environ.get("JUNK_SCALE", "1"))
SEED = os.environ.get("JUNK_SEED", "")
# PostgreSQL takes less than SQLite does, so the short search spends its time there.
on_the_strictest_stack = [pytest.mark.stack("cluster")] if SCALE == 1 else []

NUMBERS = [0, -1, 2**15, 2**31 - 1, 2**31, 2**63 - 1, 2**63, -(2**63) - 1, 10**30]
ACCENTS = "a" + "\u0301" * 1000 + "\u0316" * 1000
# Hypothesis begins with the first, and PostgreSQL alone refuses a NUL.
WORDS = [
    *["a\0b", "\0", "", " ", "\r\n", "%", "%s{0}", "'\"\\", "<script>", "..", "//a", "http://["],
    *map(str, NUMBERS),
    *["9" * 5000, "1e999", "NaN", "1.5", "²", "\u0661", "1_0", " 1"],
    *["0001-01-01", "0000-00-00", "9999-12-31", "2031-02-30", "0001-01", "9999-12", "2999-12"],
    *["0001-W01", "9999-W52", "2031-W54", "9999-12-31T23:59:59-23:59"],
    *["é" * 300, "\ufdfa" * 24, "İ" * 24, "\u202e", "\ufffe", "\U0010ffff", "a" * 3000, ACCENTS],
]
text = st.sampled_from(WORDS) | st.sampled_from(WORDS[::-1]) | st.text(max_size=30)
# No UTF-8 holds a lone surrogate, but a JSON escape does.
json_text = text | st.sampled_from(["\ud800", "a\udfff"])
json_values = st.recursive(
    st.none() | st.booleans() | st.sampled_from(NUMBERS) | st.floats() | json_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(json_text, inner, max_size=3),
    max_leaves=5,
)
DEEP_JSON = ["[" * 4000, '{"a":' * 1500, "[" * 2000 + "]" * 2000, '{"type":' * 900]


@st.composite
def damaged(draw, whole):
    """Bytes that were sound until a few stretches of them were replaced."""
    data = draw(whole)
    for _ in range(draw(st.integers(1, 3))):
        start, length = draw(st.integers(0, len(data))), draw(st.integers(0, 12))
        patch = draw(st.binary(max_size=4) | text.map(str.encode))
        data = data[:start] + patch + data[start + length :]
    return data


def throw(strategy, at, times, name=""):
    """Call `at` with junk. Nothing is shrunk, since a site in use is not the same twice."""

    @seed(f"{SEED}{name}")
    @settings(
        max_examples=times * SCALE,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def search(junk):
        at(junk)

    search()


def variations(strategy, times, name=""):
    """The junk that `throw` would throw, for a test that reports all its faults together."""
    found = []
    throw(strategy, found.append, times, name)
    return found
