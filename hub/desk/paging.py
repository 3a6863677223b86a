from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

Row = TypeVar("Row")


def page_of(request: HttpRequest, rows: QuerySet[Any, Row], size: int = 50) -> Page[Row]:
    """The page that was asked for, or the nearest, as `page` for desk/parts/pager.html."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
