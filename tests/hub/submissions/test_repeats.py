"""A form that is sent twice acts once, whatever became of the first answer."""

import copy
import gzip
import re
from base64 import urlsafe_b64decode
from datetime import timedelta

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client

from hub.accounts import guests
from hub.accounts.models import Invitation, Player
from hub.operations.backups.save import back_up
from hub.races.models import Room, Seat
from hub.review.models import BoardFile
from hub.submissions import middleware
from hub.submissions.models import Submission
from hub.submissions.tasks import clear_submissions
from leaderboards.circles import actions
from leaderboards.circles.models import Circle
from tests.support.clocks import NOON
from tests.support.factories import EASY, PASSWORD
from tests.support.threads import at_once

SECOND = timedelta(seconds=1)
TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="(\w+)"')


class Form:
    """A page's form, filled in, in a browser that has the cookies which came with the page."""

    def __init__(self, page, player=None, action=None, browser=None, **fields):
        self.browser = browser or Client(enforce_csrf_checks=True)
        if player:
            self.browser.force_login(player)
        token = TOKEN.search(self.browser.get(page).text)[1]
        self.action, self.fields = action or page, {"csrfmiddlewaretoken": token, **fields}

    def send(self, headers=None, **changes):
        return self.browser.post(self.action, self.fields | changes, headers=headers)

    def abandon(self):
        """The server acts, and the browser never hears."""
        browser = Client(enforce_csrf_checks=True)
        browser.cookies = copy.deepcopy(self.browser.cookies)
        return browser.post(self.action, self.fields)


def whole(response):
    return response.status_code, response.get("Location"), response.content, str(response.cookies)


@pytest.fixture
def circle_form(ada):
    return Form("/circles/", ada, name="Toasters")


@pytest.fixture
def sign_in(ada):
    return Form("/accounts/login/", login="ada", password=PASSWORD)


@pytest.mark.parametrize("first", [Form.send, Form.abandon])
def test_signing_up_twice_makes_one_account_and_signs_it_in(db, settings, first):
    settings.FIRESIDE_INVITE_ONLY = True
    invitation = Invitation.objects.create(uses_left=2, expires_at=NOON + timedelta(days=1))
    browser = Client(enforce_csrf_checks=True)
    browser.get(invitation.get_absolute_url())
    form = Form("/accounts/signup/", browser=browser, username="bo", password1=PASSWORD)

    answer, repeat = first(form), form.send()
    assert whole(answer) == whole(repeat)
    page = browser.get(repeat["Location"])
    assert page.context["user"] == Player.objects.get()
    assert "bo" in " ".join(map(str, page.context["messages"]))
    assert Invitation.objects.get().uses_left == 1
    assert Form("/circles/", browser=browser, name="Toasters").send().status_code == 302


@pytest.mark.parametrize("first", [Form.send, Form.abandon])
@pytest.mark.parametrize("action", ["/races/new/", "/races/quick/"])
def test_a_visitor_becomes_one_guest_in_one_seat(db, first, action):
    form = Form("/races/", action=action, track=EASY, name="Bo")
    assert whole(first(form)) == whole(form.send())
    assert Room.objects.count() == Player.objects.count() == 1
    seated = guests.cookie_value(Seat.objects.get().player)
    assert form.browser.cookies[guests.COOKIE].value == seated


def test_an_upload_is_a_repeat_only_if_its_bytes_are(db):
    form = Form("/admin/imports/", Player.objects.create_superuser("owner"), game="campfires")
    for content in (b"AB\nAB", b"AB\nAB", b"AA\nBB"):
        assert form.send(file=SimpleUploadedFile("boards.txt", content)).status_code == 302
    assert [bytes(x.content) for x in BoardFile.objects.order_by("pk")] == [b"AB\nAB", b"AA\nBB"]


def test_of_several_at_once_one_acts(transactional_db, circle_form):
    replies = at_once(lambda _: circle_form.abandon(), range(6))
    answered = {whole(x) for x in replies if not isinstance(x, middleware.Pending)}
    assert answered == {whole(circle_form.send())}
    assert Circle.objects.count() == 1


def test_other_fields_another_page_or_another_visit_act_again(ada, circle_form):
    circle_form.send(page_visit="1")
    circle_form.send(page_visit="2")
    circle_form.send(page_visit="2", name="Roasters")
    Form("/circles/", ada, name="Toasters").send(page_visit="2")
    assert Circle.objects.count() == 4


@pytest.mark.parametrize(("fields", "seconds"), [({}, 10), ({"page_visit": "1"}, 120)])
def test_the_same_form_acts_again_later(circle_form, time, fields, seconds):
    circle_form.send(**fields)
    time.now += (seconds - 1) * SECOND
    circle_form.send(**fields)
    assert Circle.objects.count() == 1
    time.now += SECOND
    assert whole(circle_form.send(**fields)) == whole(circle_form.send(**fields))
    assert Circle.objects.count() == 2


@pytest.mark.parametrize("in_header", [True, False])
def test_each_request_of_a_program_acts(circle_form, in_header):
    token = circle_form.browser.cookies["csrftoken"].value
    how = {"headers": {"X-CSRFToken": token}} if in_header else {}
    fields = {"name": "Toasters"} | ({} if in_header else {"csrfmiddlewaretoken": token})
    for _ in range(2):
        circle_form.browser.post("/circles/", fields, **how)
    assert Circle.objects.count() == 2
    assert not Submission.objects.exists()


def test_a_wrong_password_is_one_try_and_may_be_corrected_at_once(sign_in):
    first, repeat = sign_in.send(password="wrong"), sign_in.send(password="wrong")
    assert first.context["form"].errors
    assert repeat.context is None
    assert repeat.content == first.content
    assert sign_in.send().status_code == 302


def test_a_form_that_failed_may_be_sent_again_at_once(circle_form, monkeypatch):
    circle_form.browser.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr(actions, "create", fail)
        assert circle_form.send().status_code == 503
    assert circle_form.send().status_code == 302
    assert Circle.objects.count() == 1


def fail(*_):
    raise OperationalError


def test_an_answer_that_cannot_be_stored_is_still_given(circle_form, monkeypatch):
    monkeypatch.setattr(middleware, "_settle", fail)
    assert circle_form.send().status_code == 302


def test_a_repeat_acts_once_the_first_has_died_with_its_process(circle_form, time):
    circle_form.send()
    Circle.objects.all().delete()
    Submission.objects.update(answer=None, expires_at=time.now + middleware.ANSWER_DUE)
    assert isinstance(circle_form.send(), middleware.Pending)
    time.now += middleware.ANSWER_DUE
    assert circle_form.send().url == Circle.objects.get().get_absolute_url()


def test_no_other_browser_or_origin_gets_the_answer(sign_in):
    sign_in.abandon()
    without_cookies = Client(enforce_csrf_checks=True).post(sign_in.action, sign_in.fields)
    with_its_own = Form(sign_in.action).send(**sign_in.fields)
    from_elsewhere = sign_in.send({"Origin": "http://testserver:8001"})
    for response in (without_cookies, with_its_own, from_elsewhere):
        assert response.status_code == 403
        assert settings.SESSION_COOKIE_NAME not in response.cookies
    assert settings.SESSION_COOKIE_NAME in sign_in.send().cookies


def test_what_is_stored_gives_nothing_away_and_is_pruned(sign_in, time):
    session = sign_in.send().cookies[settings.SESSION_COOKIE_NAME].value
    row = Submission.objects.get()
    stored = row.key.encode() + urlsafe_b64decode(bytes(row.answer))
    for secret in (PASSWORD, session, sign_in.fields["csrfmiddlewaretoken"]):
        assert secret.encode() not in stored
    clear_submissions()
    assert Submission.objects.exists()
    time.now += middleware.KEPT
    clear_submissions()
    assert not Submission.objects.exists()


def test_a_backup_holds_no_answer(transactional_db, sign_in, tmp_path):
    sign_in.send()
    back_up(tmp_path / "backup")
    saved = gzip.decompress((tmp_path / "backup").read_bytes()).decode()
    assert "ada" in saved
    assert Submission.objects.get().key not in saved
