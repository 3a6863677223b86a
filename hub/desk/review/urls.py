"""What result cards ask for. The desk's own pages are in `admin.py`."""

from django.urls import path

from hub.desk.review.views import playtests

urlpatterns = [
    path("results/<slug:token>/playtest/", playtests.result, name="playtest_result"),
]
