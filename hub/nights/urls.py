from django.urls import path

from hub.nights import views

urlpatterns = [
    path("plan/", views.plan, name="plan_night"),
    path("nights/<int:night_id>/", views.night_page, name="night"),
    path("nights/<int:night_id>/calendar.ics", views.calendar, name="night_calendar"),
]
