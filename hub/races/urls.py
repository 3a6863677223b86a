from django.urls import path

from hub.races import views

urlpatterns = [
    path("", views.races, name="races"),
    path("new/", views.create, name="create_room"),
    path("quick/", views.quick, name="quick_match"),
    path("<slug:code>/", views.room_page, name="room"),
    path("<slug:code>/join/", views.join, name="join_room"),
    path("<slug:code>/<int:number>/table/", views.race_table, name="race_table"),
    path("<slug:code>/<int:number>/results/", views.race_results, name="race_results"),
    path("<slug:code>/<int:number>/own/", views.own_race_result, name="own_race_result"),
]
