"""A form that is sent twice acts once, and the repeat gets the first one's answer."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from hub import clock
from hub.live.database import OUTAGES
from hub.submissions.answers import Answer
from hub.submissions.keys import Keys, keys_of
from hub.submissions.models import Submission

ANSWER_DUE = timedelta(seconds=30)
"""A submission that is still unanswered after this has died with its process."""
KEPT = timedelta(seconds=10)
"""Later than this, the same form is taken to have been sent again on purpose."""
KEPT_IF_UNSEEN = timedelta(minutes=2)
"""For a redirect from a page whose script numbers each visit. Going back to the page changes the
number, so a repeat of it comes from someone whom the answer never reached."""


class Pending(HttpResponse):
    """The first is still being answered. `PageHandler` waits, off its threads, and asks again."""

    status_code = HTTPStatus.ACCEPTED


class SubmitOnceMiddleware:
    """Goes outside sessions and the CSRF check: it needs their cookies, and a repeat of a sign-in
    may carry a token that the first has just replaced."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        keys = keys_of(request)
        if keys is None:
            return self.get_response(request)
        submission, is_first = _claim(keys)
        if is_first:
            response = self.get_response(request)
            with suppress(*OUTAGES):  # The form has acted, so its sender must hear of it.
                _settle(keys, request, response)
            return response
        if submission.answer is None:
            return Pending()
        answer = Answer.decrypt(bytes(submission.answer), keys.cipher)
        return answer.response() if answer.is_for(request) else self.get_response(request)


def _claim(keys: Keys) -> tuple[Submission, bool]:
    now = clock.now()
    fresh = {"answer": None, "expires_at": now + ANSWER_DUE}
    submission, is_first = Submission.objects.get_or_create(fresh, key=keys.row)
    if submission.expires_at > now:
        return submission, is_first
    taken = Submission.objects.filter(key=keys.row, expires_at__lte=now).update(**fresh)
    return Submission(keys.row, **fresh), bool(taken)


def _settle(keys: Keys, request: HttpRequest, response: HttpResponse) -> None:
    row = Submission.objects.filter(key=keys.row)
    if response.status_code >= HTTPStatus.BAD_REQUEST:
        row.delete()  # Refused or failed, so it may be tried again at once.
        return
    is_numbered = "page_visit" in request.POST and response.has_header("Location")
    row.update(
        answer=Answer.of(request, response).encrypt(keys.cipher),
        expires_at=clock.now() + (KEPT_IF_UNSEEN if is_numbered else KEPT),
    )
