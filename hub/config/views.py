from hub.server.views import *  # noqa: F403
