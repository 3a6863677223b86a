from django.apps import AppConfig
from django.db.models.signals import post_migrate

from hub.desk.roles import create_groups


class DeskConfig(AppConfig):
    name = "hub.desk"

    def ready(self) -> None:
        post_migrate.connect(create_groups, sender=self)
