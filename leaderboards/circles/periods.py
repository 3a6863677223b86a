"""A day or a week, as the pages of a circle and its seasons name them."""

from dataclasses import dataclass
from datetime import date

from django.http import Http404, QueryDict
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from hub.dailies.calendar import DAY
from leaderboards.queries.boards import first_day_of, week_of


@dataclass(frozen=True, slots=True)
class Period:
    first: date
    is_week: bool = False

    @classmethod
    def week_around(cls, day: date) -> "Period":
        return cls(day - day.weekday() * DAY, is_week=True)

    @classmethod
    def named(cls, key: str, today: date) -> "Period":
        period = cls(first_day_of(key), is_week="W" in key)
        if period.first > today:
            raise Http404
        return period

    @classmethod
    def in_query(cls, query: QueryDict, today: date) -> "Period | None":
        """`?day=2031-03-14`, `?week=2031-W11`, or a bare `?week` for this one."""
        if query.get("week") in ("", "1"):
            return cls.week_around(today)
        key = query.get("week") or query.get("day")
        return cls.named(key, today) if key else None

    @property
    def last(self) -> date:
        return self.first + 6 * DAY if self.is_week else self.first

    @property
    def key(self) -> str:
        return week_of(self.first) if self.is_week else self.first.isoformat()

    @property
    def query(self) -> str:
        return f"{'week' if self.is_week else 'day'}={self.key}"

    @property
    def title(self) -> str:
        if self.is_week:
            return _("Week of %(day)s") % {"day": date_format(self.first, _("j M Y"))}
        return date_format(self.first, _("D j M Y"))

    @property
    def earlier(self) -> "Period":
        return Period(self.first - (self.last + DAY - self.first), self.is_week)

    @property
    def later(self) -> "Period":
        return Period(self.last + DAY, self.is_week)
