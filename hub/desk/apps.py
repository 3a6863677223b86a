from django.apps import AppConfig
from django.db.models.signals import post_migrate


class DeskConfig(AppConfig):
    name = "hub.desk"

    def ready(self) -> None:
        from hub.desk.actions.staff import create_groups

        post_migrate.connect(create_groups, sender=self)
