from allauth.account import views as allauth
from django.urls import include, path

from hub.accounts.views import account, sign_in
from hub.accounts.views.account import email_page
from hub.http import hashes_passwords

for view in (
    allauth.login,
    allauth.reauthenticate,
    allauth.password_change,
    allauth.password_set,
    allauth.password_reset_from_key,
):
    hashes_passwords(view)

urlpatterns = [
    path("", account.settings_page, name="account_settings"),
    path("data/", account.download_data, name="account_data"),
    path("delete/", account.delete_account, name="account_delete"),
    path("email/", email_page, name="account_email"),
    path("preferences/", account.save_preferences, name="preferences"),
    path("invitation/<slug:token>/", sign_in.accept_invitation, name="invitation"),
    path("signup/", hashes_passwords(sign_in.SignupView.as_view()), name="account_signup"),
    path("password/reset/", sign_in.reset_password, name="account_reset_password"),
    path(
        "reauthenticate/code/",
        sign_in.ask_for_password_instead,
        name="account_request_reauthentication_code",
    ),
    path("", include("allauth.account.urls")),
]
