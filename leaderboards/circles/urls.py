from django.urls import include, path

from leaderboards.circles import nights, views

urlpatterns = [
    path("", views.circles, name="circles"),
    path("join/<slug:invitation>/", views.join, name="join_circle"),
    path("<slug:token>/", views.circle_page, name="circle"),
    path("<slug:token>/settings/", views.settings_page, name="circle_settings"),
    path("<slug:token>/organisers/", views.appoint, name="appoint_in_circle"),
    path("<slug:token>/delete/", views.delete, name="delete_circle"),
    path("<slug:token>/seasons/", include("leaderboards.seasons.urls")),
    path("<slug:token>/nights/", nights.past_nights, name="circle_nights"),
    path("<slug:token>/nights/new/", nights.plan, name="new_circle_night"),
    path("<slug:token>/nights/<int:night_id>/", nights.night_page, name="circle_night"),
    path("<slug:token>/nights/<int:night_id>/change/", nights.plan, name="change_circle_night"),
    path("<slug:token>/chat/", include("leaderboards.webhooks.urls")),
    path("<slug:token>/race/", views.race, name="circle_race"),
    path("<slug:token>/leave/", views.leave, name="leave_circle"),
    path("<slug:token>/renew/", views.renew, name="renew_circle"),
    path("<slug:token>/remove/<int:player_id>/", views.remove, name="remove_from_circle"),
]
