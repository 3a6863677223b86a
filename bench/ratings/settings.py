"""The embedded site with the simulated game, a database in memory and a clock that is set."""

from hub.config.settings import *  # noqa: F403

FIRESIDE_GAMES = ["bench.ratings"]
FIRESIDE_CLOCK = "tests.support.clocks.frozen_now"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
