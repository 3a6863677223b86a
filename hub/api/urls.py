from django.urls import include, path

from hub.api import v1, views

urlpatterns = [
    path("accounts/tokens/", views.tokens, name="api_tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", views.revoke, name="revoke_api_token"),
    path("api/v1/", views.reference, name="api_reference"),
    path("api/v1/", include(v1.urls())),
]
