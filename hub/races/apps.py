from importlib import import_module

from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "hub.races"

    def ready(self) -> None:
        import_module("hub.races.finishing")
        import_module("hub.races.merging")
        import_module("hub.races.personal_data")
