from importlib import import_module

from django.apps import AppConfig


class ClaimsConfig(AppConfig):
    name = "hub.claims"

    def ready(self) -> None:
        import_module("hub.claims.receivers")
