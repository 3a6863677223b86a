from importlib import import_module

from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "hub.desk.review"

    def ready(self) -> None:
        import_module("hub.desk.review.personal_data")
