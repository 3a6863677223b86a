from django.urls import path, register_converter
from django.urls.converters import StringConverter

from leaderboards.views import boards, ladders, profiles, replays, results, reviews


class TrackKeyConverter(StringConverter):
    regex = r"[a-z0-9-]+/[a-z0-9-]+"


register_converter(TrackKeyConverter, "key")

urlpatterns = [
    path("leaderboards/", boards.overview, name="leaderboards"),
    path("leaderboards/ghosts/<int:daily>/", boards.ghosts, name="ghosts"),
    path("leaderboards/<key:key>/ladder/", ladders.ladder, name="ladder"),
    path("leaderboards/<key:key>/<slug:period>/", boards.leaderboard, name="leaderboard"),
    path("replays/<int:attempt_id>/", replays.replay, name="replay"),
    path("replays/<int:attempt_id>/review/", reviews.review, name="attempt_review"),
    path("profile/costs/<slug:game>/", reviews.costs, name="costs"),
    path("profile/", profiles.own_profile, name="own_profile"),
    path("profile/badges/announce/", profiles.announce_badges, name="announce_badges"),
    path("players/<str:name>/", profiles.profile, name="profile"),
    path("results/<slug:token>/", results.daily_result, name="daily_result"),
    path("results/<slug:token>/free/", results.free_result, name="free_result"),
    path("results/<slug:token>/practice/", results.practice_result, name="practice_result"),
]
