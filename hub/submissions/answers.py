"""A response, in a form that can be stored and sent again."""

from typing import Self

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest, HttpResponse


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
