from django.urls import include, path
from django.views.generic import TemplateView

from hub.accounts import views

urlpatterns = [
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("preferences/", views.save_preferences, name="preferences"),
    path(
        "password/reset/",
        TemplateView.as_view(template_name="account/ask_the_owner.html"),
        name="account_reset_password",
    ),
    path("", include("allauth.account.urls")),
]
