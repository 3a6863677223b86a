"""Static files are answered before a request joins the line for a page."""

from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.http import HttpRequest
from servestatic import ServeStaticASGI

BOOKKEEPING = (".sources", "staticfiles.json")


def with_static_files(pages: Any) -> Any:
    if settings.DEBUG:
        return _FromTheirSources(pages)
    if not settings.STATIC_ROOT.is_dir():
        return pages
    collected = ServeStaticASGI(
        pages, settings.STATIC_ROOT, settings.STATIC_URL, add_headers_function=_add_guards
    )
    for name in BOOKKEEPING:
        collected.files.pop(f"{settings.STATIC_URL}{name}", None)
    return collected


class _FromTheirSources(ASGIStaticFilesHandler):
    """So that an edit shows at the next reload."""

    def serve(self, request: HttpRequest) -> Any:
        response = super().serve(request)
        response["Cache-Control"] = "no-cache"
        return response


def _add_guards(headers: Headers, path: str, url: str) -> None:
    headers["Content-Security-Policy"] = "default-src 'none'"
    headers["X-Content-Type-Options"] = "nosniff"
