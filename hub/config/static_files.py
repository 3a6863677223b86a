"""Static files are answered before a request joins the line for a page."""

from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from servestatic import ServeStaticASGI


def with_static_files(pages: Any) -> Any:
    if settings.DEBUG:
        return ASGIStaticFilesHandler(pages)  # From their sources, so an edit shows at once.
    if not settings.STATIC_ROOT.is_dir():
        return pages
    return ServeStaticASGI(
        pages, settings.STATIC_ROOT, settings.STATIC_URL, add_headers_function=_add_guards
    )


def _add_guards(headers: Headers, path: str, url: str) -> None:
    headers["Content-Security-Policy"] = "default-src 'none'"
    headers["X-Content-Type-Options"] = "nosniff"
