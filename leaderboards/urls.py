from django.urls import path, register_converter
from django.urls.converters import StringConverter

from leaderboards import ghosts, profiles, replays, result_cards, views


class TrackKeyConverter(StringConverter):
    regex = r"[a-z0-9-]+/[a-z0-9-]+"


register_converter(TrackKeyConverter, "key")

urlpatterns = [
    path("leaderboards/", views.overview, name="leaderboards"),
    path("leaderboards/ghosts/<int:daily>/", ghosts.ghosts, name="ghosts"),
    path("leaderboards/<key:key>/<slug:period>/", views.leaderboard, name="leaderboard"),
    path("replays/<int:attempt_id>/", replays.replay, name="replay"),
    path("profile/", profiles.own_profile, name="own_profile"),
    path("profile/badges/announce/", profiles.announce_badges, name="announce_badges"),
    path("players/<str:name>/", profiles.profile, name="profile"),
    path("results/<slug:token>/", result_cards.daily_result, name="daily_result"),
    path("results/<slug:token>/free/", result_cards.free_result, name="free_result"),
    path("results/<slug:token>/practice/", result_cards.practice_result, name="practice_result"),
]
