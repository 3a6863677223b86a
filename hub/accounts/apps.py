from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "hub.accounts"
    verbose_name = "Players"

    def ready(self) -> None:
        import_module("hub.accounts.merging")
