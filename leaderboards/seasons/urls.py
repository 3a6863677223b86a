from django.urls import path

from leaderboards.seasons import views

urlpatterns = [
    path("new/", views.new, name="new_season"),
    path("<int:season_id>/", views.season_page, name="season"),
    path("<int:season_id>/change/", views.change, name="change_season"),
    path("<int:season_id>/delete/", views.delete, name="delete_season"),
]
