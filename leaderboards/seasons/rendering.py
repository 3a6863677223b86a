"""A season's table as HTML: what every member is sent, and each one's own row."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from html import escape
from urllib.parse import quote

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from leaderboards.circles.periods import Period
from leaderboards.rows import PODIUM
from leaderboards.seasons.models import Season
from leaderboards.seasons.queries import Row, period_table, standings, winners_among


@dataclass(frozen=True)
class SeasonTable:
    """The whole season's, or that of one of its days or weeks."""

    season: Season
    period: Period | None
    now: datetime

    @property
    def key(self) -> str:
        return f"season/{self.season.pk}/{self.period.key if self.period else ''}"

    @cached_property
    def rows(self) -> list[Row]:
        if self.period:
            return period_table(self.season, self.period.first, self.period.last)
        return standings(self.season, self.now)

    @cached_property
    def is_over(self) -> bool:
        return self.season.is_over(self.now)

    @cached_property
    def has_days(self) -> bool:
        return self.period is None or self.period.is_week

    @property
    def winners(self) -> list[Row]:
        return winners_among(self.rows) if self.is_over and not self.period else []

    def render(self, viewer_id: int | None = None) -> str:
        rows = "".join(self._row(row, is_own=row.player_id == viewer_id) for row in self.rows)
        context = {"table": self, "season": self.season, "rows": mark_safe(rows)}
        return render_to_string("seasons/table.html", context).strip()

    def own_rows(self, viewers: Collection[int | None]) -> dict[int, str]:
        return {x.player_id: self._row(x, is_own=True) for x in self.rows if x.player_id in viewers}

    @cached_property
    def _profiles(self) -> str:
        return reverse("profile", args=["name"]).removesuffix("name/")

    @cached_property
    def _today(self) -> str:
        return escape(_("%(points)d today"))

    def _row(self, row: Row, *, is_own: bool) -> str:
        """Written out, since a template would take most of the page's time for 200."""
        name = f'<a href="{self._profiles}{quote(row.name)}/"><bdi>{escape(row.name)}</bdi></a>'
        you = f' <span class="pill">{escape(_("you"))}</span>' if is_own else ""
        days = f'<td class="number muted">{row.days}</td>' if self.has_days else ""
        today = f' <span class="pauses">{self._today % {"points": row.today}}</span>'
        row_class = ' class="own"' if is_own else ""
        rank_class = "rank podium" if row.place <= PODIUM else "rank"
        return (
            f'<tr{row_class} data-entry="{row.player_id}">'
            f'<td><span class="{rank_class}">{row.place}</span></td>'
            f'<th scope="row" class="name">{name}{you}</th>'
            f'{days}<td class="number">{row.points}{today if row.today else ""}</td></tr>'
        )
