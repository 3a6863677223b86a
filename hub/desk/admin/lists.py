"""The parts of a section's list: its pages, its subsets and its cells."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class CappedPaginator(Paginator[Any]):
    """Stops counting, so that a list of millions opens as fast as one of thousands."""

    most = 10_000

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[: self.most].count())

    def validate_number(self, number: Any) -> int:
        """The nearest page, since an action may have emptied the one that was asked for."""
        return min(max(int(number), 1), self.num_pages)


class Subset(NamedTuple):
    label: StrOrPromise
    condition: Q = Q()
    if_empty: StrOrPromise = _("There are none yet.")
    ordering: Sequence[str] = ()


class SubsetFilter(admin.SimpleListFilter):
    """Chooses among a section's `subsets`. A list opens on the first; a search covers "all"."""

    title = _("Show")
    parameter_name = "show"
    template = "admin/subset_filter.html"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, StrOrPromise]]:
        self.subsets: dict[str, Subset] = model_admin.subsets
        self.is_search = any(map(request.GET.get, ["q", *model_admin.allowed_lookups]))
        self.default = "all" if self.is_search else next(iter(self.subsets))
        return [(key, subset.label) for key, subset in self.subsets.items()]

    def value(self) -> str:
        return asked if (asked := super().value()) in self.subsets else self.default

    @property
    def if_empty(self) -> StrOrPromise:
        return _("Nothing matches.") if self.is_search else self.subsets[self.value()].if_empty

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        subset = self.subsets[self.value()]
        rows = queryset.filter(subset.condition)
        return rows.order_by(*subset.ordering) if subset.ordering else rows


def link(url: str, text: object) -> str:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, text)


def pill(text: object, tone: str = "") -> str:
    return format_html('<span class="pill {}">{}</span>', tone, text)
