from importlib import import_module

from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        import_module("leaderboards.recording")
        import_module("leaderboards.best_runs")
        import_module("leaderboards.personal_data")
