import logging
from importlib import import_module

from django.apps import AppConfig
from django.utils import translation

from hub import text
from hub.config.public_address import explain_refused_host


class ConfigConfig(AppConfig):
    name = "hub.config"

    def ready(self) -> None:
        # Binds every `shared_task` to our broker. It cannot live in hub/__init__.py, as is usual,
        # because the games import `hub.protocol` and must stay free of Django.
        import_module("hub.config.celery")
        import_module("hub.server.checks")
        import_module("hub.operations.metrics")
        text.translate_with(translation)
        logging.getLogger("django.security.DisallowedHost").addFilter(explain_refused_host)
