from django.urls import path

from hub.attempts import views

urlpatterns = [
    path("results/<slug:token>/walkthrough/", views.walkthrough, name="walkthrough"),
]
