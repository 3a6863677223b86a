"""The parts of a Daily's address."""

from datetime import date

from django.urls import path, register_converter

from hub import catalog
from hub.dailies import views


class TrackConverter:
    """`game/daily/track` for a track's key. A game with one track is just `game/daily`."""

    regex = r"[a-z0-9-]+/daily(?:/[a-z][a-z0-9-]*)?"

    def to_python(self, value: str) -> str:
        for key in catalog.daily_tracks():
            if self.to_url(key) == value:
                return key
        raise ValueError(value)

    def to_url(self, value: str) -> str:
        found = catalog.daily_tracks()[value]
        base = f"{found.game.slug}/daily"
        return base if len(found.game.tracks) == 1 else f"{base}/{found.slug}"


class DayConverter:
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return value.isoformat()


class MonthConverter:
    """A month, as its first day."""

    regex = r"2[0-9]{3}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(f"{value}-01")

    def to_url(self, value: date) -> str:
        return f"{value:%Y-%m}"


register_converter(TrackConverter, "track")
register_converter(DayConverter, "day")
register_converter(MonthConverter, "month")

urlpatterns = [
    path("", views.home, name="home"),
    path("archive/", views.archive, name="archive"),
    path("archive/<month:first>/", views.archive, name="archive_month"),
    path("<track:track>/<day:day>/practice/", views.practice_page, name="practice"),
    path("<track:track>/<day:day>/practice/start/", views.start_practice, name="start_practice"),
    path("<track:track>/", views.daily_page, name="daily"),
    path("<track:track>/<day:day>/", views.daily_page, name="dated_daily"),
    path("<track:track>/<day:day>/start/", views.start, name="start_daily"),
]
