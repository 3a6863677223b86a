from importlib import import_module

from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "hub.operations"

    def ready(self) -> None:
        import_module("hub.operations.metrics.recorders")
