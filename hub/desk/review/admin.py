from django.urls import path
from django.utils.translation import gettext_lazy as _

from hub.desk import calendar, queries
from hub.desk.review.views import days, edits, imports, playtests, puzzles, reports
from hub.desk.roles import declare_role
from hub.desk.site import Link, desk

declare_role(
    "Editor",
    _("Reviews, imports and voids puzzles."),
    {
        "review_puzzles": "Can review puzzles",
        "import_boards": "Can import boards",
        "void_dailies": "Can void Dailies",
    },
)

PUZZLE = "review/puzzles/<int:pk>/"
FILE = "imports/<int:pk>/"

desk.add_pages(
    "desk.review_puzzles",
    [
        path("review/", days.coming, name="review"),
        path("review/past/", days.past, name="review_past"),
        path("review/approve/", days.approve_ticked, name="review_approve_ticked"),
        path(PUZZLE, puzzles.page, name="review_puzzle"),
        path(f"{PUZZLE}open/", puzzles.look, name="review_open"),
        path(f"{PUZZLE}replacement/", puzzles.replacement, name="review_replacement"),
        path(f"{PUZZLE}approve/", edits.approve, name="review_approve"),
        path(f"{PUZZLE}reject/", edits.reject, name="review_reject"),
        path(f"{PUZZLE}swap/", edits.swap, name="review_swap"),
        path(f"{PUZZLE}credit/", edits.set_credit, name="review_credit"),
        path(f"{PUZZLE}playtest/", playtests.page, name="review_playtest"),
        path(f"{PUZZLE}playtest/start/", playtests.start, name="review_start_playtest"),
        path("reports/", reports.queue, name="review_reports"),
        path("reports/<int:pk>/close/", reports.close, name="review_close_report"),
    ],
)
desk.add_pages("desk.void_dailies", [path(f"{PUZZLE}void/", edits.void, name="review_void")])
desk.add_pages(
    "desk.import_boards",
    [
        path("imports/", imports.send, name="review_imports"),
        path(FILE, imports.file_page, name="review_file"),
        path(f"{FILE}free-play/", imports.offer_ticked, name="review_offer"),
        path(f"{FILE}discard/", imports.discard, name="review_discard"),
        path("imports/boards/<int:pk>/", imports.schedule, name="review_schedule"),
    ],
)

desk.add_link(
    Link("admin:review", _("Review"), _("Check the coming week."), 10, calendar.news, "calendar")
)
desk.add_link(
    Link("admin:review_imports", _("Import"), _("Bring in boards from elsewhere."), 12, icon="tray")
)
desk.add_link(
    Link(
        "admin:review_reports",
        _("Reports"),
        _("What players say of puzzles."),
        14,
        queries.reports_news,
        "bubble",
    )
)
