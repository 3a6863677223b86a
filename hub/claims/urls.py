from django.urls import path

from hub.claims import views

urlpatterns = [path("", views.claim_guest, name="claim_guest")]
