from importlib import import_module

from django.apps import AppConfig


class CirclesConfig(AppConfig):
    name = "leaderboards.circles"

    def ready(self) -> None:
        import_module("leaderboards.circles.personal_data")
