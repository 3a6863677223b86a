"""What makes two requests the same submission.

Django masks the CSRF token afresh for each page that it renders, so the token and the fields
together are an idempotency key. Cookies are no part of it: a repeat may or may not have received
those of the first answer.
"""

import hashlib
import json
from base64 import urlsafe_b64encode
from dataclasses import dataclass

from cryptography.fernet import Fernet
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac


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
