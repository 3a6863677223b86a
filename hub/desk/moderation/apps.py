from importlib import import_module

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "hub.desk.moderation"

    def ready(self) -> None:
        import_module("hub.desk.moderation.flagging")
        import_module("hub.desk.moderation.personal_data")
