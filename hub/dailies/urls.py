from django.urls import path, register_converter

from hub.dailies import archive, practice, views
from hub.dailies.converters import DayConverter, MonthConverter, TrackConverter

register_converter(TrackConverter, "track")
register_converter(DayConverter, "day")
register_converter(MonthConverter, "month")

urlpatterns = [
    path("", views.home, name="home"),
    path("archive/", archive.month, name="archive"),
    path("archive/<month:first>/", archive.month, name="archive_month"),
    path("<track:track>/<day:day>/practice/", practice.page, name="practice"),
    path("<track:track>/<day:day>/practice/start/", practice.start, name="start_practice"),
    path("<track:track>/", views.daily_page, name="daily"),
    path("<track:track>/<day:day>/", views.daily_page, name="dated_daily"),
    path("<track:track>/<day:day>/start/", views.start, name="start_daily"),
]
