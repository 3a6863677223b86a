from django.urls import path
from django.utils.translation import gettext_lazy as _

from hub.desk import health, views
from hub.desk.site import OWNER_ONLY, Link, desk

desk.add_pages("desk.view_history", [path("history/", views.history_page, name="history")])
desk.add_pages("desk.view_health", [path("health/", views.health_page, name="health")])
desk.add_pages(
    OWNER_ONLY,
    [
        path("staff/", views.staff_page, name="staff"),
        path("staff/<int:player_id>/", views.dismissal_page, name="dismiss_staff"),
    ],
)

desk.add_link(
    Link(
        "admin:health",
        _("Health"),
        _("See that all is running."),
        position=70,
        news=health.news,
        icon="pulse",
    )
)
desk.add_link(
    Link("admin:history", _("History"), _("Who did what, when and why."), position=80, icon="clock")
)
desk.add_link(Link("admin:staff", _("Staff"), _("Appoint editors and moderators."), position=90))

import hub.desk.moderation.admin  # noqa: E402
import hub.desk.review.admin  # noqa: E402, F401
