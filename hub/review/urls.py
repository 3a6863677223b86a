from django.urls import path

from hub.review import views

urlpatterns = [path("results/<slug:token>/report/", views.report, name="send_report")]
