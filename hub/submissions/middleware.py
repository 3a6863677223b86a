"""A form that is sent twice acts once, and the repeat gets the first one's answer.

Django masks the CSRF token afresh for each page that it renders, so the token and the fields
together are an idempotency key. Cookies are no part of it: a repeat may or may not have received
those of the first answer.
"""

import hashlib
import json
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from typing import Self

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac

from hub import clock
from hub.durability import without_fsync
from hub.live.database import OUTAGES
from hub.submissions.models import Submission


@dataclass(frozen=True, slots=True)
class Keys:
    """Neither can be had from the other, so the database alone opens no answer."""

    row: str
    cipher: Fernet


def keys_of(request: HttpRequest) -> Keys | None:
    """None unless a page's form sent it. A program sends the cookie's own, shorter, token."""
    is_masked = len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    if not is_masked or settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return None
    # Not the body itself, since a browser draws a new multipart boundary each time.
    whole = json.dumps(
        [
            request.headers.get("Origin"),
            request.get_full_path(),
            list(request.POST.lists()),
            [(name, [*map(_digest, files)]) for name, files in request.FILES.lists()],
        ]
    )
    row = salted_hmac("submission row", whole, algorithm="sha256").hexdigest()
    secret = salted_hmac("submission cipher", whole, algorithm="sha256").digest()
    return Keys(row, Fernet(urlsafe_b64encode(secret)))


def _digest(file: UploadedFile) -> tuple[str | None, str]:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return file.name, digest.hexdigest()


class Cookie(msgspec.Struct):
    name: str
    value: str
    attributes: dict[str, str | int | bool]


class Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[Cookie]
    content: bytes
    csrf_cookies: list[str]
    """The one that the sender had, and any that this answer gives them."""

    @classmethod
    def of(cls, request: HttpRequest, response: HttpResponse) -> Self:
        cookies = [Cookie(name, x.value, dict(x)) for name, x in response.cookies.items()]
        had = request.COOKIES[settings.CSRF_COOKIE_NAME]
        given = [each.value for each in cookies if each.name == settings.CSRF_COOKIE_NAME]
        headers = dict(response.headers)
        return cls(response.status_code, headers, cookies, response.content, [had, *given])

    @classmethod
    def decrypt(cls, stored: bytes, cipher: Fernet) -> Self:
        return msgspec.msgpack.decode(cipher.decrypt(stored), type=cls)

    def encrypt(self, cipher: Fernet) -> bytes:
        return cipher.encrypt(msgspec.msgpack.encode(self))

    def is_for(self, request: HttpRequest) -> bool:
        """Or a page elsewhere could have a visitor repeat its author's sign-in."""
        return request.COOKIES[settings.CSRF_COOKIE_NAME] in self.csrf_cookies

    def response(self) -> HttpResponse:
        response = HttpResponse(self.content, status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies[cookie.name] = cookie.value
            response.cookies[cookie.name].update(cookie.attributes)  # type: ignore[arg-type]
        return response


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


@without_fsync()
def _claim(keys: Keys) -> tuple[Submission, bool]:
    now = clock.now()
    fresh = {"answer": None, "expires_at": now + ANSWER_DUE}
    submission, is_first = Submission.objects.get_or_create(fresh, key=keys.row)
    if submission.expires_at > now:
        return submission, is_first
    taken = Submission.objects.filter(key=keys.row, expires_at__lte=now).update(**fresh)
    return Submission(keys.row, **fresh), bool(taken)


@without_fsync()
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
