from django.urls import path

from leaderboards.webhooks import views

urlpatterns = [
    path("", views.chat, name="circle_chat"),
    path("<int:webhook_id>/change/", views.change, name="change_circle_chat"),
    path("<int:webhook_id>/test/", views.test, name="test_circle_chat"),
    path("<int:webhook_id>/remove/", views.remove, name="remove_circle_chat"),
    path("resend/<int:delivery_id>/", views.resend, name="resend_circle_chat"),
]
