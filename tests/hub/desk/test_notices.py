"""A notice may appear over another puzzle, player or room, so it names the one that it is about."""

import pytest

from hub.accounts.guests import create_guest
from hub.dailies.calendar import DAY
from hub.dailies.models import Excuse
from hub.races.actions import seats
from hub.review.models import Report
from tests.support.clocks import NOON, TODAY
from tests.support.editing import EASY_6, EASY_7, HARD_6, TOMORROW, imported, page_of
from tests.support.factories import EASY, browser_of, make_daily

TODAYS, TOMORROWS = "Campfires Easy, 14 Mar 2031", "Campfires Easy, 15 Mar 2031"
LATER = "Campfires Easy, 16 Mar 2031"


@pytest.fixture
def notices(owner):
    desk = browser_of(owner)

    def notices(address, **fields):
        page = desk.post(address, {"reason": "Because"} | fields, follow=True)
        return " ".join(map(str, page.context["messages"]))

    return notices


def test_of_puzzles(notices, daily, ada):
    live, coming = page_of(daily.puzzle), page_of(make_daily(TOMORROW).puzzle)
    assert notices(f"{coming}approve/") == f"Approved: {TOMORROWS}."
    assert notices(f"{coming}swap/", day=TOMORROW) == f"{TOMORROWS}: It is already on that day."
    assert notices(f"{coming}swap/", day=TOMORROW + DAY) == f"Moved: {TOMORROWS} is now {LATER}."
    assert notices(f"{coming}reject/") == f"Rejected: {LATER}."
    assert notices(f"{live}approve/").startswith(f"{TODAYS}: This puzzle has gone live")
    assert notices(f"{live}void/") == f"Voided: {TODAYS}."
    report = Report.objects.create(player=ada, puzzle=daily.puzzle, topic="other")
    closed = notices(f"/admin/reports/{report.pk}/close/")
    assert closed == f"Closed: the report by ada on {TODAYS}."


def test_of_imported_boards(notices, owner):
    one, two, three = imported(owner, EASY_6, EASY_7, HARD_6)
    file, scheduling = one.file, f"/admin/imports/boards/{one.pk}/"
    name = f"Line {one.line} of {file.name}"
    refusal = f"{name}: This board cannot be used, or already has been."
    assert notices(scheduling, day=TOMORROW, confirmed=True) == f"{name} is now {TOMORROWS}."
    assert notices(scheduling, day=TOMORROW) == refusal
    assert notices(f"/admin/imports/{file.pk}/free-play/", ticked=[one.pk, two.pk, three.pk]) == (
        f"{refusal} Lines {two.line}, {three.line} of {file.name} are now in free play."
    )
    discarded = notices(f"/admin/imports/{file.pk}/discard/")
    assert discarded == f"The unused boards of {file.name} are discarded."


def test_of_players_and_rooms(notices, ada):
    hers, guest = f"/admin/players/{ada.pk}/", create_guest()
    room = seats.create_room(ada, "Ada", EASY, NOON)
    assert notices(f"/admin/rooms/{room.pk}/close/") == f"Room {room.code} is closed."
    assert notices(f"{hers}ban/") == "ada is banned."
    assert notices(f"{hers}unban/") == "ada may play again."
    assert notices(f"{hers}rename/", name="camper") == "ada is now called camper."
    renamed = notices(f"/admin/players/{guest.pk}/rename/", name="Bo")
    assert renamed == f"Guest {guest.pk} is now called Bo."


def test_of_excuses(notices, ada, daily):
    excused = notices(f"/admin/players/{ada.pk}/excuse/", day=TODAY)
    assert excused == "14 Mar 2031 is excused for ada."
    withdrawn = notices(f"/admin/excuses/{Excuse.objects.get().pk}/withdraw/")
    assert withdrawn == "Withdrawn: the excuse of 14 Mar 2031 for ada."
    assert notices("/admin/excuses/add/", day=TODAY) == "14 Mar 2031 is excused for everyone."


def test_of_roles(notices, ada):
    assert (
        notices("/admin/staff/add/", account="ada", roles="Editor") == "ada is appointed as Editor."
    )
    assert (
        notices(f"/admin/staff/{ada.pk}/dismiss/", roles="Editor") == "ada is dismissed as Editor."
    )
