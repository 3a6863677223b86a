"""Production settings but for a clock that a test can move, for `serve` in a subprocess."""

import os

from hub.config.settings import *  # noqa: F403

FIRESIDE_CLOCK = "tests.support.clocks.shifted_now"
FIRESIDE_REPORT_SECONDS = 1

# Unlike FIRESIDE_GAMES this leaves every game installed, so sites can share their static files.
if games := os.environ.get("ONLY_GAMES"):
    FIRESIDE_GAMES = games.split(",")
