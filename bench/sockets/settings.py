"""Production settings, less the game whose slow generator would share the cores with the run."""

from hub.config.settings import *  # noqa: F403

FIRESIDE_GAMES = ["campfires"]
FIRESIDE_POOL_DEPTH = 6
FIRESIDE_SOCKETS_PER_ADDRESS = 100_000  # All the racers share one.
