from importlib import import_module

from django.apps import AppConfig


class AttemptsConfig(AppConfig):
    name = "hub.attempts"

    def ready(self) -> None:
        import_module("hub.attempts.merging")
        import_module("hub.attempts.personal_data")
