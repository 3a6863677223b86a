from django.urls import path, register_converter

from hub.dailies import views
from hub.dailies.converters import DayConverter, TrackConverter

register_converter(TrackConverter, "track")
register_converter(DayConverter, "day")

urlpatterns = [
    path("", views.home, name="home"),
    path("<track:track>/", views.daily_page, name="daily"),
    path("<track:track>/<day:day>/", views.daily_page, name="dated_daily"),
    path("<track:track>/<day:day>/start/", views.start, name="start_daily"),
]
