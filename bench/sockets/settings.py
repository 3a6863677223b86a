"""Production settings, less the game whose slow generator would share the cores with the run."""

from hub.config.settings import *  # noqa: F403

FIRESIDE_GAMES = ["campfires"]
