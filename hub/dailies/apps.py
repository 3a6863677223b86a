from importlib import import_module

from django.apps import AppConfig


class DailiesConfig(AppConfig):
    name = "hub.dailies"

    def ready(self) -> None:
        import_module("hub.dailies.excuses")
        import_module("hub.dailies.logbooks")
