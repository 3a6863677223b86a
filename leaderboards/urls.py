from django.urls import path

from leaderboards import ghosts, result_cards, views

urlpatterns = [
    path("leaderboards/", views.leaderboards, name="leaderboards"),
    path("leaderboards/ghosts/<int:daily>/", ghosts.ghosts, name="ghosts"),
    path("results/<slug:token>/", result_cards.daily_result, name="daily_result"),
    path("results/<slug:token>/free/", result_cards.free_result, name="free_result"),
]
