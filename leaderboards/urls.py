from django.urls import path

from leaderboards import views

urlpatterns = [
    path("leaderboards/", views.leaderboards, name="leaderboards"),
    path("results/<slug:token>/", views.result, name="result"),
]
