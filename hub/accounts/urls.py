from django.urls import include, path

from hub.accounts import own_account, preferences, views
from hub.accounts.email_page import email_page

urlpatterns = [
    path("", own_account.settings_page, name="account_settings"),
    path("data/", own_account.download_data, name="account_data"),
    path("delete/", own_account.delete_account, name="account_delete"),
    path("email/", email_page, name="account_email"),
    path("preferences/", preferences.save_preferences, name="preferences"),
    path("invitation/<slug:token>/", views.accept_invitation, name="invitation"),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("password/reset/", views.reset_password, name="account_reset_password"),
    path(
        "reauthenticate/code/",
        views.ask_for_password_instead,
        name="account_request_reauthentication_code",
    ),
    path("", include("allauth.account.urls")),
]
