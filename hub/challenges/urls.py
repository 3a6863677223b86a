from django.urls import path

from hub.challenges import views

urlpatterns = [
    path("<int:run_id>/<slug:key>/", views.challenge_page, name="challenge"),
    path("<int:run_id>/<slug:key>/accept/", views.accept, name="accept_challenge"),
]
