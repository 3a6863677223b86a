"""Keeps browsers off the addresses that only take a button's POST, where they would get a 405."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import redirect, resolve_url
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _


class ReturnAddressMiddleware(MiddlewareMixin):
    """Works on responses, so that it covers every way of asking someone to sign in."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if request.method == "POST" and _asks_to_sign_in_first(request, response):
            messages.info(request, _("You are signed out, so that was not done. Sign in first."))
            response["Location"] = redirect_to_login(_page_of_the_button(request))["Location"]
        # A refused form is shown at its button's address, which is then bookmarked or returned to.
        elif response.status_code == 405 and _is_navigation(request):
            return redirect(_page_above(request.path))
        return response


def _asks_to_sign_in_first(request: HttpRequest, response: HttpResponseBase) -> bool:
    target = urlsplit(response.get("Location", ""))
    return (
        target.path == resolve_url(settings.LOGIN_URL)
        and QueryDict(target.query).get(REDIRECT_FIELD_NAME) == request.get_full_path()
    )


def _is_navigation(request: HttpRequest) -> bool:
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "")


def _page_of_the_button(request: HttpRequest) -> str:
    referrer = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(referrer, {request.get_host()}):
        return urlsplit(referrer)._replace(scheme="", netloc="").geturl()
    return _page_above(request.path)


def _page_above(path: str) -> str:
    """The nearest address that leads `path`, such as a circle's for that of its Leave button."""
    while (path := path.rstrip("/").rpartition("/")[0] + "/") != "/":
        if is_valid_path(path):
            break
    return escape_uri_path(path)
