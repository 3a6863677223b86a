from django.urls import path

from hub.screens import views

urlpatterns = [
    path("", views.screen, name="screen"),
    path("<int:number>/replay/", views.winners_replay, name="screen_replay"),
]
