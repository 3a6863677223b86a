from django.apps import AppConfig


class FreePlayConfig(AppConfig):
    name = "hub.freeplay"
