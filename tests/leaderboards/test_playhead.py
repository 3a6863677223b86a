"""The replay's clock, which touches no page and so runs in Node."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "hub/static/hub/js/replay/playhead.js"

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node on the PATH")


def after(steps):
    """The time, and the moves made in each of two runs."""
    script = f"""{SOURCE.read_text()}
        const head = new Playhead([[1000, 1000, 61000], [2000]]);
        {steps};
        console.log(JSON.stringify([Math.round(head.ms), head.moves]));"""
    command = ["node", "--input-type=module", "--eval", script]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("head.speed = 1; head.advance(1500)", [1500, [2, 0]]),
        ("head.speed = 4; head.advance(300); head.advance(700)", [4000, [2, 1]]),
        ("head.speed = 8; head.advance(1e6)", [61000, [3, 1]]),
        ("head.advance(900 + 119)", [1000, [1, 0]]),
        ("head.advance(900 + 120 + 900 + 900)", [61000, [3, 1]]),
        ("head.seek(30000)", [30000, [2, 1]]),
        ("head.seek(30000); head.go(-1)", [0, [0, 0]]),
    ],
)
def test_two_runs_share_one_clock_at_any_speed(steps, expected):
    assert after(steps) == expected
