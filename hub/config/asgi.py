import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hub.config.settings")
pages = get_asgi_application()

# These import models, which needs the call above.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from hub.config.proxies import ProxyMiddleware  # noqa: E402
from hub.config.routing import sockets  # noqa: E402
from hub.operations.metrics.web import keep_reporting  # noqa: E402

application = ProxyMiddleware(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
keep_reporting()
