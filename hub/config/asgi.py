import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hub.config.settings")
django.setup(set_prefix=False)

# These import models, which needs the call above.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from hub.config.routing import handshakes, sockets  # noqa: E402
from hub.operations.metrics import keep_reporting  # noqa: E402
from hub.server.adapter import SocketAdapter  # noqa: E402
from hub.server.pages import PageHandler, with_static_files  # noqa: E402
from hub.server.proxies import ProxyMiddleware  # noqa: E402

pages = with_static_files(PageHandler(should_give_way=handshakes.has_long_line))
application = ProtocolTypeRouter(
    {"http": ProxyMiddleware(pages), "websocket": ProxyMiddleware(SocketAdapter(sockets))}
)
keep_reporting()
